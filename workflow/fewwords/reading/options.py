"""What a user may say about a naming table: as flags, as settings or as Python's keywords."""

import argparse
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self, get_args

from fewwords.errors import InputError

Layout = Literal["responses", "counts", "speakers"]

_ROLES = ("chip", "term", "speaker", "language", "count")
_FLAGS: dict[str, dict[str, Any]] = {
    "layout": {"choices": get_args(Layout), "help": "default: detect"},
    "sheet": {"help": "the sheet of a workbook"},
    **{role: {"metavar": "HEADER", "help": f"the {role} column"} for role in _ROLES},
}


@dataclass(frozen=True)
class Reading:
    """What the user has said about a file. ``columns`` gives headers by their roles."""

    layout: Layout | None = None
    sheet: str | None = None
    columns: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        """Check options, which call the stimulus a chip or a meaning. None is not given."""
        given = {name: value for name, value in options.items() if value is not None}
        if {"chip", "meaning"} <= set(given):
            raise InputError("chip and meaning are one option; give only one of them")
        given = {"chip" if name == "meaning" else name: value for name, value in given.items()}
        for name, value in given.items():
            if name not in _FLAGS:
                raise InputError(f"there is no reading option {name!r} among {', '.join(_FLAGS)}")
            choices = _FLAGS[name].get("choices")
            if not isinstance(value, str) or (choices and value not in choices):
                expected = " or ".join(choices) if choices else "text"
                raise InputError(f"the {name} option must be {expected}, not {value!r}")
        columns = {"stimulus" if r == "chip" else r: given[r] for r in _ROLES if r in given}
        return cls(given.get("layout"), given.get("sheet"), columns)


def add_reading_flags(parser: argparse.ArgumentParser) -> None:
    """Give a command a flag for each reading option."""
    group = parser.add_argument_group("reading the files")
    for name, how in _FLAGS.items():
        group.add_argument(f"--{name}", *[f"--{name}-column"] * (name in _ROLES), **how)


def reading_flags(arguments: argparse.Namespace) -> dict[str, Any]:
    """The reading options that were given as flags, for ``Reading.of``."""
    return {name: value for name in _FLAGS if (value := getattr(arguments, name)) is not None}
