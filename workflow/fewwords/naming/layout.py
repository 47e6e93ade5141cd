"""Meanings that form a grid, such as person × number, and partitions written in letters."""

import re
from collections.abc import Iterable
from string import ascii_letters

import numpy as np
import pandas as pd

from fewwords.core.arrays import Integers

UNNAMED = "·"
_LETTERS = ascii_letters.swapcase()
# A grid may lack some cells, as pronouns lack an inclusive singular.
_LEAST_FILLED = 0.7


def grid_of(places: pd.DataFrame) -> pd.DataFrame | None:
    """Each meaning's ``row`` and ``column``, as ordered categories, if two columns make a grid."""
    if places.shape[1] != 2 or places.duplicated().any():
        return None
    sizes = places.nunique().to_numpy()
    if sizes.min() < 2 or len(places) < _LEAST_FILLED * sizes.prod():
        return None
    axes = {}
    for axis, (name, values) in zip(("row", "column"), places.items(), strict=True):
        if pd.api.types.is_numeric_dtype(values):
            order = [f"{name} {value:g}" for value in sorted(values.unique())]
            values = values.map(lambda value, name=name: f"{name} {value:g}")
        else:
            order = list(values.unique())
        axes[axis] = pd.Categorical(values, order, ordered=True)
    return pd.DataFrame(axes, places.index)


def grid_of_labels(labels: pd.Index) -> pd.DataFrame | None:
    """The grid of labels that each have two parts.

    >>> grid_of_labels(pd.Index(["1sg", "1pl", "2sg", "2pl"]))["column"].tolist()
    ['sg', 'pl', 'sg', 'pl']
    """
    pattern = r"(.+)[ ._:/-]([^ ._:/-]+)|(\d\w*?)(sg|du|pl)|(\d+)([^\W\d]+)"
    matches = [re.fullmatch(pattern, str(label), re.IGNORECASE) for label in labels]
    if not all(matches):
        return None
    parts = [[part for part in match.groups() if part] for match in matches if match]
    return grid_of(pd.DataFrame(parts, labels))


def lettered(words: Iterable[int]) -> list[str]:
    """A letter for each meaning's word, by first appearance. A negative word is no name.

    >>> lettered([4, 4, -1, 2])
    ['A', 'A', '·', 'B']
    """
    numbers: dict[int, int] = {}
    found = [numbers.setdefault(word, len(numbers)) if word >= 0 else -1 for word in words]
    few = len(numbers) <= len(_LETTERS)
    return [UNNAMED if one < 0 else _LETTERS[one] if few else str(one + 1) for one in found]


def written(words: Integers) -> str:
    """A partition as one text, in the meanings' order. Over 52 words, it has numbers and spaces."""
    letters = lettered(words.tolist())
    return ("" if len(np.unique(words[words >= 0])) <= len(_LETTERS) else " ").join(letters)


def letters_in(paradigm: str) -> list[str]:
    """The inverse of :func:`written`, as letters."""
    return paradigm.split() if " " in paradigm else list(paradigm)
