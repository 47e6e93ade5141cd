"""Annealing in β: clusters split as compression gets cheaper, which gives a hierarchy."""

import warnings
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fewwords.core.arrays import Floats
from fewwords.core.limits import check_counts
from fewwords.core.multivariate.clustering import Clustering
from fewwords.core.multivariate.graphs import Specification
from fewwords.core.multivariate.joint import Joint
from fewwords.core.multivariate.marginals import Encoders
from fewwords.core.multivariate.problem import Problem
from fewwords.core.multivariate.search import ROUGH_SWEEPS, ROUGH_TOLERANCE, softened, trade_off
from fewwords.errors import InputError
from fewwords.progress import progress_bar

_PARTING_SWEEPS = 6
# Clusters are scarce, so a split must lower L/β by this part of one cluster's even share of the
# information. At the last β nothing is left to save them for, and a few bits in 100,000 will do.
_WORTHWHILE = 0.1
_NEGLIGIBLE = 1e-5


class Split(NamedTuple):
    """At ``beta``, part of ``cluster`` became ``new_cluster``. The larger part keeps the number."""

    variable: str
    beta: float
    cluster: int
    new_cluster: int


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """The solution at each β, rising, and the splits that led from one cluster to the last."""

    steps: tuple[Clustering, ...]
    splits: tuple[Split, ...]


def anneal(
    joint: Joint,
    specification: Specification,
    beta: float | None = None,
    *,
    gamma: float | None = None,
    steps: int = 40,
    restarts: int = 4,
    tolerance: float = 1e-7,
    max_sweeps: int = 2000,
    seed: int = 0,
    progress: bool = True,
) -> Hierarchy:
    """Raise β (or γ) from 1 in ``steps`` even ratios, splitting clusters up to their given sizes.

    At each step, every cluster is tried as a pair of twins, ``restarts`` times, and twins stay
    apart if that lowers the objective enough. The other arguments are those of ``cluster``.

    >>> joint = Joint.from_array([[9, 1], [9, 1], [2, 18]], ["A", "B"])
    >>> grown = anneal(joint, Specification.original("A", "B", 3), beta=10, steps=8)
    >>> len(grown.splits), grown.steps[-1].encoder("T_A").shape
    (1, (3, 2))
    """
    trade_off(beta, gamma)
    check_counts(1, steps=steps, restarts=restarts, max_sweeps=max_sweeps)
    check_counts(0, seed=seed)
    if (highest := beta or gamma or np.inf) == np.inf:
        raise InputError("annealing needs a finite beta or gamma to end at")
    problem = Problem(joint, specification)
    problem.check({name: 2 * size for name, size in problem.sizes.items()}, soft=True)
    rng = np.random.default_rng(seed)
    encoders: Encoders = {n: np.ones((1, len(v.need))) for n, v in problem.variables.items()}
    schedule = np.geomspace(highest, min(1, highest / 2), steps)[::-1]

    share = min(problem.ceiling, problem.multi_information) / sum(problem.sizes.values())
    solutions: list[Clustering] = []
    splits = []
    with progress_bar("Annealing", steps, shown=progress) as bar:
        for now in (schedule if gamma is None else schedule / (1 + schedule)).tolist():
            encoders, _ = problem.relax(encoders, now, ROUGH_TOLERANCE, ROUGH_SWEEPS)
            price = _NEGLIGIBLE + _WORTHWHILE * share * (len(solutions) < steps - 1)
            while any(len(encoders[name]) < size for name, size in problem.sizes.items()):
                trials: list[tuple[Encoders, list[Split]]] = [(encoders, [])]
                trials += [_tried(problem, encoders, now, price, rng) for _ in range(restarts)]
                costs = [problem.cost(grown, now) + price * len(made) for grown, made in trials]
                encoders, made = trials[int(np.argmin(costs))]
                splits += made
                if not made:
                    break
            encoders, converged = problem.relax(encoders, now, tolerance, max_sweeps)
            solutions.append(Clustering.of(problem, encoders, now, converged))
            bar.update()
    if not solutions[-1].converged:
        message = f"the last clusters did not converge in {max_sweeps} sweeps"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return Hierarchy(tuple(solutions), tuple(splits))


def _twinned(problem: Problem, encoders: Encoders, rng: np.random.Generator) -> dict[str, Floats]:
    """Each cluster t of the k that may still grow, shared out between t and t + k.

    The twins are pulled well apart, because coupled variables gain nothing from a slight split.
    """

    def shared(name: str, first: Floats) -> Floats:
        share = softened({name: np.stack([first, 1 - first])})[name]
        return (share * encoders[name]).reshape(-1, first.shape[1])

    growing = [name for name, size in problem.sizes.items() if len(encoders[name]) < size]
    twins = dict(encoders) | {n: shared(n, rng.random(encoders[n].shape)) for n in growing}
    for _ in range(_PARTING_SWEEPS):
        for name in growing:
            first, second = np.split(problem.variables[name].affinity(twins), 2)
            twins[name] = shared(name, (1 + np.sign(first - second)) / 2)
    return twins


def _tried(
    problem: Problem, encoders: Encoders, beta: float, price: float, rng: np.random.Generator
) -> tuple[Encoders, list[Split]]:
    """The encoders after one trial's splits that gain more than ``price``, and those splits."""
    twins, _ = problem.relax(_twinned(problem, encoders, rng), beta, ROUGH_TOLERANCE, ROUGH_SWEEPS)
    splits = []
    for name, variable in problem.variables.items():
        if (count := len(encoders[name])) == variable.size:
            continue
        apart, cost = twins[name], problem.cost(twins, beta)
        worth = np.empty(count)
        for t in range(count):
            fused = np.delete(apart, t + count, axis=0)
            fused[t] += apart[t + count]
            worth[t] = problem.cost(twins | {name: fused}, beta) - cost
        rows = list(apart[:count] + apart[count:])
        for t in np.argsort(-worth, kind="stable")[: variable.size - count].tolist():
            if worth[t] > price:
                smaller, rows[t] = sorted(apart[[t, t + count]], key=variable.need.dot)
                splits.append(Split(name, beta, t, len(rows)))
                rows.append(smaller)
        twins[name] = np.array(rows)
    return problem.relax(twins, beta, ROUGH_TOLERANCE, ROUGH_SWEEPS)[0], splits
