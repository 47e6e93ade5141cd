"""The compiled inner loop of the greedy stage."""

from math import log

import numpy as np

from fewwords.core.arrays import Floats, Integers
from fewwords.core.compiled import compiled

_TINY = 1e-100
# A move must gain more than rounding could, or ties would be traded forever.
_ROUNDING = 1e-14


@compiled(error_model="numpy")
def _xlogx(x: float) -> float:
    return x * log(max(x, _TINY))


@compiled(error_model="numpy")
def _terms(total: float, weight: float, typical: float) -> tuple[float, float, float]:
    """f(a), and P and Q such that w [f(a + b) − f(a)] ≤ P b + Q b², where f(x) = x ln x.

    The difference lies between b (1 + ln a) and b (1 + ln(a + b/2)), and that logarithm lies
    under its tangent at a typical b.
    """
    if weight < 0:
        logarithm = log(max(total, _TINY))
        return total * logarithm, weight * (1 + logarithm), 0.0
    shifted = total + typical / 2
    return _xlogx(total), weight * (log(shifted) + total / shifted), weight / (2 * shifted)


@compiled(error_model="numpy", fastmath={"contract"})
def sweep(
    starts: Integers,
    columns: Integers,
    masses: Floats,
    weights: Floats,
    typical: Floats,
    order: Integers,
    labels: Integers,
    size: int,
) -> float:
    """Move each row of a CSR table to the cluster that most raises Σ weight · f(cluster total).

    Changes ``labels`` in place, never empties a cluster, and returns the gain in nats. A bound
    that needs no logarithm rules out most clusters, so each move is exact and yet cheap.
    """
    shape = (len(weights), size)
    totals, members = np.zeros(shape), np.zeros(size)
    for row in range(len(labels)):
        members[labels[row]] += 1
        for cell in range(starts[row], starts[row + 1]):
            totals[columns[cell], labels[row]] += masses[cell]
    spread, linear, square = np.zeros(shape), np.zeros(shape), np.zeros(shape)
    for y in range(len(weights)):
        for t in range(size):
            spread[y, t], linear[y, t], square[y, t] = _terms(totals[y, t], weights[y], typical[y])

    gained, bounds = 0.0, np.zeros(size)
    for row in order:
        home = labels[row]
        if members[home] == 1:
            continue
        first, last = starts[row], starts[row + 1]
        staying = 0.0
        for t in range(size):
            bounds[t] = 0
        for cell in range(first, last):
            y, mass = columns[cell], masses[cell]
            staying += weights[y] * (spread[y, home] - _xlogx(max(totals[y, home] - mass, 0.0)))
            for t in range(size):
                bounds[t] += mass * (linear[y, t] + mass * square[y, t])

        bounds[home] = -np.inf
        target, best = home, staying + _ROUNDING
        while True:
            rival = 0
            for t in range(size):
                if bounds[t] > bounds[rival]:
                    rival = t
            if bounds[rival] <= best:
                break
            bounds[rival], joining = -np.inf, 0.0
            for cell in range(first, last):
                y = columns[cell]
                joining += weights[y] * (_xlogx(totals[y, rival] + masses[cell]) - spread[y, rival])
            if joining > best:
                target, best = rival, joining

        if target != home:
            gained += best - staying
            labels[row] = target
            for t, sign in ((home, -1.0), (target, 1.0)):
                members[t] += sign
                for cell in range(first, last):
                    y = columns[cell]
                    totals[y, t] = total = max(totals[y, t] + sign * masses[cell], 0.0)
                    spread[y, t], linear[y, t], square[y, t] = _terms(total, weights[y], typical[y])
    return gained
