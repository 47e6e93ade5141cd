"""Watching over one run of Snakemake, from its plan to its last words."""

import json
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from snakemake.exceptions import MissingRuleException, WorkflowError
from snakemake.logging import logger
from snakemake.settings.enums import Quietness, RerunTrigger
from snakemake_interface_logger_plugins.common import LogEvent

from fewwords.errors import InputError
from fewwords.pipeline import about, warm, workspace
from fewwords.pipeline.code import dependencies
from fewwords.pipeline.ending import ending
from fewwords.pipeline.freshness import stale_jobs
from fewwords.pipeline.jobs import Job
from fewwords.pipeline.outcome import Outcome
from fewwords.pipeline.partial_report import write_partial_report
from fewwords.pipeline.start import ADDRESS
from fewwords.printing import ERROR_MARK

interrupted = threading.Event()


def plain_errors(record: logging.LogRecord) -> bool:
    """A filter for Snakemake's log, which shows a user's mistake without a traceback."""
    if vars(record).get("event") == LogEvent.ERROR:
        # Snakemake logs an exception while handling it, and wraps those of a rule's functions.
        error = cause = sys.exception()
        while cause and not isinstance(cause, InputError):
            cause = cause.__context__
        if cause or type(error) in (WorkflowError, MissingRuleException):
            record.msg = f"{ERROR_MARK}{cause or error}"
    return True


def _interrupt(*_: object) -> None:
    """Snakemake stops its jobs on SystemExit as on KeyboardInterrupt, which prints a traceback."""
    interrupted.set()
    # What was left half made complains as it is discarded.
    logging.getLogger("asyncio").disabled = True
    sys.unraisablehook = lambda _: None
    raise SystemExit(130)


