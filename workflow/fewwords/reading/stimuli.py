"""What may be named, and how a cell names it."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Self

import pandas as pd

from fewwords.reading.sheet import NoTableError


class NoStimuliError(NoTableError):
    """No column of a table holds the stimuli that were looked for."""


@dataclass(frozen=True)
class Stimuli:
    """What may be named, which a domain calls by the ``noun`` chip or meaning.

    ``find`` gives the label of the stimulus that a cell names, or None. ``hint`` says how to write
    one. ``labels`` lists them all, unless they are as many as there are colors.
    """

    noun: str
    find: Callable[[str], Hashable | None]
    hint: str
    labels: pd.Index | None = None

    @classmethod
    def labelled(cls, labels: pd.Index) -> Self:
        """Stimuli whose labels match exactly, or else in any case if that leaves no doubt."""
        exactly = {str(label): label for label in labels}
        uses = Counter(text.casefold() for text in exactly)
        loosely = {t.casefold(): label for t, label in exactly.items() if uses[t.casefold()] == 1}
        return cls(
            str(labels.name),
            lambda cell: exactly.get(cell, loosely.get(cell.casefold())),
            f"the table of meanings begins {', '.join(list(exactly)[:4])}",
            labels,
        )
