"""Restore a file that `fewwords compress` made.

A damaged, cut-off or foreign file is refused, and nothing is written.
"""

import argparse

from fewwords.commands import compress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    compress.add_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    from fewwords.compression.archiving import decompress_file

    target = arguments.target
    decompress_file(arguments.source, target, model=arguments.model, force=arguments.force)
    print(f"Restored {target.stat().st_size:,} bytes.")