class Supervisor(logging.Handler):
    """Checks the plan against the records, follows the log's events, and ends the run."""

    def __init__(self, workflow: Any, results: Path, outdated: list[str]) -> None:
        super().__init__()
        self.workflow, self.results, self.outdated = workflow, results, outdated
        self.jobs: dict[Any, Job] = {}
        self.outcome: Outcome | None = None
        self.failures: dict[int, str] = {}
        self.errors: list[str] = []
        self.executing = self.running = self.deleting = False

    def watch(self) -> None:
        """Take up the work, unless this Snakemake only runs one job on a cluster's node."""
        if not self.workflow.is_main_process:
            return
        logger.addHandler(self)
        in_main_thread = threading.current_thread() is threading.main_thread()
        if in_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, _interrupt)
        # Snakemake has no hook between planning and finding that there is nothing to do.
        build_dag: Callable[[], None] = self.workflow._build_dag
        delete_output: Callable[..., None] = self.workflow.delete_output

        def build_and_check() -> None:
            build_dag()
            self._check_plan()

        def check_and_delete(only_temp: bool = False, dryrun: bool = False) -> None:
            self.deleting = not only_temp
            delete_output(only_temp=only_temp, dryrun=dryrun)

        self.workflow._build_dag = build_and_check
        self.workflow.delete_output = check_and_delete

    def _check_plan(self) -> None:
        results, dag = self.results, self.workflow.dag
        if any(job.rule.name == "run_step" for job in dag.jobs):
            raise InputError("run_step is the pattern of the other rules, and is not a target")
        self.jobs = {job: _described(job) for job in dag.jobs if hasattr(job.params, "step")}
        kept = self._rerun_stale()
        if self.deleting:
            outputs = [output for job in self.jobs.values() for output in job.outputs]
            workspace.check_replaceable(results, outputs, [], [])
        if not self.executing:
            return
        due = [described for job, described in self.jobs.items() if dag.needrun(job)]
        outputs = [*about.about_files(results), *(file for job in due for file in job.outputs)]
        doubtful = workspace.check_replaceable(results, outputs, due, self._incomplete())
        if not (self.workflow.dryrun or self.workflow.touch):
            workspace.lock(results)
            outdated = [results / name for name in self.outdated] if due else []
            notes = workspace.tidy(results, outputs, doubtful, outdated)
            # Snakemake remembers which files it saw while planning.
            self.workflow.iocache.deactivate()
            if kept:
                rules = ", ".join(sorted({job.rule for job in kept}))
                notes.append(f"Your options kept results that are out of date, of: {rules}")
            jobs = [job for job in self.jobs.values() if job not in kept]
            self.outcome = Outcome(results, jobs, notes=notes)
            self._warm_up(due)

    def _warm_up(self, due: list[Job]) -> None:
        """Jobs that run on this machine, and in this environment, share one warm interpreter."""
        os.environ.pop(ADDRESS, None)
        deployed = self.workflow.deployment_settings.deployment_method
        if due and self.workflow.local_exec and not deployed:
            modules = {job.step["step"].partition(":")[0] for job in due}
            warm.start({name: sorted(filter(None, dependencies(name))) for name in modules})

    def _rerun_stale(self) -> set[Job]:
        """Add the stale jobs to the plan, and return those that the user's options keep out."""
        dag = self.workflow.dag
        resting = {described: job for job, described in self.jobs.items() if not dag.needrun(job)}
        stale = stale_jobs(self.results, resting)
        if stale and RerunTrigger.PARAMS in self.workflow.rerun_triggers:
            # As Snakemake does with the outputs of a job that it finds incomplete.
            dag.forcefiles.update(file for job in stale for file in resting[job].output)
            self.workflow.async_run(dag.update_needrun())
        return {job for job in stale if not dag.needrun(resting[job])}

    def _incomplete(self) -> set[Path]:
        """The outputs of jobs that Snakemake started and never saw end."""

        async def incomplete() -> set[Path]:
            persistence, dag = self.workflow.persistence, self.workflow.dag
            found = [await persistence.incomplete(job) for job in dag.needrun_jobs()]
            return {Path(file) for files in found for file in files if file}

        return self.workflow.async_run(incomplete())

    def emit(self, record: logging.LogRecord) -> None:
        details = vars(record)
        match details.get("event"):
            case LogEvent.WORKFLOW_STARTED:
                self.executing = True
            case LogEvent.JOB_INFO if interrupted.is_set():
                # Snakemake's own handler swallows an interruption that comes while it writes.
                _interrupt()
            case LogEvent.JOB_ERROR:
                self.failures[details["jobid"]] = details["rule_msg"] or ""
            case LogEvent.RUN_INFO:
                self.running = True
            case LogEvent.ERROR if self.running:
                self.errors.append(record.getMessage().removeprefix(ERROR_MARK))
            case LogEvent.ERROR:
                # The run was refused, and that message is its ending.
                self.outcome = None

    def close(self) -> None:
        """Snakemake closes its log's handlers last of all, however the run went."""
        super().close()
        outcome, self.outcome = self.outcome, None
        if outcome is None:
            return
        try:
            self._end(outcome)
        except Exception:
            # Snakemake would drop it in silence.
            sys.excepthook(*sys.exc_info())

    def _end(self, outcome: Outcome) -> None:
        dag = self.workflow.dag
        for job, described in self.jobs.items():
            if dag.finished(job):
                outcome.finished.append(described)
            elif dag.needrun(job):
                outcome.unfinished.append(described)
                if job.jobid in self.failures:
                    outcome.failed[described] = described.error() or self.failures[job.jobid]
        if not outcome.failed:
            outcome.errors += self.errors
        outcome.interrupted = interrupted.is_set()
        left_out = []
        try:
            if not outcome.interrupted:
                left_out = write_partial_report(outcome)
            about.describe(outcome, self.workflow.config, self._config_files())
        except (InputError, OSError) as error:
            outcome.errors.append(str(error))
        if outcome.succeeded and Quietness.ALL in (self.workflow.output_settings.quiet or ()):
            return
        account = ", ".join(self.workflow.logger_manager.get_logfile())
        stream = sys.stdout if outcome.succeeded else sys.stderr
        print(ending(outcome, left_out, account), file=stream, flush=True)

    def _config_files(self) -> list[Path]:
        """The user's files of settings, as seen from the working folder."""
        here, given = Path.cwd(), self.workflow.config_settings.configfiles
        files = [file.relative_to(here) if file.is_relative_to(here) else file for file in given]
        ours = [file.resolve() for file in about.about_files(self.results)]
        return [file for file in [Path("config/config.yaml"), *files] if file.resolve() not in ours]


def _described(job: Any) -> Job:
    step, files = json.loads(job.params.step), json.loads(job.params.files)
    return Job(job.rule.name, step, files, Path(job.log[0]))
