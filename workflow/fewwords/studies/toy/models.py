"""The two teaching domains."""

import numpy as np

from fewwords.core.arrays import Floats, normalized, one_hot
from fewwords.core.domain import Domain, softmax_meanings

LOCKERS = Domain(
    np.full(4, 0.25),
    np.array(
        [
            [0.70, 0.25, 0.04, 0.01],
            [0.25, 0.50, 0.21, 0.04],
            [0.04, 0.21, 0.50, 0.25],
            [0.01, 0.04, 0.25, 0.70],
        ]
    ),
)
HARD_ENCODERS = {
    name: one_hot(np.array(words), max(words) + 1)
    for name, words in {
        "one_word": [0, 0, 0, 0],
        "adjacent": [0, 0, 1, 1],
        "alternating": [0, 1, 0, 1],
        "four_words": [0, 1, 2, 3],
    }.items()
}

POINTS = 16
POSITIONS = np.arange(POINTS) + 0.8 * np.sin(6 * np.pi * np.arange(POINTS) / POINTS)


def circle(width: float, need: list[float]) -> Domain:
    """Gaussian beliefs of standard deviation ``width``, in distance around the circle."""
    apart = np.abs(POSITIONS - POSITIONS[:, None])
    distance = np.minimum(apart, POINTS - apart)
    return Domain(
        normalized(np.array(need, float)), softmax_meanings(-((distance / width) ** 2) / 2)
    )


def first_split(domain: Domain) -> float:
    """The β above which one word is unstable: 1/ρ², with ρ the maximal correlation of M and U.

    More words can win at a lower β, if they arrive all at once.

    >>> round(first_split(LOCKERS), 4)
    1.6437
    """
    joint = domain.joint
    scaled: Floats = joint / np.sqrt(np.outer(joint.sum(axis=1), joint.sum(axis=0)))
    return float(np.linalg.svdvals(scaled)[1] ** -2)
