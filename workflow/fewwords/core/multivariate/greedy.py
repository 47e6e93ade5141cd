"""The greedy stage: hard clusters, improved by moving one value at a time."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from fewwords.core.arrays import Floats, Integers, one_hot
from fewwords.core.moves import Moves
from fewwords.core.multivariate.marginals import Encoders
from fewwords.core.multivariate.problem import Problem, Variable

Labels = dict[str, Integers]


def hard_encoders(labels: Labels, sizes: Mapping[str, int]) -> dict[str, Floats]:
    """The encoders that give each input its label."""
    return {name: one_hot(labels[name], sizes[name]).T for name in sizes if name in labels}


def column_weights(variable: Variable, sizes: Mapping[str, int], price: float) -> Floats:
    """A weight for each column of the views and, last, for the need.

    For hard clusters, I^Gout − price · I(T;U) is Σ weight · x ln x over the cells x of the
    clusters' totals in those columns, up to a constant.
    """
    weights = [weight for _, weight in variable.views]
    widths = [view.width(sizes) for view, _ in variable.views]
    return np.repeat([*weights, price - variable.own_weight - sum(weights)], [*widths, 1]) * 1.0


def dense_columns(variable: Variable, encoders: Encoders) -> Floats:
    """The columns that :func:`column_weights` describes, with a row for each input."""
    return np.column_stack([*(view(encoders) for view, _ in variable.views), variable.need])


def cluster_columns(
    variable: Variable, sizes: Mapping[str, int], neighbor: str, clusters: list[int]
) -> Integers:
    """For each of these clusters of ``neighbor``, the places of its columns among those."""
    start, places = 0, []
    for view, _ in variable.views:
        shape = (view.shape[1], *(sizes[name] for name in view.clusters))
        if neighbor in view.clusters:
            numbers = start + np.arange(view.width(sizes)).reshape(shape)
            by_cluster = np.moveaxis(numbers, 1 + view.clusters.index(neighbor), 0)
            places.append(by_cluster[clusters].reshape(len(clusters), -1))
        start += view.width(sizes)
    return np.hstack(places)


class Greedy:
    """Lowers Σ price · I(T;U) − I^Gout, with a price for each cluster variable."""

    def __init__(
        self, problem: Problem, prices: Mapping[str, float], tolerance: float, max_sweeps: int
    ) -> None:
        self._problem = problem
        self._tolerance = tolerance
        self._max_sweeps = max_sweeps
        self._weights = {
            name: column_weights(variable, problem.sizes, prices[name])
            for name, variable in problem.variables.items()
        }
        self._fixed: dict[str, Moves] = {}

    def _moves(self, variable: Variable, labels: Labels) -> Moves:
        if variable.name in self._fixed:
            return self._fixed[variable.name]
        neighbors = {name: labels[name] for name in variable.neighbors}
        encoders = hard_encoders(neighbors, self._problem.sizes)
        weights = self._weights[variable.name]
        if all(view.clusters for view, _ in variable.views):
            moves = Moves.of(dense_columns(variable, encoders), weights)
        else:
            parts = [v(encoders) if v.clusters else v.observed for v, _ in variable.views]
            blocks = [sparse.csr_array(part) for part in (*parts, variable.need[:, None])]
            stacked = sparse.hstack(blocks, format="csr")
            moves = Moves(stacked.indptr, stacked.indices, stacked.data, weights)
        if not neighbors:
            self._fixed[variable.name] = moves
        return moves

    def __call__(self, start: Labels, rng: np.random.Generator) -> tuple[Labels, bool]:
        """Sweep the variables in the order of ``start``. Also says whether they converged."""
        labels: Labels = {name: np.array(given, np.int64) for name, given in start.items()}
        for _ in range(self._max_sweeps):
            gain = 0.0
            for name in labels:
                variable = self._problem.variables[name]
                order = rng.permutation(len(variable.need))
                gain += self._moves(variable, labels).sweep(labels[name], variable.size, order)
            if gain <= self._tolerance:
                return labels, True
        return labels, False

    def regrouped(self, start: Labels, rng: np.random.Generator) -> Labels | None:
        """``start`` after :meth:`Moves.regroup`, or None if that gains nothing."""
        labels: Labels = {name: given.copy() for name, given in start.items()}
        gain = 0.0
        for name in labels:
            variable = self._problem.variables[name]
            gain += self._moves(variable, labels).regroup(labels[name], variable.size, rng)
        return labels if gain else None
