"""Telling a table's totals from its data."""

import re

import numpy as np
import pandas as pd

from fewwords.reading.numbers import to_numbers
from fewwords.reading.sheet import Sheet

_PLAIN = re.compile(r"((grand|row|column) )?totals?", re.I)
_LONGER = re.compile(r"(^|[\W_])totals?([\W_]|$)", re.I)
# Each is also a word, a sound or a meaning that someone studies.
_DOUBTFUL = ("all", "n", "sum")
_ROUNDING = 0.02
# So many sums do not agree by chance.
_MANY = 5


def names_a_total(label: str) -> bool:
    """Whether a row or column of this name may be a total."""
    return label.casefold() in _DOUBTFUL or bool(_LONGER.search(label))


def adds_up(own: np.ndarray, others: np.ndarray, rounded: bool = False) -> bool:
    """Whether ``own``, (N,), is the sum of ``others``, (N, K). Shares of a whole were rounded."""
    rounded = rounded or bool((own == 100).all() or ((own == 1).all() and (others % 1).any()))
    return bool(own.any()) and np.allclose(
        others.sum(axis=1), own, rtol=_ROUNDING if rounded else 1e-9, atol=0
    )


def add_up_alike(cells: Sheet) -> bool:
    """Whether rows of numbers have one sum, as shares do and counts of so many speakers."""
    values = np.where(cells.codes > 0, to_numbers(cells), 0)
    sums = values.sum(axis=1)
    if len(sums) and np.allclose(sums, 1):
        return True
    return bool(len(sums) >= _MANY and (values != values[0]).any() and np.allclose(sums, sums[0]))


def without_margins(sheet: Sheet, matrix: pd.DataFrame) -> pd.DataFrame:
    """Weights without their row and their column of totals."""
    both = bool(_outer_sums(matrix) and _outer_sums(matrix.T))
    return without_totals(sheet, without_totals(sheet, matrix, both).T, both).T


def without_named_totals(sheet: Sheet, matrix: pd.DataFrame) -> pd.DataFrame:
    """Signed numbers are not usually added up, so a total must also be called just that."""
    for _ in ("columns", "rows"):
        for place, name in enumerate(matrix.columns):
            if _PLAIN.fullmatch(name) and adds_up(*_apart(matrix, place), rounded=True):
                matrix = _without(sheet, matrix, place)
                break
        matrix = matrix.T
    return matrix


def without_totals(
    sheet: Sheet, matrix: pd.DataFrame, corroborated: bool = False, sizes_matter: bool = True
) -> pd.DataFrame:
    """Drop a column of weights that is the sum of the others, unless that could be chance.

    It is no chance if the name says so, if there are many sums, or if the other margin adds up too
    and so ``corroborated`` it. A total above the others' sum is a sample size, which is refused if
    the rows' sizes matter.
    """
    if matrix.shape[1] < 2:
        return matrix
    outer = (0, matrix.shape[1] - 1)
    for place, name in enumerate(matrix.columns):
        if not names_a_total(name):
            continue
        own, others = _apart(matrix, place)
        firm = name.casefold() not in _DOUBTFUL or len(matrix) >= 2 * _MANY
        rounded = firm or bool((others % 1).any())
        if adds_up(own, others, rounded) and (firm or (place in outer and len(matrix) > 1)):
            return _without(sheet, matrix, place)
        if firm and place in outer and (own >= others.sum(axis=1)).all():
            if sizes_matter:
                cause = f"{name!r} looks like a total or a sample size, but is not the others' sum"
                raise sheet.error(f"{cause}; delete it or, if it is data, rename it")
            return _without(sheet, matrix, place)
    for place in _outer_sums(matrix):
        sums = np.count_nonzero(matrix.iloc[:, place])
        if corroborated or sums >= _MANY:
            return _without(sheet, matrix, place)
        if sums > 1:
            raise sheet.error(
                f"{matrix.columns[place]!r} is the sum of the others, which could be chance; "
                "if it is a total, call it 'Total', and if it is data, move it between the others"
            )
    return matrix


def _outer_sums(matrix: pd.DataFrame) -> list[int]:
    """Which of the last and the first column are the sum of two or more others."""
    values = matrix.to_numpy()
    # Probabilities that make a whole have no total among them.
    if matrix.shape[1] < 3 or np.allclose(values.sum(axis=1), 1) or np.isclose(values.sum(), 1):
        return []
    return [place for place in (matrix.shape[1] - 1, 0) if adds_up(*_apart(matrix, place))]


def _apart(matrix: pd.DataFrame, place: int) -> tuple[np.ndarray, np.ndarray]:
    values = matrix.to_numpy()
    return values[:, place], np.delete(values, place, axis=1)


def _without(sheet: Sheet, matrix: pd.DataFrame, place: int) -> pd.DataFrame:
    note = f"{matrix.columns[place]!r} left out as a total"
    if note not in sheet.notes:
        sheet.notes.append(note)
    return matrix.iloc[:, np.arange(matrix.shape[1]) != place]
