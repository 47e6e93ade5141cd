"""Moving the rows of a table, one at a time, to the clusters where they do most good."""

from math import log
from typing import Self

import numpy as np

from fewwords.core.arrays import Floats, Integers
from fewwords.core.pairs import merging_loss

_SPLITTING_SWEEPS = 4
_ROUNDING = 1e-12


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

    def sweep(
        self, labels: Integers, clusters: int, order: Integers, group: int | None = None
    ) -> float:
        """Move each row in ``order`` to its best cluster, in place, and return the gain in bits.

        No cluster is emptied. If the clusters come in runs of ``group``, a row stays in its run.
        """
        from fewwords.core import move_loops  # Numba is slow to import.

        return move_loops.sweep(self._table, labels, clusters, order, group or clusters) / log(2)

    def regroup(self, labels: Integers, clusters: int, rng: np.random.Generator) -> float:
        """Split clusters and merge as many pairs, in place, and return the gain in bits.

        Single moves cannot mend a partition in which two clusters share one kind of row while
        another holds two kinds. This does, wherever the split gains more than the merge loses.
        """
        halves = 2 * labels + rng.integers(2, size=len(labels))
        for _ in range(_SPLITTING_SWEEPS):
            self.sweep(halves, 2 * clusters, rng.permutation(len(labels)), group=2)
        starts, columns, masses, weights, _ = self._table
        cells = np.repeat(halves, np.diff(starts).astype(int)) * len(weights) + columns
        totals = np.bincount(cells, masses, 2 * clusters * len(weights))
        parts = np.asarray(totals, float).reshape(clusters, 2, -1)
        divided = np.bincount(halves, minlength=2 * clusters).reshape(clusters, 2).all(axis=1)
        gains = np.where(divided, merging_loss(parts[:, 0], parts[:, 1], weights), -np.inf)
        losses = _pair_losses(parts.sum(axis=1), weights)

        gained, merged = 0.0, np.zeros(clusters, bool)
        for split in np.argsort(-gains, kind="stable"):
            if merged[split]:
                continue
            losses[split] = losses[:, split] = np.inf
            kept, freed = np.unravel_index(losses.argmin(), losses.shape)
            gain = gains[split] - losses[kept, freed]
            if gain <= _ROUNDING:
                break
            labels[labels == freed] = kept
            labels[halves == 2 * split] = freed
            losses[[kept, freed]] = losses[:, [kept, freed]] = np.inf
            merged[[kept, freed]] = True
            gained += float(gain)
        return gained

    def climb(self, labels: Integers, tolerance: float) -> None:
        """Make the best move of all, in place, until none gains more than ``tolerance`` bits.

        A row may empty its cluster or start a new one. Memory grows with the square of the rows.
        """
        from fewwords.core import move_loops

        move_loops.climb(self._table, labels, tolerance * log(2))


def _pair_losses(totals: Floats, weights: Floats) -> Floats:
    """What merging each cluster with each earlier one would lose; infinite elsewhere."""
    losses = np.full((len(totals), len(totals)), np.inf)
    for later, total in enumerate(totals):
        filled = total > 0
        losses[later, :later] = merging_loss(totals[:later, filled], total[filled], weights[filled])
    return losses


def bottleneck_columns(joint: Floats, penalty: float = 0) -> tuple[Floats, Floats]:
    """The table and weights that stand for I(T;Y) − λ H(T): p(x, y), and then p(x)."""
    weights = np.append(np.ones(joint.shape[1]), penalty - 1)
    return np.column_stack([joint, joint.sum(axis=1)]), weights
