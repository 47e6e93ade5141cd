"""Shannon's (1951) guessing game: guess in order of falling probability, ties by index."""

import numpy as np
from numpy.typing import ArrayLike

from fewwords.core.arrays import Floats, Integers, normalized
from fewwords.core.information import entropy


def rank_of(distributions: Floats, symbols: ArrayLike) -> Integers:
    """The guess, from 1, that finds each symbol. Distributions are on the last axis."""
    true = np.asarray(symbols)[..., None]
    chance = np.take_along_axis(distributions, true, axis=-1)
    earlier = np.arange(distributions.shape[-1]) < true
    return 1 + ((distributions > chance) | (distributions == chance) & earlier).sum(axis=-1)


def guess_at(distribution: Floats, rank: int) -> int:
    """The symbol that is guessed at this rank."""
    return int(np.argsort(-distribution, kind="stable")[rank - 1])


def shannon_bounds(shares: Floats) -> tuple[float, float]:
    """Σ r (q_r − q_{r+1}) log₂ r and H(q), from the share q_r of symbols found at each guess.

    >>> shannon_bounds(np.array([0.5, 0.5]))
    (1.0, 1.0)
    """
    q, ranks = np.sort(shares)[::-1], np.arange(1, len(shares) + 1)
    return float(-np.diff(q, append=0) @ (ranks * np.log2(ranks))), float(entropy(q))


def grouped_upper_bound(ranks: ArrayLike) -> float:
    """Bits per rank when ranks 2ᵏ to 2ᵏ⁺¹ − 1 are coded as k, then k plain bits.

    Among thousands of tokens most high ranks occur once, so their own entropy would be too low.
    """
    groups = np.log2(ranks).astype(int)
    return float(entropy(normalized(np.bincount(groups))) + groups.mean())
