"""The subcommands. Each has ``add_arguments(parser)`` and ``run(arguments)``.

All are imported to build the help, so each imports what it needs inside ``run``.
"""

from pathlib import Path

from fewwords.errors import InputError


def check_output(path: Path, suffixes: tuple[str, ...], inputs: list[Path]) -> None:
    """Refuse, before any long work, an output of an unknown format or one that is an input."""
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{path}: the name must end in {' or '.join(suffixes)}")
    if path.exists() and any(file.exists() and path.samefile(file) for file in inputs):
        raise InputError(f"{path} is also an input; choose another name")


def printable(text: str) -> str:
    """Users' text for a terminal, with its control characters spelled out."""
    return "".join(ascii(c)[1:-1] if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)
