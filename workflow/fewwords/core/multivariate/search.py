"""Searching for the best clusters from many starts."""

import warnings
from numbers import Real
from typing import NamedTuple

import numpy as np

from fewwords.core.arrays import Floats
from fewwords.core.limits import MAX_BETA, check_counts
from fewwords.core.multivariate.clustering import Clustering
from fewwords.core.multivariate.graphs import Specification
from fewwords.core.multivariate.greedy import Greedy, Labels, hard_encoders
from fewwords.core.multivariate.joint import Joint
from fewwords.core.multivariate.marginals import Encoders
from fewwords.core.multivariate.problem import Problem
from fewwords.errors import InputError
from fewwords.progress import progress_bar

# Starts are compared when this nearly settled, and only the best is then finished.
ROUGH_TOLERANCE, ROUGH_SWEEPS = 1e-3, 60
# An exact zero in an encoder can make a distortion infinite, and would then never change.
_SOFTENING = 1e-4
_EFFORT = 100_000_000


def trade_off(beta: float | None, gamma: float | None) -> float:
    """β for either form of the objective; infinite if neither is given."""
    if beta is not None and gamma is not None:
        raise InputError("give beta, for the trade-off form, or gamma, for the structural form")
    name, value = ("beta", beta) if gamma is None else ("gamma", gamma)
    if value is None:
        return np.inf
    if not isinstance(value, Real) or not (1 / MAX_BETA <= value <= MAX_BETA or value == np.inf):
        raise InputError(f"{name} must be from {1 / MAX_BETA:g} to {MAX_BETA:g}, not {value!r}")
    return float(value if gamma is None else 1 / (1 + 1 / value))


def softened(encoders: Encoders) -> dict[str, Floats]:
    """``encoders`` with a little of every cluster mixed in."""
    return {name: q * (1 - _SOFTENING) + _SOFTENING / len(q) for name, q in encoders.items()}


class _Candidate(NamedTuple):
    cost: float
    labels: Labels
    encoders: Encoders
    converged: bool


