"""Blahut's bound on how far an encoder is from the best of all encoders."""

import numpy as np

from fewwords.core.arrays import Floats, normalized
from fewwords.core.branches import NO_LIMIT, follow
from fewwords.core.domain import Domain
from fewwords.core.information import kl_divergence
from fewwords.core.new_words import climb, mixtures, singles, unions, worthwhile
from fewwords.core.policy import NATS_PER_BIT, Policy
from fewwords.core.update import Bottleneck, admissible, listen, prepared, speak

_RARE = 1e-9
# In nats of F/β. A slack above this is worth tightening.
_LOOSE = 5e-4
_MOST_ROUNDS = 5
# The climbs are more, and far more patient, than those that trace a frontier.
_MIXTURES, _PAIRS, _PATIENCE = 128, 256, 300.0
# Most climbs soon run into another, so after each stage only the higher of two that met goes on.
_STAGES = 2, 3, 5, 10, 20, 60
# The overlap of two posteriors over the meanings (Bhattacharyya) at which their climbs have met.
_MET = 0.98


def optimality_bounds(domain: Domain, encoder: Floats, beta: float) -> tuple[float, float]:
    """Two bounds, in bits, on how far any encoder's F/β lies below that of ``encoder``, (M, words).

    Any positive Z(m) gives a floor under F. The first bound uses the encoder's own normalizers.
    Its slack is first order in a missing word's worth, where the true gap is second order. So the
    second bound also tries the normalizers of a copy that is given such words and settled.
    """
    beta, rng = float(beta), np.random.default_rng(0)
    policy = Policy.of(domain, beta, len(domain.need) + 64, strict=True)
    problem = prepared(domain.need, domain.meanings, 1e-12, sort=True)
    cost = float(domain.complexity(encoder) / beta - domain.accuracy(encoder)) * NATS_PER_BIT
    weights = admissible(np.ascontiguousarray(encoder.T))

    # A new word for a rare meaning may not pay until it has settled, so no live word is merged.
    floors, lowest, limits = [], cost, policy.limits()._replace(twins=-NO_LIMIT)
    for _ in range(_MOST_ROUNDS):
        floor, peaks, heights = _floor(domain, problem, weights, beta, rng)
        floors.append(floor)
        if heights.max() < _LOOSE:
            break
        start = np.vstack(
            [weights, worthwhile(problem.need, weights, peaks, heights, _LOOSE * _RARE)]
        )
        found = follow(problem, start, np.array([beta]), np.array([NO_LIMIT]), limits)
        weights, complexity, accuracy, _, _ = found[-1]
        lowest = min(lowest, complexity / beta - accuracy)
    own, best = (cost - min(floor, lowest) for floor in (floors[0], max(floors)))
    return own / NATS_PER_BIT, best / NATS_PER_BIT


def _floor(
    domain: Domain, problem: Bottleneck, encoder: Floats, beta: float, rng: np.random.Generator
) -> tuple[float, Floats, Floats]:
    """The floor under F/β from an encoder's normalizers, and the peaks and heights behind it."""
    need, listener = problem.need, listen(problem, encoder)
    _, log_normalizer = speak(listener.affinity, listener.mass, beta)
    # A rare meaning can make c(r) huge at no cost in F, so its Z is raised to the most it can be.
    rare = need < _RARE
    log_normalizer[rare] = beta * kl_divergence(domain.meanings[rare], problem.prior) * NATS_PER_BIT

    first, second = np.triu_indices(len(encoder), 1)
    pairs = rng.permutation(len(first))[:_PAIRS]
    starts = [
        encoder,
        unions(encoder, listener.mass),
        encoder[first[pairs]] + encoder[second[pairs]],
        singles(need, len(need), rng)[~rare],
        mixtures(_MIXTURES, need, rng),
    ]
    peaks = np.concatenate(starts)
    for steps in _STAGES:
        peaks, heights = climb(problem, log_normalizer, beta, peaks, 1e-6, _PATIENCE, steps)
        ahead = _leading(need, peaks, heights)
        peaks, heights = peaks[ahead], heights[ahead]
    return -float(need @ log_normalizer) / beta - max(float(heights.max()), 0), peaks, heights


def _leading(need: Floats, peaks: Floats, heights: Floats) -> list[int]:
    """The climbs that have not met a higher one of these."""
    roots = np.sqrt(normalized(peaks * need) + 1e-20).astype(np.float32)
    met, passed, leading = roots @ roots.T > _MET, np.zeros(len(peaks), bool), []
    for one in np.argsort(-heights).tolist():
        if not passed[one]:
            leading.append(one)
            passed |= met[one]
    return leading
