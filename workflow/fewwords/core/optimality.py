"""Blahut's bound on how far an encoder is from the best of all encoders."""

import numpy as np

from fewwords.core.arrays import Floats
from fewwords.core.domain import Domain
from fewwords.core.fixed_point import Exchange, iterate, update
from fewwords.core.information import entropy
from fewwords.core.update import Bottleneck
from fewwords.core.vocabulary import climb, with_new_words

_RARE = 1e-9
# In nats of F/β. A slack above this is worth tightening.
_LOOSE = 5e-4
_MOST_ROUNDS, _CYCLES = 5, 20


def optimality_bounds(domain: Domain, encoder: Floats, beta: float) -> tuple[float, float]:
    """Two bounds, in bits, on how far any encoder's F/β lies below that of ``encoder``, (M, words).

    Any positive Z(m) gives a floor under F. The first bound uses the encoder's own normalizers.
    Its slack is first order in a missing word's worth, where the true gap is second order. So the
    second bound also tries the normalizers of a copy that is given such words and updated.
    """
    # A NumPy scalar would drag every product into double precision.
    beta = float(beta)
    dtype = np.float32 if len(encoder) > 100 else np.float64
    problem = Bottleneck(domain.need, domain.meanings, dtype)
    state = update(problem, encoder.T, beta)
    used = state.listener.encoder.astype(float)
    cost = state.cost + float((used * np.log(used / state.reply)).sum(axis=0) @ problem.need) / beta

    bounds = []
    for _ in range(_MOST_ROUNDS):
        slack, peaks = _slack(domain, problem, state)
        bounds.append(max(cost - state.cost + slack, 0) / float(np.log(2)))
        if slack < _LOOSE:
            break
        weights = with_new_words(problem, state, peaks / problem.need, _LOOSE / 2)
        state = update(problem, state.reply if weights is None else weights, beta)
        state = iterate(problem, state, lambda now: now.growth(problem) < _LOOSE / 8, _CYCLES)
    return bounds[0], min(bounds)


def _slack(domain: Domain, problem: Bottleneck, state: Exchange) -> tuple[float, Floats]:
    """ln max c(r) / β, by a local climb from every meaning and word, and the climbs' peaks."""
    # A rare meaning can make c(r) huge at no cost in F, so its Z is raised to 1, the most it can
    # be, at the price of p(m) ln(1/Z).
    rare, beta = domain.need < _RARE, state.beta
    raised = np.where(rare, -beta * entropy(domain.meanings) * np.log(2), state.log_normalizer)
    price = float(domain.need @ (raised - state.log_normalizer)[0])
    starts = np.vstack([state.listener.encoder, np.diag(1 / problem.need)[~rare]])
    lenient = state._replace(log_normalizer=raised.astype(problem.dtype))
    peaks, heights = climb(problem, lenient, starts)
    return (price + max(float(heights.max()), 0)) / beta, peaks
