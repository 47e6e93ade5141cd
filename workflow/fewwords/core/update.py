"""The bottleneck update, as a listener's half and a speaker's half.

For speed, the solver's modules work in nats and keep encoders word first, (words, M).
"""

from typing import NamedTuple

import numpy as np

from fewwords.core.arrays import Floats
from fewwords.core.compiled import kernel
from fewwords.core.elementary import exp, log
from fewwords.core.products import Table, product, table_of

# No probability is taken as smaller, so logarithms are finite and no product is subnormal.
FLOOR = 1e-100
LOG_FLOOR = float(np.log(FLOOR))


class Bottleneck(NamedTuple):
    """A need and meanings, prepared for many updates."""

    need: Floats  # p(m)
    prior: Floats  # p(u)
    sources: Table  # p(m|u), (M, U)
    meanings: Table  # m(u), (U, M)
    doubt: float  # the weight of the prior in every belief


def prepared(
    need: Floats,
    meanings: Floats,
    doubt: float = FLOOR,
    single_precision: bool = False,
    sort: bool = False,
) -> Bottleneck:
    """The tables for a need, (M,), and meanings, (M, U).

    A listener adds the prior to each belief with the weight ``doubt``. No state is then ruled out,
    and terms smaller than that can be skipped. Single precision only rounds the affinities.
    Whichever encoder comes of them, its complexity and accuracy are measured in double precision.
    ``sort`` is as in :func:`table_of`.
    """
    need = np.maximum(need, FLOOR)
    prior = np.maximum(need @ meanings, FLOOR)
    sources = table_of(need[:, None] * meanings / prior, meanings > doubt * prior, sort=sort)
    beliefs = table_of(meanings.T, (meanings > doubt).T, single_precision, sort)
    return Bottleneck(need, prior, sources, beliefs, doubt)


class Listener(NamedTuple):
    """What an encoder leads a Bayesian listener to believe. None of it depends on β."""

    encoder: Floats  # q(w|m)
    mass: Floats  # q(w)
    by_state: Floats  # q(w|u)
    affinity: Floats  # KL[m‖p(u)] − KL[m‖m̂_w]: how much better than silence w conveys m


@kernel
def admissible(weights: Floats) -> Floats:
    """The encoder proportional to ``weights``, with anything below the floor raised to it."""
    words, count = weights.shape
    encoder, total = np.empty((words, count)), np.empty(count)
    for m in range(count):
        total[m] = 0
    for w in range(words):
        for m in range(count):
            total[m] += max(weights[w, m], FLOOR)
    for m in range(count):
        total[m] = 1 / total[m]
    for w in range(words):
        for m in range(count):
            encoder[w, m] = max(weights[w, m] * total[m], FLOOR)
    return encoder


@kernel
def listen(problem: Bottleneck, encoder: Floats) -> Listener:
    """The beliefs m̂_w(u) = Σ_m p(m|w) m(u), and how well each suits each meaning."""
    need, (words, count), states = problem.need, encoder.shape, len(problem.prior)
    mass, negligible = np.empty(words), np.empty(words)
    for w in range(words):
        total = 0.0
        for m in range(count):
            total += encoder[w, m] * need[m]
        mass[w], negligible[w] = total, total * problem.doubt
    by_state = product(encoder, problem.sources, negligible, 0.0)

    # ln m̂_w(u)/p(u) − ln(doubt), which is zero for the states that a word has nothing to do with.
    evidence = np.empty((words, states))
    for w in range(words):
        for u in range(states):
            evidence[w, u] = by_state[w, u] / negligible[w] + 1
        negligible[w] = 1e-3
    cells = evidence.ravel()
    for cell in range(len(cells)):
        cells[cell] = log(cells[cell])
    affinity = product(evidence, problem.meanings, negligible, log(problem.doubt))
    return Listener(encoder, mass, by_state, affinity)


@kernel
def speak(affinity: Floats, mass: Floats, beta: float) -> tuple[Floats, Floats]:
    """The best reply q(w|m) = q(w) exp(β affinity) / Z(m), and ln Z(m)."""
    words, count = affinity.shape
    reply, peak, total = np.empty((words, count)), np.empty(count), np.empty(count)
    for m in range(count):
        peak[m], total[m] = -1e300, 0.0
    for w in range(words):
        log_mass = log(mass[w])
        for m in range(count):
            reply[w, m] = beta * affinity[w, m] + log_mass
            peak[m] = max(peak[m], reply[w, m])
    for w in range(words):
        for m in range(count):
            reply[w, m] -= peak[m]
    cells = reply.ravel()
    for cell in range(len(cells)):
        cells[cell] = exp(max(cells[cell], LOG_FLOOR))
    for w in range(words):
        for m in range(count):
            total[m] += reply[w, m]
    for m in range(count):
        peak[m] += log(total[m])
        total[m] = 1 / total[m]
    for w in range(words):
        for m in range(count):
            reply[w, m] *= total[m]
    return reply, peak
