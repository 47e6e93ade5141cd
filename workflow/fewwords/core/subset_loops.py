"""The compiled loop of ``core.subsets``."""

import numpy as np

from fewwords.core.arrays import Floats, Integers
from fewwords.core.compiled import compiled

# Smaller savings, in bits, are rounding, and do not justify another block.
_SAVING = 1e-13


@compiled()
def choose_blocks(cost: Floats, of_rest: Floats, least: Floats) -> Integers:
    """The best block for each set's first member. ``least`` gets its cost with that of the rest.

    No rest holds the first meaning, so of the sets that do, only the whole one is solved.
    """
    chosen = np.arange(len(cost))
    for half in range(1, len(cost) // 2 + 1):
        members = min(2 * half, len(cost) - 1)
        others = members & (members - 1)
        best, rest = cost[members], others
        while rest:
            total = cost[members - rest] + of_rest[rest]
            if total < best - _SAVING:
                best, chosen[members] = total, members - rest
            rest = (rest - 1) & others
        least[members] = best
    return chosen
