"""A logger plugin for Snakemake, with which `fewwords run` shows progress and little else.

Snakemake's full account still goes to its log file. Once jobs have started, their faults are left
to ``pipeline.ending``.
"""

import logging
import sys
from typing import TYPE_CHECKING, NoReturn

from snakemake.settings.enums import Quietness
from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from fewwords.printing import printable

if TYPE_CHECKING:
    from tqdm import tqdm

_MOST_LINES = 35


class LogHandler(LogHandlerBase):
    """Snakemake finds it by this name."""

    writes_to_stream = has_filter = has_formatter = True
    writes_to_file = needs_rulegraph = False

    def __post_init__(self) -> None:
        # Options such as --lint and --delete-all-output answer through the log, and run no job.
        self.answer: list[str] | None = []
        self.running = False
        self.bar: tqdm[NoReturn] | None = None
        self.quarters = self.failures = 0

    def emit(self, record: logging.LogRecord) -> None:
        details = vars(record)
        match details.get("event"):
            case LogEvent.WORKFLOW_STARTED:
                self.answer = None
            case LogEvent.RUN_INFO:
                self._start(details["stats"]["total"])
            case LogEvent.PROGRESS:
                self._advance(details["done"], details["total"])
            case LogEvent.JOB_INFO if self.bar is not None:
                failed = f", {self.failures} failed" * bool(self.failures)
                self.bar.set_postfix_str(details["rule_name"] + failed)
            case LogEvent.JOB_ERROR:
                self.failures += 1
            case LogEvent.ERROR if not self.running:
                self.answer = None
                self._refuse(record.getMessage())
            case _ if self.answer is not None:
                self.answer.append(record.getMessage())
            case _ if record.levelno >= logging.WARNING and not self.running:
                print(record.getMessage(), file=sys.stderr)

    def _start(self, total: int) -> None:
        self.running = True
        if sys.stderr.isatty() and not self._is_quiet():
            from tqdm import tqdm  # A run with nothing to do need not wait for it.

            layout = "{percentage:3.0f}%|{bar:25}| {n}/{total} steps, {elapsed}{postfix}"
            self.bar = tqdm(total=total, leave=False, bar_format=layout, dynamic_ncols=True)

    def _advance(self, done: int, total: int) -> None:
        if self.bar is not None:
            self.bar.update(done - self.bar.n)
        elif self.quarters < 4 * done // total < 4 and total > 20 and not self._is_quiet():
            self.quarters = 4 * done // total
            print(f"{done} of {total} steps done", file=sys.stderr)

    def _is_quiet(self) -> bool:
        return bool({Quietness.ALL, Quietness.PROGRESS} & set(self.common_settings.quiet or ()))

    def _refuse(self, message: str) -> None:
        lines = message.splitlines()
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES:] = ["… --verbose shows the rest."]
        print("\n".join(map(printable, lines)), file=sys.stderr)

    def close(self) -> None:
        super().close()
        if self.bar is not None:
            self.bar.close()
        if self.answer:
            print("\n".join(self.answer), file=sys.stderr)
        self.answer = None
