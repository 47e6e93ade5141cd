"""Compress any file, with a predictor driving an arithmetic coder.

The built-in predictor learns as it reads, and its files open on any machine.
"""

import argparse
from pathlib import Path

from fewwords.commands import add_force


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", type=Path)
    parser.add_argument("target", metavar="OUT", type=Path)
    add_force(parser)
    parser.add_argument(
        "--model",
        metavar="NAME",
        help="a causal language model's name or folder, in place of the built-in predictor; "
        "its files may not open on another machine",
    )


def run(arguments: argparse.Namespace) -> None:
    from fewwords.compression.archiving import compress_file

    source, target = arguments.source, arguments.target
    compress_file(source, target, model=arguments.model, force=arguments.force)
    before, after = source.stat().st_size, target.stat().st_size
    rate = f", {8 * after / before:.3f} bits per byte" if before else ""
    print(f"{before:,} bytes became {after:,}{rate}.")
