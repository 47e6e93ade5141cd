"""The subcommands. Each has ``add_arguments(parser)`` and ``run(arguments)``.

All are imported to build the help, so each imports what it needs inside ``run``.
"""

import argparse


def add_force(parser: argparse.ArgumentParser) -> None:
    """The option of every command that writes a file. ``fewwords.overwriting`` has the rule."""
    parser.add_argument(
        "--force", action="store_true", help="replace whatever has the output's name"
    )
