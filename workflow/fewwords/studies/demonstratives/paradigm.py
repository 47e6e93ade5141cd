"""Paradigms: which of the nine meanings share a word.

One is written as ``AAB/CCD/CCD``: near to far, and place, goal, source within each distance.
"""

from collections.abc import Hashable, Iterable
from typing import Literal

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats, Integers, one_hot

DISTANCES = ("D1", "D2", "D3")
ORIENTATIONS = ("place", "goal", "source")
CELLS = 9
PARADIGM = "which meanings share a word: near to far, each as place, goal, source"

Fill = Literal["far", "near"]


def written(words: Iterable[Hashable]) -> str:
    """The paradigm of nine words.

    >>> written(["here", "here", "hence", *["there", "there", "thence"] * 2])
    'AAB/CCD/CCD'
    """
    letters: dict[Hashable, str] = {}
    text = "".join(letters.setdefault(word, chr(ord("A") + len(letters))) for word in words)
    return f"{text[:3]}/{text[3:6]}/{text[6:]}"


def labels_of(paradigms: Iterable[str]) -> Integers:
    """Word numbers, (paradigms, 9)."""
    letters = "".join(paradigms).replace("/", "").encode()
    return np.frombuffer(letters, np.uint8).reshape(-1, CELLS).astype(int) - ord("A")


def encoders_of(paradigms: Iterable[str]) -> Floats:
    """Hard encoders, (paradigms, 9, 9)."""
    return one_hot(labels_of(paradigms), CELLS)


def consistency(labels: Integers) -> Integers:
    """S: the distinct patterns of equality among the rows, plus those among the columns.

    >>> consistency(labels_of(["AAB/CCD/CCD", "AAB/CCC/DCA"])).tolist()
    [2, 5]
    """

    def patterns(lines: Integers) -> Integers:
        codes = np.sort((lines == np.roll(lines, 1, axis=2)) @ [1, 2, 4], axis=1)
        return 1 + np.count_nonzero(np.diff(codes), axis=1)

    grids = labels.reshape(-1, 3, 3)
    return patterns(grids) + patterns(grids.mT)


def paradigms_of(forms: pd.DataFrame, fill: Fill) -> dict[str, str]:
    """Each language's paradigm, from rows of language, distance, orientation and form.

    Two cells share a word only if all their forms match. A null form lists a cell without one.
    An absent distance copies the nearer one, except that under the ``near`` fill a language with
    two distances uses its second for D3 alone.
    """
    cells: dict[str, dict[str, dict[str, set[str]]]] = {}
    for language, distance, orientation, form in forms[
        ["language", "distance", "orientation", "form"]
    ].to_numpy():
        row = cells.setdefault(language, {}).setdefault(distance, {o: set() for o in ORIENTATIONS})
        if not pd.isna(form):
            row[orientation].add(form)

    def paradigm(rows: dict[str, dict[str, set[str]]]) -> str:
        near = rows["D1"]
        middle = rows.get("D2", near)
        far = rows.get("D3", middle)
        if fill == "near" and "D3" not in rows:
            middle = near
        return written(frozenset(forms) for row in (near, middle, far) for forms in row.values())

    return {language: paradigm(rows) for language, rows in cells.items()}
