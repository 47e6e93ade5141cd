"""Exactly optimal partitions of a few meanings, by recursion over their subsets.

A partition's complexity H(W) and its accuracy I(W;U) are both sums over its blocks. So the best
partition of a set is the best, over the blocks that hold its first member, of that block with the
best partition of the rest. A set of meanings is written as the bits of a number.
"""

import numpy as np

from fewwords.core.arrays import Floats, Integers
from fewwords.core.information import entropy_terms, spread

MAX_EXACT_MEANINGS = 16
_CELLS_AT_ONCE = 4_000_000


def block_terms(joint: Floats) -> tuple[Floats, Floats]:
    """What each of the 2^M subsets adds, as a block, to complexity and to accuracy.

    >>> [terms.tolist() for terms in block_terms(np.eye(2) / 2)]
    [[0.0, 0.5, 0.5, 0.0], [0.0, 0.5, 0.5, 0.0]]
    """
    count, states = joint.shape
    members = ((np.arange(2**count)[:, None] >> np.arange(count)) & 1).astype(float)
    mass, step = members @ joint.sum(axis=1), max(_CELLS_AT_ONCE // states, 1)
    # A word's share of I(W;U) is its mass times KL[p(u|w)‖p(u)].
    cross_entropy = members @ (joint @ -np.log2(np.maximum(joint.sum(axis=0), 1e-300)))
    own = [spread(members[start : start + step] @ joint) for start in range(0, len(mass), step)]
    return entropy_terms(mass) + 0.0, cross_entropy - np.concatenate(own)


def cheapest_partition(cost: Floats, most_blocks: int | None = None) -> Integers:
    """Labels, (M,), of the partition whose blocks' ``cost``, shape (2^M,), adds up to the least."""
    from fewwords.core.subset_loops import choose_blocks  # Numba is slow to import.

    count = len(cost).bit_length() - 1
    # Without a limit, the rest of a set is looked up in the very table that is being filled.
    least = cost.copy()
    choices: list[Integers] = [np.arange(len(cost))]
    for _ in range(1 if most_blocks is None else most_blocks - 1):
        choices.append(choose_blocks(cost, least if most_blocks is None else least.copy(), least))

    labels, rest = np.zeros(count, int), len(cost) - 1
    for label in range(count):
        block = choices[-1 if most_blocks is None else -1 - label][rest]
        labels[(block >> np.arange(count)) & 1 == 1] = label
        if not (rest := rest - block):
            break
    return labels