def cluster(
    joint: Joint,
    specification: Specification,
    beta: float | None = None,
    *,
    gamma: float | None = None,
    hard: bool = False,
    greedy: bool = True,
    restarts: int | None = None,
    kicks: int | None = None,
    tolerance: float = 1e-7,
    max_sweeps: int = 2000,
    seed: int = 0,
    progress: bool = True,
) -> Clustering:
    """Minimize I^Gin − β I^Gout or, given ``gamma``, I^Gin + γ (I^Gin − I^Gout).

    Each start is a random balanced partition. The greedy stage improves it, and asynchronous
    updates then soften it. Last, the best partition trades a merge of two clusters for a split of
    another for as long as that gains. The result is the best local minimum found.

    Args:
        beta: The trade-off. With neither it nor ``gamma``, hard clusters maximize I^Gout.
        gamma: The structural form's multiplier, which amounts to β = γ / (1 + γ).
        hard: Whether to stop after the greedy stage, with no cluster empty, at a finite β too.
        greedy: Whether soft clusters start with the greedy stage.
        restarts: The random starts. By default 100, falling to 4 for large tables.
        kicks: Further starts, each from the best so far with a few values moved, or with one
            cluster dissolved and another split. By default as many as ``restarts``.
        tolerance: Soft updates end when no probability moves by more, and the greedy stage
            when a sweep gains no more bits.
        max_sweeps: The most sweeps of either stage.
        seed: Fixes every random choice.
        progress: Whether to show a bar on a terminal once the work has taken a few seconds.

    Raises:
        InputError: If the graphs do not fit the table, or the problem is too large.

    Warns:
        RuntimeWarning: If the best start had not converged.

    >>> joint = Joint.from_array([[4, 4, 0], [1, 1, 0], [0, 0, 10]], ["A", "B"])
    >>> found = cluster(joint, Specification.symmetric("A", "B", (2, 2)), restarts=5)
    >>> found.labels("T_A").tolist(), found.labels("T_B").tolist(), round(found.information, 6)
    ([0, 0, 1], [0, 0, 1], 1.0)
    """
    beta = trade_off(beta, gamma)
    check_counts(1, restarts=restarts, max_sweeps=max_sweeps)
    check_counts(0, kicks=kicks, seed=seed)
    if not tolerance >= 0:
        raise InputError(f"the tolerance must not be negative, but is {tolerance}")
    hard = hard or beta == np.inf
    problem = Problem(joint, specification)
    problem.check(problem.sizes, soft=not hard)
    if restarts is None:
        work = len(joint.probability) * sum(problem.sizes.values())
        restarts = int(np.clip(_EFFORT // work, 4, 100))
    starts = restarts + (restarts if kicks is None else kicks)
    # Before soft updates, which can fuse clusters but never part them, compression is free.
    prices = {
        name: 1 / beta if hard else min(1 / beta, variable.own_weight)
        for name, variable in problem.variables.items()
    }
    improve = Greedy(problem, prices, tolerance, max_sweeps)

    def descend(labels: Labels, rng: np.random.Generator) -> _Candidate:
        labels, converged = improve(labels, rng) if hard or greedy else (labels, False)
        encoders = hard_encoders(labels, problem.sizes)
        if not hard:
            rough = max(tolerance, ROUGH_TOLERANCE), min(max_sweeps, ROUGH_SWEEPS)
            encoders, converged = problem.relax(softened(encoders), beta, *rough)
        return _Candidate(problem.cost(encoders, beta), labels, encoders, converged)

    coupled = any(variable.neighbors for variable in problem.variables.values())
    best = _Candidate(np.inf, {}, {}, False)
    with progress_bar("Clustering", starts, shown=progress) as bar:
        for start in range(starts):
            rng = np.random.default_rng([seed, start])
            kick = _nudged if coupled and start % 2 else _refounded
            begun = _dealt(problem, rng) if start < restarts else kick(problem, best.labels, rng)
            found = descend(begun, rng)
            if found.cost < best.cost - 1e-12:
                best = found
            bar.update()

    while (hard or greedy) and (regrouped := improve.regrouped(best.labels, rng)):
        found = descend(regrouped, rng)
        if found.cost >= best.cost - 1e-12:
            break
        best = found

    encoders, converged = best.encoders, best.converged
    if not hard:
        encoders, converged = problem.relax(encoders, beta, tolerance, max_sweeps)
    if not converged:
        message = f"the clusters did not converge in {max_sweeps} sweeps"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return Clustering.of(problem, {n: _in_order(q) for n, q in encoders.items()}, beta, converged)


def _dealt(problem: Problem, rng: np.random.Generator) -> Labels:
    """Random balanced partitions. From nearly uniform encoders, coupled clusters never form."""
    return {name: rng.permutation(len(v.need)) % v.size for name, v in problem.variables.items()}


def _nudged(problem: Problem, best: Labels, rng: np.random.Generator) -> Labels:
    """Move a few values of one variable, and sweep it last, so that the others can follow."""
    name = list(problem.sizes)[rng.integers(len(best))]
    labels = best[name].copy()
    target = rng.integers(problem.sizes[name])
    for value in rng.integers(len(labels), size=rng.integers(1, 4)):
        if (labels == labels[value]).sum() > 1:
            labels[value] = target
    return {other: best[other] for other in best if other != name} | {name: labels}


def _refounded(problem: Problem, best: Labels, rng: np.random.Generator) -> Labels:
    """Scatter one cluster of each variable, and refound it with part of another."""
    kicked = {}
    for name, size in problem.sizes.items():
        labels = kicked[name] = best[name].copy()
        if 1 < size < len(labels):
            freed = rng.integers(size)
            scattered = np.flatnonzero(labels == freed)
            labels[scattered] = (freed + rng.integers(1, size, len(scattered))) % size
            donor = rng.choice(np.flatnonzero(np.bincount(labels) > 1))
            members = rng.permutation(np.flatnonzero(labels == donor))
            labels[members[: rng.integers(1, len(members))]] = freed
    return kicked


def _in_order(encoder: Floats) -> Floats:
    """Clusters numbered by their first member, so that equal partitions have equal labels."""
    order = dict.fromkeys([*encoder.argmax(axis=0).tolist(), *range(len(encoder))])
    return encoder[list(order)]
