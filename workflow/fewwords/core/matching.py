"""Soft categories around random prototypes, as complex and as noisily sampled as a language."""

import numpy as np

from fewwords.core.arrays import Floats, Integers, normalized
from fewwords.core.domain import Domain, softmax_meanings

_TRIES = 5
# The bisection runs on ln s, from categories that are all alike to hard cells.
_BLURRED, _HARD, _HALVINGS = -14.0, 14.0, 16
_RESPONSES_AT_ONCE = 2_000_000


def matched_systems(
    domain: Domain,
    responses: Integers,
    complexity: float,
    words: int,
    draws: int,
    rng: np.random.Generator,
) -> list[Floats]:
    """Encoders, each (M, words or more), whose complexity is as near as can be to ``complexity``.

    Each is a sample, with ``responses``, shape (M,), for each meaning, from
    q(w|m) ∝ exp(−s KL[m‖prototype_w]). Prototypes are meanings, drawn by need. Where even their
    hard cells are too simple they are drawn again, and after five failures there is one more.
    """
    count = len(domain.need)
    log_beliefs = np.log(np.maximum(domain.meanings, np.finfo(float).tiny))
    systems: list[Floats] = []
    for size in range(min(words, count), count + 1):
        for _ in range(_TRIES):
            # The largest Gumbel-perturbed log needs are a sample by need, without replacement.
            keys = np.log(domain.need + 1e-300) + rng.gumbel(size=(draws - len(systems), count))
            prototypes = np.argsort(-keys, axis=1)[:, :size]
            affinity = domain.meanings @ log_beliefs[prototypes].mT
            hard = domain.complexity(softmax_meanings(np.exp(_HARD) * affinity))
            affinity = affinity[(hard >= complexity - 1e-9) | (size == count)]
            step = max(_RESPONSES_AT_ONCE // int(responses.sum()), 1)
            for start in range(0, len(affinity), step):
                some = affinity[start : start + step]
                systems += list(_sharpened(domain, some, responses, complexity, rng))
            if len(systems) == draws:
                return systems
    return systems


def _sharpened(
    domain: Domain,
    affinity: Floats,
    responses: Integers,
    complexity: float,
    rng: np.random.Generator,
) -> Floats:
    """Bisect on the sharpness s, for affinities (draws, M, words), with the sampling held fixed."""
    draws, count, _ = affinity.shape
    # Row r's uniform numbers lie in [r, r + 1), so one search counts every row's responses.
    row = np.arange(draws * count).reshape(draws, count, 1)
    per_row = np.tile(responses, draws)
    uniforms = np.sort(np.repeat(row.ravel(), per_row) + rng.random(per_row.sum()))
    first = (per_row.cumsum() - per_row).reshape(row.shape)

    low, high = np.full(draws, _BLURRED), np.full(draws, _HARD)
    best, miss = np.empty_like(affinity), np.full(draws, np.inf)
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        shares = softmax_meanings(np.exp(middle)[:, None, None] * affinity).cumsum(axis=-1)
        inner = np.searchsorted(uniforms, row + np.minimum(shares[..., :-1], 1))
        sample = normalized(np.diff(inner, prepend=first, append=first + responses[:, None]))
        excess = domain.complexity(sample) - complexity
        nearer = np.abs(excess) < miss
        best[nearer], miss[nearer] = sample[nearer], np.abs(excess[nearer])
        low, high = np.where(excess < 0, middle, low), np.where(excess < 0, high, middle)
    return best
