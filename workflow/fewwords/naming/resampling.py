"""How much a language's scores depend on which speakers were asked."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats, normalized
from fewwords.core.fitting import fit_stack
from fewwords.core.frontier import Frontier

RESAMPLED = ("epsilon", "beta", "gnid")
_CELLS_AT_ONCE = 500_000


@dataclass(frozen=True)
class Interval:
    """A score, the spread of its resamples around it, and how far their median lies above it.

    A resample repeats speakers, so it is a smaller sample and its information is biased upward.
    The percentiles are shifted by that ``bias``, or they would often miss the estimate itself.
    """

    estimate: float
    low: float
    high: float
    bias: float


def seeded(seed: int, name: str) -> np.random.Generator:
    """A generator for one language, so that adding another leaves its draws alone."""
    return np.random.default_rng([seed, *name.encode()])


def speaker_counts(responses: pd.DataFrame, labels: pd.Index) -> Floats:
    """One language's responses as counts, (speakers, M, terms)."""
    speaker, term = (pd.factorize(responses[column])[0] for column in ("speaker", "term"))
    counts = np.zeros((speaker.max() + 1, len(labels), term.max() + 1), np.float32)
    stimulus = labels.get_indexer(pd.Index(responses[labels.name]))
    weights = responses["count"].fillna(1).to_numpy() if "count" in responses else 1
    np.add.at(counts, (speaker, stimulus, term), weights)
    return counts


def _resampled_scores(counts: Floats, weights: Floats, frontier: Frontier) -> Floats:
    """ε, β and gNID, (3, pools), of each weighting, (pools, speakers), of the speakers."""
    by_word = counts.transpose(0, 2, 1).reshape(len(counts), -1).astype(float)
    step, scores = max(_CELLS_AT_ONCE // by_word.shape[1], 1), []
    for start in range(0, len(weights), step):
        pooled = (weights[start : start + step] @ by_word).reshape(-1, *counts.shape[:0:-1])
        encoders = normalized(pooled, axis=1).mT
        scores.append(list(fit_stack(frontier, encoders, RESAMPLED).values()))
    return np.hstack(scores)


def intervals(
    counts: Floats, frontier: Frontier, resamples: int, confidence: float, rng: np.random.Generator
) -> dict[str, Interval]:
    """Intervals for ε, β and gNID from speakers drawn with replacement.

    There are none unless most stimuli have two speakers: a lone response cannot vary, and would
    pass for certainty.
    """
    speakers, voices = len(counts), np.count_nonzero(counts.any(axis=2), axis=0)
    if (voices > 1).mean() <= 0.5:
        return {}
    drawn = rng.multinomial(speakers, np.full(speakers, 1 / speakers), resamples)
    # The trace of everyone matters only for a stimulus that no drawn speaker named.
    scores = _resampled_scores(counts, np.vstack([np.ones(speakers), drawn + 1e-9]), frontier)
    found = {}
    for score, (estimate, *values) in zip(RESAMPLED, scores.tolist(), strict=True):
        low, median, high = np.quantile(values, [(1 - confidence) / 2, 0.5, (1 + confidence) / 2])
        bias = float(median - estimate)
        found[score] = Interval(estimate, float(low - bias), float(high - bias), bias)
    return found
