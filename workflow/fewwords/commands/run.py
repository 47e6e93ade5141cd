"""Run the workflow in the current folder.

Targets and options go to Snakemake (see `snakemake --help`). All cores are used, unless an option
or a profile sets a limit.
"""

import argparse
import os
import sys
from pathlib import Path

from fewwords.pipeline.project import PROJECT
from fewwords.pipeline.workspace import check_writable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="*", metavar="TARGET or OPTION", help="for example: color --dry-run"
    )


def run(arguments: argparse.Namespace) -> None:
    check_writable(Path())
    words = ["--snakefile", str(PROJECT / "Snakefile"), *arguments.words]
    # Of two --cores, Snakemake takes the later.
    cores = [] if _sets_a_limit(words) else ["--cores", "all"]
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *cores, *words])


def _sets_a_limit(words: list[str]) -> bool:
    """Whether --cores all would override the user's limit, or cap a cluster at this machine."""
    if "SNAKEMAKE_PROFILE" in os.environ or any(word.startswith("--profile") for word in words):
        # Slow to import, and only Snakemake knows where a profile is.
        from snakemake.cli import parse_args

        _, options = parse_args(words)
        return options.cores is not None or options.jobs is not None
    return any(word.startswith(("-j", "--jobs")) for word in words)
