"""Hard merges T = g(X) of a joint table's rows, chosen to maximize I(T;Y) − λ H(T)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from fewwords.core.arrays import Floats, Integers, checked_numbers, normalized, one_hot, renumbered
from fewwords.core.information import entropy, mutual_information, spread
from fewwords.core.moves import Moves, bottleneck_columns
from fewwords.core.pairs import Pairs
from fewwords.core.partitions import all_partitions
from fewwords.core.subsets import block_terms
from fewwords.errors import InputError

MOST_LISTED_ROWS = 10
MAX_ROWS = 200
MAX_CELLS = 40_000
# Smaller gains, in bits, are rounding.
_GAIN = 1e-12


@dataclass(frozen=True, eq=False)
class Merges:
    """The best merge found for each penalty λ."""

    penalty: Floats
    labels: Integers
    """Each row's group, (penalties, rows), numbered by first appearance."""
    complexity: Floats
    """I(X;T) = H(T), in bits."""
    relevance: Floats
    """I(T;Y), in bits."""
    exact: bool
    """Whether every partition was compared."""


def best_merges(joint: ArrayLike, penalties: ArrayLike) -> Merges:
    """The best merge of the rows of ``joint``, counts or probabilities, for each λ = 1/β.

    Up to 10 rows, every partition is compared. Larger tables are searched by agglomeration and
    reassignment, which can miss the best. Of equally good merges, the simplest wins.

    >>> best_merges([[9, 1], [8, 2], [1, 9]], [0, 0.1, 1]).labels.tolist()
    [[0, 1, 2], [0, 0, 1], [0, 0, 0]]
    """
    table = _checked_table(joint)
    penalty = checked_numbers(np.atleast_1d(penalties), "penalties", ndim=1)
    if (penalty < 0).any():
        raise InputError(f"penalties must not be negative, but one is {penalty.min():g}")
    exact = len(table) <= MOST_LISTED_ROWS
    labels, complexity, relevance = _listed(table) if exact else searched_merges(table, penalty)
    order = np.lexsort([labels.max(axis=1), complexity.round(12)])
    complexity, relevance = complexity[order], relevance[order]
    values = (relevance - weight * complexity for weight in penalty)
    best = [int(np.argmax(value >= value.max() - _GAIN)) for value in values]
    return Merges(penalty, labels[order[best]], complexity[best], relevance[best], exact)


def _checked_table(joint: ArrayLike) -> Floats:
    table = checked_numbers(joint, "the table", ndim=2)
    if len(table) > MAX_ROWS or table.size > MAX_CELLS:
        raise InputError(
            f"too large: the table is {table.shape[0]:,} × {table.shape[1]:,}, and the limits "
            f"are {MAX_ROWS} rows and {MAX_CELLS:,} cells"
        )
    if (table < 0).any() or not table.any():
        raise InputError("the table's numbers must not be negative, nor all zero")
    return normalized(table.ravel() / table.max()).reshape(table.shape)


def _listed(table: Floats) -> tuple[Integers, Floats, Floats]:
    """Both measures are sums over groups, so each subset of rows is measured only once."""
    bits, labels = 1 << np.arange(len(table)), all_partitions(len(table))
    groups = np.stack([(labels == group) @ bits for group in range(len(table))])
    complexity, relevance = (terms[groups].sum(axis=0) for terms in block_terms(table))
    return labels, np.maximum(complexity, 0), np.maximum(relevance, 0)


def searched_merges(table: Floats, penalties: Floats) -> tuple[Integers, Floats, Floats]:
    """Locally best merges of an unchecked table, with their complexity and relevance.

    Each λ starts from its best agglomerations, and from its neighbors' results.
    """
    found = {}
    for penalty in np.unique(penalties).tolist():
        moves = Moves.of(*bottleneck_columns(table, penalty))
        found[penalty] = [_reassigned(moves, start) for start in _merged(table, penalty)]
    for order in (list(found), list(found)[::-1]):
        carried = found[order[0]][0]
        for penalty in order:
            moves = Moves.of(*bottleneck_columns(table, penalty))
            found[penalty].append(_reassigned(moves, carried))
            carried = min(found[penalty], key=lambda labels: _total_cost(table, labels, penalty))

    labels = np.unique([one for starts in found.values() for one in starts], axis=0)
    tables = [_grouped(table, one) for one in labels]
    complexity = np.array([entropy(groups.sum(axis=1)) for groups in tables])
    return labels, np.maximum(complexity, 0), np.array(list(map(mutual_information, tables)))


def _grouped(table: Floats, labels: Integers) -> Floats:
    """p(t, y)."""
    return one_hot(labels, labels.max() + 1).T @ table


def _total_cost(table: Floats, labels: Integers, penalty: float) -> float:
    """H(Y|T) + λ H(T)."""
    groups = _grouped(table, labels)
    return float(spread(groups).sum() + penalty * entropy(groups.sum(axis=1)))


def _merged(table: Floats, penalty: float) -> list[Integers]:
    """Join the cheapest pair until one group is left; the best stage, and those next to it."""
    pairs = Pairs(*bottleneck_columns(table, penalty))
    stages, totals = [pairs.labels], [0.0]
    for _ in range(len(table) - 1):
        loss, kept, absorbed = pairs.cheapest()
        pairs.merge_rows(kept, absorbed)
        stages.append(pairs.labels)
        totals.append(totals[-1] + loss)
    best = int(np.argmin(totals))
    return [renumbered(stage) for stage in (*stages[max(best - 2, 0) : best + 3], stages[-1])]


def _reassigned(moves: Moves, labels: Integers) -> Integers:
    """Make the best move of a single row, for as long as one lowers the cost."""
    labels = labels.copy()
    moves.climb(labels, _GAIN)
    return renumbered(labels)
