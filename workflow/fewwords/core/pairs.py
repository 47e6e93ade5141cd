"""The bookkeeping of agglomeration: what merging each pair of a table's rows would lose."""

import numpy as np

from fewwords.core.arrays import Floats, Integers
from fewwords.core.information import entropy_terms

_CELLS_AT_ONCE = 50_000


def merging_loss(one: Floats, other: Floats, weights: Floats) -> Floats:
    """How much Σ weight · x log₂ x over the cells x of two rows falls when they become one."""
    return (entropy_terms(one + other) - entropy_terms(one) - entropy_terms(other)) @ weights


class Pairs:
    """Losses in Σ weight · x log₂ x, over the cells x of a table with a weight for each column.

    A merged row keeps the place of its first member, so that nothing is ever renumbered.

    >>> Pairs(np.array([[2, 0, 2], [0, 2, 2], [4, 0, 4]]) / 8, np.array([1, 1, -1])).cheapest()
    (0.0, 0, 2)
    """

    def __init__(self, table: Floats, weights: Floats) -> None:
        self.labels: Integers = np.arange(len(table))
        self._table, self._weights = table.copy(), weights
        self._rows, self._columns = np.ones(len(table), bool), np.asarray(table.any(axis=0))
        self._loss = np.where(np.tri(len(table), dtype=bool), np.inf, 0.0)
        self._count(np.flatnonzero(self._columns), 1)

    def cheapest(self) -> tuple[float, int, int]:
        """The least loss, and its two rows in order."""
        kept, absorbed = divmod(int(self._loss.argmin()), len(self._loss))
        return float(self._loss[kept, absorbed]), kept, absorbed

    def merge_rows(self, kept: int, absorbed: int) -> None:
        """Add a row to an earlier one."""
        self.labels = np.where(self.labels == absorbed, kept, self.labels)
        self._table[kept] += self._table[absorbed]
        self._rows[absorbed] = False
        self._loss[absorbed] = self._loss[:, absorbed] = np.inf
        rows, weights = np.flatnonzero(self._rows), self._weights[self._columns]
        table, own = self._table[rows][:, self._columns], self._table[kept, self._columns]
        losses = merging_loss(table, own, weights)
        self._loss[rows[rows < kept], kept] = losses[rows < kept]
        self._loss[kept, rows[rows > kept]] = losses[rows > kept]

    def merge_columns(self, kept: Integers, absorbed: Integers) -> None:
        """Add each absorbed column to a kept one of the same weight."""
        # Moving a column into an empty one changes no loss.
        both = self._columns[kept] & self._columns[absorbed]
        self._count(np.append(kept[both], absorbed[both]), -1)
        self._table[:, kept] += self._table[:, absorbed]
        self._table[:, absorbed] = 0
        self._columns[kept] |= self._columns[absorbed]
        self._columns[absorbed] = False
        self._count(kept[both], 1)

    def _count(self, columns: Integers, sign: int) -> None:
        """Add these columns' part of every pair's loss, or take it away."""
        rows = np.flatnonzero(self._rows)
        table, weights = self._table[np.ix_(rows, columns)], sign * self._weights[columns]
        apart = entropy_terms(table) @ weights
        step = max(_CELLS_AT_ONCE // max(table.size, 1), 1)
        for start in range(0, len(rows), step):
            some, later = slice(start, start + step), slice(start, None)
            losses = entropy_terms(table[some, None] + table[later]) @ weights
            losses -= apart[some, None] + apart[later]
            self._loss[np.ix_(rows[some], rows[later])] += losses
