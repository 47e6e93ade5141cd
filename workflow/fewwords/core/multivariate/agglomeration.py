"""Agglomeration: from one cluster per value, always merge the pair that loses least."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fewwords.core.arrays import Floats
from fewwords.core.information import entropy
from fewwords.core.multivariate.clustering import Clustering
from fewwords.core.multivariate.graphs import Specification
from fewwords.core.multivariate.greedy import Labels, column_weights, dense_columns, hard_encoders
from fewwords.core.multivariate.joint import Joint
from fewwords.core.multivariate.problem import Problem, Variable
from fewwords.core.multivariate.search import trade_off
from fewwords.errors import InputError

MAX_VALUES = 1000
MAX_WORK = 20_000_000_000


class Merge(NamedTuple):
    """Two clusters became one. Each is named by its first value, among those that occur."""

    variable: str
    kept: int
    absorbed: int
    loss: float
    """The rise in L/β, in bits: at β = ∞, the information lost."""


@dataclass(frozen=True, eq=False)
class Agglomeration:
    """The merges in order, and the clusters that they leave."""

    merges: tuple[Merge, ...]
    clustering: Clustering


class _Pairs:
    """What merging each pair of one variable's clusters loses, while the others stay fixed."""

    def __init__(self, variable: Variable, labels: Labels, price: float) -> None:
        sizes = {name: int(own.max()) + 1 for name, own in labels.items()}
        encoders = hard_encoders(labels, sizes)
        self._weights = column_weights(variable, sizes, price)
        self._totals = encoders[variable.name] @ dense_columns(variable, encoders)
        self._spread = self._spread_of(self._totals)
        self.loss = np.full((len(self._totals),) * 2, np.inf)
        for first in range(len(self._totals)):
            self.loss[first, first + 1 :] = self._losses(first, slice(first + 1, None))

    def _spread_of(self, totals: Floats) -> Floats:
        return entropy(totals[..., None]) @ self._weights

    def _losses(self, one: int, others: slice) -> Floats:
        merged = self._spread_of(self._totals[one] + self._totals[others])
        return merged - self._spread[one] - self._spread[others]

    def merge(self, first: int, second: int) -> None:
        self._totals[first] += self._totals[second]
        self._totals = np.delete(self._totals, second, axis=0)
        self._spread = self._spread_of(self._totals)
        self.loss = np.delete(np.delete(self.loss, second, axis=0), second, axis=1)
        losses = self._losses(first, slice(None))
        self.loss[:first, first], self.loss[first, first + 1 :] = (
            losses[:first],
            losses[first + 1 :],
        )


def agglomerate(
    joint: Joint,
    specification: Specification,
    beta: float | None = None,
    *,
    gamma: float | None = None,
) -> Agglomeration:
    """Merge hard clusters down to the given sizes. Nothing is random. See ``cluster``.

    >>> joint = Joint.from_array([[9, 1], [1, 9], [8, 2]], ["A", "B"])
    >>> agglomerate(joint, Specification.original("A", "B", 2)).clustering.labels("T_A").tolist()
    [0, 1, 0]
    """
    beta = trade_off(beta, gamma)
    problem = Problem(joint, specification)
    counts = {name: len(variable.need) for name, variable in problem.variables.items()}
    neighbors = {name: variable.neighbors for name, variable in problem.variables.items()}
    for name, variable in problem.variables.items():
        width = sum(view.width(counts) for view, _ in variable.views)
        work = counts[name] ** 2 * width * (1 + sum(counts[other] for other in neighbors[name]))
        for what, size, limit in (("values", counts[name], MAX_VALUES), ("steps", work, MAX_WORK)):
            if size > limit:
                raise InputError(
                    f"too large: agglomerating {name} takes {size:,} {what}, "
                    f"and the limit is {limit:,}; search by restarts instead"
                )
    problem.check(counts, soft=True)

    labels: Labels = {name: np.arange(count) for name, count in counts.items()}
    pairs: dict[str, _Pairs] = {}
    merges = []
    while crowded := [name for name in labels if labels[name].max() >= problem.sizes[name]]:
        for name in crowded:
            if name not in pairs:
                pairs[name] = _Pairs(problem.variables[name], labels, 1 / beta)
        name = min(crowded, key=lambda name: pairs[name].loss.min())
        loss, own = pairs[name].loss, labels[name]
        first, second = divmod(int(loss.argmin()), len(loss))
        kept, absorbed = (int((own == label).argmax()) for label in (first, second))
        merges.append(Merge(name, kept, absorbed, float(loss[first, second])))
        labels[name] = np.where(own == second, first, own - (own > second))
        pairs[name].merge(first, second)
        pairs = {other: pairs[other] for other in pairs if name not in neighbors[other]}
    encoders = hard_encoders(labels, problem.sizes)
    return Agglomeration(tuple(merges), Clustering.of(problem, encoders, beta, converged=True))
