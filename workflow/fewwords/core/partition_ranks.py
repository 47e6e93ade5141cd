"""The exact rank of a system by ε among all partitions with as many words."""

from collections.abc import Iterator

import numpy as np

from fewwords.core.arrays import Floats, Integers
from fewwords.core.frontier import Frontier
from fewwords.core.partitions import all_partitions
from fewwords.core.subsets import block_terms

MAX_RANKED_MEANINGS = 12
_TIE = 1e-9


def ranks_among_partitions(
    frontier: Frontier, epsilon: Floats, words: Integers
) -> tuple[Integers, Integers]:
    """Each system's rank, 1 for the lowest ε, and how many partitions have as many words."""
    turns, beta, objective = _supporting_lines(frontier)
    better, totals = np.zeros((2, len(epsilon)), int)
    for size, complexity, accuracy in _every_partition(frontier, np.unique(words)):
        line = np.searchsorted(turns, accuracy)
        others = np.sort((complexity - objective[line]) / beta[line] - accuracy)
        own = words == size
        better[own] += np.searchsorted(others, epsilon[own] - _TIE)
        totals[own] += len(others)
    return better + 1, totals


def _supporting_lines(frontier: Frontier) -> tuple[Floats, Floats, Floats]:
    """The accuracies at which the fitted β changes, and that β and its F between them.

    ΔF = complexity − (β · accuracy + F), so the fitted β is that of the highest such line. A
    search among the lines takes the place of trying each, for millions of partitions.
    """
    beta = frontier.beta[frontier.beta > 0]
    objective = (frontier.complexity - frontier.beta * frontier.accuracy)[frontier.beta > 0]
    highest = [0]
    turns: list[float] = []
    for line in range(1, len(beta)):
        while True:
            turn = (objective[highest[-1]] - objective[line]) / (beta[line] - beta[highest[-1]])
            if not turns or turn > turns[-1]:
                break
            highest.pop()
            turns.pop()
        highest.append(line)
        turns.append(turn)
    return np.array(turns), beta[highest], objective[highest]


def _every_partition(frontier: Frontier, sizes: Integers) -> Iterator[tuple[int, Floats, Floats]]:
    """Batches of partitions with one of ``sizes`` blocks: that size, complexities and accuracies.

    Each is a block that holds the first meaning, and a partition of the rest. Sets of meanings are
    written as bits.
    """
    count = len(frontier.domain.need)
    # Complexity and accuracy are sums over blocks, and one complex number carries both.
    complexity, accuracy = block_terms(frontier.domain.joint)
    terms = complexity + 1j * accuracy
    rests = np.arange(0, 2**count, 2)
    members = (rests[:, None] >> np.arange(count)) & 1
    if 1 in sizes:
        yield 1, complexity[-1:], accuracy[-1:]
    for left in range(1, count):
        chosen = members.sum(axis=1) == left
        bits = 1 << np.nonzero(members[chosen])[1].reshape(-1, left)
        # For each such rest, the terms of its subsets, numbered by their bits within it.
        within = terms[bits @ ((np.arange(2**left)[:, None] >> np.arange(left)) & 1).T]
        labels = all_partitions(left).astype(np.int8)
        blocks = labels.max(axis=1) + 1
        for size in sizes[(sizes > 1) & (sizes <= left + 1)].tolist():
            shapes, totals = labels[blocks == size - 1], terms[-1 - rests[chosen], None]
            for block in range(size - 1):
                totals = totals + within[:, (shapes == block) @ (1 << np.arange(left))]
            yield size, totals.real.ravel(), totals.imag.ravel()
