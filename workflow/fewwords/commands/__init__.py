"""The subcommands. Each has ``add_arguments(parser)`` and ``run(arguments)``.

All are imported to build the help, so each imports what it needs inside ``run``.
"""

import argparse


def add_force(parser: argparse.ArgumentParser) -> None:
    """The option of every command that writes a file. ``fewwords.overwriting`` has the rule."""
    parser.add_argument(
        "--force", action="store_true", help="replace whatever has the output's name"
    )


def printable(text: str) -> str:
    """Users' text for a terminal, with its control characters spelled out."""
    return "".join(ascii(c)[1:-1] if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)
