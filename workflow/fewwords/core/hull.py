"""The hard frontier: the partitions that minimize H(W) − β I(W;U) at some β."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from fewwords.core.arrays import Floats, Integers, one_hot
from fewwords.core.domain import Domain
from fewwords.core.merges import searched_merges
from fewwords.core.partitions import prototype_cells
from fewwords.core.subsets import block_terms, cheapest_partition

# In bits. A corner must beat the line through its neighbors by more than rounding.
_ROUNDING = 1e-11
_FULL_ACCURACY_BETA = 1e6


class Corner(NamedTuple):
    """A partition, as each meaning's word, and its place on the plane."""

    complexity: float
    accuracy: float
    labels: Integers


def _placed(domain: Domain, labels: Integers) -> Corner:
    if (idle := domain.need == 0).any():
        # A meaning that is never needed costs nothing anywhere, so it joins its nearest neighbor.
        needed = np.flatnonzero(~idle)
        labels = np.where(idle, labels[needed[prototype_cells(domain, needed)]], labels)
    encoder = one_hot(labels, labels.max() + 1)
    return Corner(float(domain.complexity(encoder)), float(domain.accuracy(encoder)), labels)


def tie_beta(left: Corner, right: Corner) -> float:
    """The β at which two corners are equally good."""
    return (right.complexity - left.complexity) / (right.accuracy - left.accuracy)


def _above(left: Corner, middle: Corner, right: Corner) -> bool:
    gain = (middle.complexity - left.complexity) / tie_beta(left, right)
    return middle.accuracy - left.accuracy > gain + _ROUNDING


def exact_hull(domain: Domain) -> list[Corner]:
    """Every corner. Between two that are known, any other wins at the β where they tie."""
    complexity, accuracy = block_terms(domain.joint)

    def best(beta: float) -> Corner:
        return _placed(domain, cheapest_partition(complexity / beta - accuracy))

    corners = _hull([_placed(domain, np.zeros(len(domain.need), int)), best(_FULL_ACCURACY_BETA)])
    gaps = list(pairwise(corners))
    while gaps:
        left, right = gaps.pop()
        if _above(left, middle := best(tie_beta(left, right)), right):
            corners.append(middle)
            gaps += [(left, middle), (middle, right)]
    return _hull(corners)


def searched_hull(domain: Domain, betas: Floats) -> list[Corner]:
    """The corners among the partitions that a local search finds at ``betas``."""
    found = searched_merges(domain.joint, np.append(1 / betas, 1 / _FULL_ACCURACY_BETA))[0]
    return _hull([_placed(domain, labels) for labels in (np.zeros_like(found[0]), *found)])


def _hull(points: list[Corner]) -> list[Corner]:
    corners: list[Corner] = []
    for point in sorted(points, key=lambda one: (round(one.complexity, 12), -one.accuracy)):
        if corners and point.accuracy <= corners[-1].accuracy + _ROUNDING:
            continue
        while len(corners) > 1 and not _above(corners[-2], corners[-1], point):
            corners.pop()
        corners.append(point)
    return corners
