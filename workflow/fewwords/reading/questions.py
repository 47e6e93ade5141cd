"""Refusing a table that can be read in two ways, with the option for each."""

import json
import shlex
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fewwords.errors import InputError
from fewwords.reading.options import flag

# A doubt about less than this share of each language's responses is reported, and not asked.
SMALL_SHARE = 0.01
_MOST_LISTED = 12


class Answer(NamedTuple):
    """An option, its value, and the case in which it is right."""

    option: str
    value: str
    case: str


class AmbiguityError(InputError):
    """The cells do not settle how a table is to be read. Each of the ``answers`` does."""

    def __init__(self, doubt: str, answers: Sequence[Answer] = ()) -> None:
        self.answers = answers
        super().__init__(_question(doubt, answers) if answers else doubt)


def _question(doubt: str, answers: Sequence[Answer]) -> str:
    flags = [_as_flag(answer) for answer in answers]
    width = max(map(len, flags))
    lines = [f"  {text:{width}}  {one.case}" for text, one in zip(flags, answers, strict=True)]
    option, value = answers[0].option, json.dumps(answers[0].value, ensure_ascii=False)
    elsewhere = (
        f"Under `reading` in the settings, write it as {option}: {value}, "
        f"and in Python as {option}={value}."
    )
    return "\n".join([f"{doubt}. Say how to read it:", *lines, elsewhere])


def _as_flag(answer: Answer) -> str:
    value = shlex.quote(answer.value) if answer.value.isprintable() else repr(answer.value)
    # After a space, a value that begins with a dash would pass for another flag.
    return f"{flag(answer.option)}{'=' if answer.value.startswith('-') else ' '}{value}"


def listed(names: Iterable[object]) -> str:
    """The first of some names, for a message.

    >>> listed(["rt", "trial"])
    "'rt', 'trial'"
    """
    names = list(names)
    shown = ", ".join(repr(str(name)) for name in names[:_MOST_LISTED])
    return f"{shown} and {len(names) - _MOST_LISTED:,} more" if names[_MOST_LISTED:] else shown
