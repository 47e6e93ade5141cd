"""Run the workflow in the current folder.

Targets and options go to Snakemake (see `snakemake --help`). All cores are used, unless an option
or a profile sets a limit. It shows progress and a summary; --verbose adds Snakemake's full account.
"""

import argparse
import io
import re
from contextlib import redirect_stderr
from pathlib import Path

from fewwords.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="*", metavar="TARGET or OPTION", help="for example: color --dry-run"
    )


def run(arguments: argparse.Namespace) -> int:
    from snakemake.cli import args_to_api
    from snakemake.logging import logger

    from fewwords.pipeline.supervisor import interrupted, plain_errors
    from fewwords.pipeline.workspace import check_writable

    check_writable(Path())
    parser, options = snakemake_options(arguments.words)
    logger.propagate = False
    logger.addFilter(plain_errors)
    try:
        succeeded = args_to_api(options, parser)
    except RuntimeError:
        # Interrupted as it starts a job, Snakemake cannot close that job's event loop.
        if not interrupted.is_set():
            raise
    return 130 if interrupted.is_set() else int(not succeeded)


def snakemake_options(words: list[str]) -> tuple[argparse.ArgumentParser, argparse.Namespace]:
    """Snakemake's parser, and its reading of ``words`` with this command's own defaults."""
    from snakemake.cli import parse_args, parse_cores
    from snakemake.exceptions import CliException, WorkflowError
    from snakemake.settings.types import MaxJobsPerTimespan
    from snakemake_interface_logger_plugins.registry import LoggerPluginRegistry

    from fewwords.pipeline import terminal
    from fewwords.pipeline.project import PROJECT

    try:
        # It names its profiles there, and answers a wrong option with all of its usage.
        with redirect_stderr(io.StringIO()) as told:
            parser, options = parse_args(["--snakefile", str(PROJECT / "Snakefile"), *words])
    except SystemExit as stop:
        if not stop.code:
            raise
        cause = re.split("[Ee]rror: ", told.getvalue().strip(), maxsplit=1)[-1]
        raise InputError(cause) from None
    except (WorkflowError, CliException) as error:
        raise InputError(str(error)) from None
    _recover_targets(options)
    _check_settings(options)
    # A limit on jobs is a cluster's, which this machine's cores must not cap.
    if options.cores is None and options.jobs is None:
        options.cores = parse_cores("all")
    # Snakemake's own limit on the rate of jobs spares a cluster. Here it only delays the end.
    usual = MaxJobsPerTimespan.parse_choice(parser.get_default("max_jobs_per_timespan"))
    if options.executor in (None, "local") and vars(options.max_jobs_per_timespan) == vars(usual):
        options.max_jobs_per_timespan = None
    if not (options.verbose or options.dryrun or options.printshellcmds or options.logger):
        LoggerPluginRegistry().register_plugin("fewwords", terminal)
        options.logger = ["fewwords"]
    # To Snakemake itself, --verbose means debugging.
    options.verbose = False
    return parser, options


def _recover_targets(options: argparse.Namespace) -> None:
    """Snakemake gives --configfile and --config every word that follows them, even a target."""
    files = [
        file
        for place, file in enumerate(options.configfile)
        if place == 0 or file.is_file() or file.suffix in (".yaml", ".yml", ".json")
    ]
    settings = [word for word in options.config or () if "=" in word]
    strays = [str(file) for file in options.configfile if file not in files]
    strays += [word for word in options.config or () if word not in settings]
    options.targets = [*options.targets, *strays]
    options.configfile, options.config = files, settings


def _check_settings(options: argparse.Namespace) -> None:
    """Refuse what Snakemake would answer with a traceback."""
    from snakemake.cli import parse_config

    try:
        parse_config(options.config)
    except ValueError as error:
        raise InputError(f"--config: {error}") from None
    for file in options.configfile:
        try:
            file.read_text(encoding="utf-8")
        except (OSError, UnicodeDecodeError) as error:
            cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8 text"
            raise InputError(f"cannot read the settings in {file}: {cause}") from None
