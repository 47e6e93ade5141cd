"""Moving the rows of a table, one at a time, to the clusters where they do most good."""

from math import log
from typing import Self

import numpy as np

from fewwords.core.arrays import Floats, Integers


class Moves:
    """Raises Σ weight · x log₂ x, over the cells x of the clusters' totals in each column.

    With :func:`bottleneck_columns` that sum is I(T;Y) − λ H(T), up to a constant. The table is
    given in compressed sparse rows (CSR).

    >>> joint, labels = np.array([[2, 0], [1, 0], [0, 3]]) / 6, np.array([0, 1, 1])
    >>> gain = Moves.of(*bottleneck_columns(joint)).sweep(labels, 2, np.arange(3))
    >>> labels.tolist(), round(gain, 3)
    ([0, 0, 1], 0.541)
    """

    def __init__(
        self, starts: Integers, columns: Integers, masses: Floats, weights: Floats
    ) -> None:
        filled = np.maximum(np.bincount(columns, minlength=len(weights)), 1)
        typical = np.maximum(np.bincount(columns, masses, len(weights)) / filled, 1e-100)
        # One set of types means one compilation, and unsigned indices need no wrapping around.
        self._table = starts.astype(np.uint64), columns.astype(np.uint32), masses, weights, typical

    @classmethod
    def of(cls, table: Floats, weights: Floats) -> Self:
        """From a dense table. For a small one, SciPy would take longer than the sweep."""
        rows, columns = np.nonzero(table)
        starts = np.searchsorted(rows, np.arange(len(table) + 1))
        return cls(starts, columns, table[rows, columns], weights)

    def sweep(self, labels: Integers, clusters: int, order: Integers) -> float:
        """Move each row in ``order`` to its best cluster, in place, and return the gain in bits.

        No cluster is emptied.
        """
        from fewwords.core import move_loops  # Numba is slow to import.

        return move_loops.sweep(self._table, labels, clusters, order) / log(2)

    def climb(self, labels: Integers, tolerance: float) -> None:
        """Make the best move of all, in place, until none gains more than ``tolerance`` bits.

        A row may empty its cluster or start a new one. Memory grows with the square of the rows.
        """
        from fewwords.core import move_loops

        move_loops.climb(self._table, labels, tolerance * log(2))


def bottleneck_columns(joint: Floats, penalty: float = 0) -> tuple[Floats, Floats]:
    """The table and weights that stand for I(T;Y) − λ H(T): p(x, y), and then p(x)."""
    weights = np.append(np.ones(joint.shape[1]), penalty - 1)
    return np.column_stack([joint, joint.sum(axis=1)]), weights
