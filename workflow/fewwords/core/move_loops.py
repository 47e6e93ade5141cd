"""The compiled loops of :class:`fewwords.core.moves.Moves`. They work in nats."""

from math import log

import numpy as np

from fewwords.core.arrays import Floats, Integers
from fewwords.core.compiled import compiled

# The rows' starts, columns and masses (CSR), then each column's weight and typical mass.
Table = tuple[Integers, Integers, Floats, Floats, Floats]
# Each cluster's number of rows, then by column and cluster the totals and their three `_terms`.
Clusters = tuple[Floats, Floats, Floats, Floats, Floats]

_TINY = 1e-100
# A move must gain more than rounding could, or ties would be traded forever.
_ROUNDING = 1e-14

_compiled = compiled(error_model="numpy", fastmath={"contract"})
_inlined = compiled(error_model="numpy", fastmath={"contract"}, forceinline=True)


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


@_inlined
def _clusters(table: Table, labels: Integers, size: int) -> Clusters:
    starts, columns, masses, weights, typical = table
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
    return members, totals, spread, linear, square


@_inlined
def _worth(table: Table, clusters: Clusters, row: int, t: int, sign: float) -> float:
    """What a row adds to the sum by being in cluster t: ``sign`` is −1 if it is there, else 1."""
    starts, columns, masses, weights, _ = table
    _, totals, spread, _, _ = clusters
    change = 0.0
    for cell in range(starts[row], starts[row + 1]):
        y = columns[cell]
        change += weights[y] * (_xlogx(max(totals[y, t] + sign * masses[cell], 0.0)) - spread[y, t])
    return sign * change


@_inlined
def _move(table: Table, clusters: Clusters, labels: Integers, row: int, target: int) -> None:
    starts, columns, masses, weights, typical = table
    members, totals, spread, linear, square = clusters
    for t, sign in ((labels[row], -1.0), (target, 1.0)):
        members[t] += sign
        for cell in range(starts[row], starts[row + 1]):
            y = columns[cell]
            totals[y, t] = total = max(totals[y, t] + sign * masses[cell], 0.0)
            spread[y, t], linear[y, t], square[y, t] = _terms(total, weights[y], typical[y])
    labels[row] = target


@_compiled
def sweep(table: Table, labels: Integers, size: int, order: Integers, group: int) -> float:
    """A bound that needs no logarithm rules out most clusters, so each move is exact yet cheap."""
    starts, columns, masses, _, _ = table
    members, _, _, linear, square = clusters = _clusters(table, labels, size)
    gained, bounds = 0.0, np.zeros(group)
    for row in order:
        home = labels[row]
        if members[home] == 1:
            continue
        first = home - home % group
        for t in range(group):
            bounds[t] = 0
        for cell in range(starts[row], starts[row + 1]):
            y, mass = columns[cell], masses[cell]
            for t in range(group):
                at = np.uint64(first + t)
                bounds[t] += mass * (linear[y, at] + mass * square[y, at])

        bounds[home - first] = -np.inf
        staying = _worth(table, clusters, row, home, -1.0)
        target, best = home, staying + _ROUNDING
        while True:
            rival = 0
            for t in range(group):
                if bounds[t] > bounds[rival]:
                    rival = t
            if bounds[rival] <= best:
                break
            bounds[rival] = -np.inf
            joining = _worth(table, clusters, row, first + rival, 1.0)
            if joining > best:
                target, best = first + rival, joining

        if target != home:
            gained += best - staying
            _move(table, clusters, labels, row, target)
    return gained


@_compiled
def climb(table: Table, labels: Integers, tolerance: float) -> None:
    """A move changes only two clusters, so every row's worth in the others is remembered."""
    rows = len(labels)
    clusters = _clusters(table, labels, rows)
    worth, known = np.zeros((rows, rows)), np.zeros(rows, np.bool_)
    # One more cluster than were ever used, so that a row can always start its own.
    size = min(labels.max() + 2, rows)
    while True:
        for t in range(size):
            if not known[t]:
                for row in range(rows):
                    worth[t, row] = _worth(
                        table, clusters, row, t, -1.0 if labels[row] == t else 1.0
                    )
                known[t] = True
        best, mover, target = tolerance, -1, -1
        for t in range(size):
            for row in range(rows):
                gain = worth[t, row] - worth[labels[row], row]
                if gain > best:
                    best, mover, target = gain, row, t
        if mover < 0:
            return
        known[labels[mover]] = known[target] = False
        size = min(max(size, target + 2), rows)
        _move(table, clusters, labels, mover, target)
