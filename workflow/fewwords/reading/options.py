"""What a user may say about a naming table: as flags, as settings or as Python's keywords."""

import argparse
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self, get_args

from fewwords.errors import InputError

Layout = Literal["responses", "counts", "speakers"]

_ROLES = ("chip", "term", "speaker", "language", "count")
_FLAGS: dict[str, dict[str, Any]] = {
    "layout": {"choices": get_args(Layout), "help": "what the cells hold (default: detect)"},
    "sheet": {"help": "the sheet of a workbook"},
    "encoding": {"help": "the encoding of a text file, such as shift_jis"},
    **{role: {"metavar": "HEADER", "help": f"the {role} column"} for role in _ROLES},
    "where": {"metavar": "COLUMN=VALUE", "action": "append", "help": "keep only these rows"},
    "missing": {
        "metavar": "WORDS",
        "action": "append",
        "help": "words that mean no response, with commas between them; '' for none",
    },
    "split": {"metavar": "MARKS", "help": "marks between the responses in a cell; '' for none"},
    "keep_case": {"action": "store_const", "const": True, "help": "keep Sie and sie apart"},
    "numbering": {
        "choices": ("survey", "from_zero", "grid"),
        "help": "what a chip's bare number means; grid counts A0, B0, B1, … from 1",
    },
    "other_meanings": {
        "choices": ("refuse", "skip"),
        "help": "what to do with unknown chips or meanings (default: refuse)",
    },
}


@dataclass(frozen=True)
class Reading:
    """What the user has said about a file. None leaves a question open, and () says "none"."""

    layout: Layout | None = None
    sheet: str | None = None
    encoding: str | None = None
    # Headers by role: stimulus, term, speaker, language or count.
    columns: dict[str, str] = field(default_factory=dict)
    # The values to keep, by header.
    where: dict[str, list[str]] = field(default_factory=dict)
    missing: tuple[str, ...] | None = None
    split: tuple[str, ...] | None = None
    keep_case: bool = False
    numbering: str | None = None
    other_meanings: str = "refuse"

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        """Check options, which call the stimulus a chip or a meaning. None is not given.

        >>> Reading.of({"missing": "NA, null", "layout": None}).missing
        ('NA', 'null')
        """
        given = {name: value for name, value in options.items() if value is not None}
        if "meaning" in given:
            if "chip" in given:
                raise InputError("chip and meaning are one option; give only one of them")
            given["chip"] = given.pop("meaning")
        checked = {name: _checked(name, value) for name, value in given.items()}
        columns = {
            "stimulus" if role == "chip" else role: checked.pop(role)
            for role in _ROLES
            if role in checked
        }
        return cls(columns=columns, **checked)


def _checked(name: str, value: Any) -> Any:
    if name not in _FLAGS:
        raise InputError(f"there is no reading option {name!r} among {', '.join(_FLAGS)}")
    match name:
        case "keep_case":
            if not isinstance(value, bool):
                raise InputError(f"the keep_case option must be true or false, not {value!r}")
            return value
        case "missing":
            words = (word.strip() for text in _texts(name, value) for word in text.split(","))
            return tuple(filter(None, words))
        case "split":
            return tuple(value if isinstance(value, str) else filter(None, _texts(name, value)))
        case "where":
            return _conditions(value)
    choices = _FLAGS[name].get("choices")
    if choices and value not in choices:
        raise InputError(f"the {name} option must be {' or '.join(choices)}, not {value!r}")
    return _text(name, value)


def _text(name: str, value: Any) -> str:
    if not isinstance(value, str | int | float):
        raise InputError(f"the {name} option takes text, not {value!r}; put it in quotation marks")
    return str(value)


def _texts(name: str, value: Any) -> list[str]:
    several = isinstance(value, list | tuple | set | frozenset)
    return [_text(name, one) for one in (value if several else [value])]


def _conditions(value: Any) -> dict[str, list[str]]:
    if isinstance(value, Mapping):
        return {str(header): _texts("where", kept) for header, kept in value.items()}
    conditions: dict[str, list[str]] = {}
    for text in _texts("where", value):
        header, equals, kept = text.partition("=")
        if not equals:
            raise InputError(f"the where option must be COLUMN=VALUE, not {text!r}")
        conditions.setdefault(header.strip(), []).append(kept.strip())
    return conditions


def flag(name: str) -> str:
    """An option's name on the command line."""
    return f"--{name.replace('_', '-')}"


def add_reading_flags(parser: argparse.ArgumentParser) -> None:
    """Give a command a flag for each reading option."""
    group = parser.add_argument_group("reading the files")
    for name, how in _FLAGS.items():
        flags = [flag(name)]
        if name in _ROLES:
            flags.append(flag(f"{name}_column"))
        if name == "chip":
            flags.append(flag("meaning"))
        group.add_argument(*flags, **how)


def reading_flags(arguments: argparse.Namespace) -> dict[str, Any]:
    """The reading options that were given as flags, for ``Reading.of``."""
    return {name: value for name in _FLAGS if (value := getattr(arguments, name)) is not None}
