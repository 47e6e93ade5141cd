"""Agglomeration: from one cluster per value, always merge the pair that loses least."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fewwords.core.arrays import renumbered
from fewwords.core.limits import check_size
from fewwords.core.multivariate.clustering import Clustering
from fewwords.core.multivariate.graphs import Specification
from fewwords.core.multivariate.greedy import (
    Labels,
    cluster_columns,
    column_weights,
    dense_columns,
    hard_encoders,
)
from fewwords.core.multivariate.joint import Joint
from fewwords.core.multivariate.problem import Problem
from fewwords.core.multivariate.search import trade_off
from fewwords.core.pairs import Pairs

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
    for name, variable in problem.variables.items():
        width = sum(view.width(counts) for view, _ in variable.views)
        work = counts[name] ** 2 * width * (1 + len(variable.neighbors))
        for what, size, limit in (("values", counts[name], MAX_VALUES), ("steps", work, MAX_WORK)):
            check_size(f"the number of {what} to agglomerate {name}", size, limit, "use restarts")
    problem.check(counts, soft=True)

    labels: Labels = {name: np.arange(count) for name, count in counts.items()}
    alone, left = hard_encoders(labels, counts), dict(counts)
    crowded = {
        name: Pairs(dense_columns(variable, alone), column_weights(variable, counts, 1 / beta))
        for name, variable in problem.variables.items()
        if counts[name] > variable.size
    }
    merges = []
    while crowded:
        offers = {name: pairs.cheapest() for name, pairs in crowded.items()}
        name = min(offers, key=lambda name: offers[name][0])
        loss, kept, absorbed = offers[name]
        merges.append(Merge(name, kept, absorbed, loss))
        crowded[name].merge_rows(kept, absorbed)
        labels[name], left[name] = crowded[name].labels, left[name] - 1
        if left[name] == problem.sizes[name]:
            del crowded[name]
        for other, pairs in crowded.items():
            if name in (variable := problem.variables[other]).neighbors:
                pairs.merge_columns(*cluster_columns(variable, counts, name, [kept, absorbed]))
    encoders = hard_encoders({name: renumbered(labels[name]) for name in labels}, problem.sizes)
    return Agglomeration(tuple(merges), Clustering.of(problem, encoders, beta, converged=True))
