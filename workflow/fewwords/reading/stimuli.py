"""What may be named, and how a cell names it."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import pandas as pd

from fewwords.reading.questions import AmbiguityError
from fewwords.reading.sheet import NoTableError, cleaned, written


class NoStimuliError(NoTableError):
    """No column of a table holds the stimuli that were looked for."""


class UnsureStimuliError(AmbiguityError, NoStimuliError):
    """Only bare numbers could be the stimuli, and nothing says that they are."""


@dataclass(frozen=True)
class Stimuli:
    """What may be named, which a domain calls by the ``noun`` chip or meaning.

    ``find`` gives the label of the stimulus that a cell names, or None. ``hint`` says how to write
    one.

    For the survey's chips, ``numberings`` gives the labels by number under each way to count them,
    and ``positions`` their coordinates, by which a wrong numbering shows.
    """

    noun: str
    find: Callable[[str], Hashable | None]
    hint: str
    numberings: Mapping[str, Mapping[int, Hashable]] = field(default_factory=dict)
    positions: pd.DataFrame | None = None

    @property
    def option(self) -> str:
        """The reading option that names their column."""
        return "chip" if self.noun == "chip" else "meaning"

    def numbered(self, numbering: str | None) -> Self:
        """The same stimuli, with bare numbers counted in this way."""
        if numbering is None:
            return self
        if numbering not in self.numberings:
            raise NoStimuliError("the numbering option is only for the survey's chips")
        labels = self.numberings[numbering]

        def find(cell: str) -> Hashable | None:
            number = bare_number(cell)
            return self.find(cell) if number is None else labels.get(number)

        return replace(self, find=find)

    @classmethod
    def labelled(cls, labels: pd.Index) -> Self:
        """Stimuli whose labels match exactly, or else in any case if that leaves no doubt."""
        shown = cleaned(pd.Index([written(label) for label in labels], dtype=str))
        exactly = dict(zip(shown, labels, strict=True)) | {str(label): label for label in labels}
        uses = Counter(text.casefold() for text in exactly)
        loosely = {t.casefold(): label for t, label in exactly.items() if uses[t.casefold()] == 1}
        return cls(
            str(labels.name),
            lambda cell: exactly.get(cell, loosely.get(cell.casefold())),
            f"the table of meanings begins {', '.join(list(exactly)[:4])}",
        )


def bare_number(cell: str) -> int | None:
    """The whole number that a cell holds. Six digits after # are a color's hex code instead."""
    found = re.fullmatch(r"(?:#(?!\d{6}))?(\d{1,18})(?:[.,]0*)?", cell)
    return int(found[1]) if found else None
