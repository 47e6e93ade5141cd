"""Run the workflow in the current folder.

Targets and options go to Snakemake (see `snakemake --help`). All cores are used by default.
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
    # Of two --cores, Snakemake takes the later. Its --jobs means cores too, for local runs.
    limited = any(word.startswith(("-j", "--jobs")) for word in arguments.words)
    cores = [] if limited else ["--cores", "all"]
    snakefile = ["--snakefile", str(PROJECT / "Snakefile")]
    os.execv(
        sys.executable, [sys.executable, "-m", "snakemake", *cores, *snakefile, *arguments.words]
    )
