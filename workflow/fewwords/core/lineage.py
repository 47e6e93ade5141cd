"""Telling which word of one encoder continues which word of the encoder before it."""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy.optimize import linear_sum_assignment

from fewwords.core.arrays import Floats, Integers


def lasting_numbers(joints: Iterable[Floats], least_overlap: float) -> Iterator[Integers]:
    """For each p(w, m) in turn, its words' numbers, which count from 0 in order of appearance.

    A word keeps the number of its match in the step before, if their meanings overlap by more than
    ``least_overlap`` (Bhattacharyya).

    >>> first, second = np.array([[0.5, 0], [0, 0.5]]), np.array([[0, 0.5], [0.5, 0]])
    >>> [numbers.tolist() for numbers in lasting_numbers([first, second], 0.8)]
    [[0, 1], [1, 0]]
    """
    known, numbers, before = 0, np.empty(0, int), None
    for now in joints:
        inherited = np.full(len(now), -1)
        if before is not None:
            overlap = np.sqrt(before) @ np.sqrt(now).T
            old, new = linear_sum_assignment(overlap, maximize=True)
            overlap /= np.sqrt(np.outer(before.sum(axis=1), now.sum(axis=1)))
            inherited[new] = np.where(overlap[old, new] > least_overlap, numbers[old], -1)
        fresh = inherited < 0
        inherited[fresh] = known + np.arange(fresh.sum())
        known, numbers, before = known + int(fresh.sum()), inherited, now
        yield numbers
