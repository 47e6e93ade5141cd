"""Changing the set of words: merging those that do not pay, and finding those that would."""

import numpy as np

from fewwords.core.arrays import Floats, Integers
from fewwords.core.fixed_point import Exchange
from fewwords.core.update import Bottleneck, Listener

# A word that no meaning uses with this probability is dead, however rare those meanings are.
_DEAD = 1e-5
# A word that some meaning uses with this probability pays for itself, and needs no test.
_SECURE = 0.9
# Merging may raise F/β by this many nats per use of the rarer word: such words are twins.
_TWINS = 1e-7
_MOST_NEW_WORDS = 8
_CLIMBING_ROUNDS, _STEPS_PER_ROUND = 20, 4
# By precision: a climb is over when a round raises ln c(r)/β by less than the first number, and
# two beliefs are one when their posteriors overlap by more than the second (Bhattacharyya).
_RESOLUTION: dict[type, tuple[float, float]] = {
    np.float32: (1e-5, 0.995),
    np.float64: (1e-6, 0.9999),
}


def _share(word_meaning: Floats, word_state: Floats, beta: float) -> Floats:
    """Each word's term of F/β, less parts that merging leaves unchanged."""
    mass = word_meaning.sum(axis=1)
    share: Floats = (
        np.vecdot(word_meaning, np.log(word_meaning)) / beta
        - np.vecdot(word_state, np.log(word_state))
        + (1 - 1 / beta) * mass * np.log(mass)
    )
    return share


def redundant_words(problem: Bottleneck, listener: Listener, beta: float, limit: int) -> Integers:
    """Disjoint pairs (word, the word that absorbs it), shape (pairs, 2).

    A word goes if it is dead, if merging it with its nearest neighbor does not raise F, or if it
    is the cheapest to lose while there are more than ``limit``.
    """
    crowded = len(listener.encoder) > limit
    mass = listener.mass[:, 0]
    # A word for meanings that are never needed has only the floor for a mass.
    peak = listener.encoder.max(axis=1) * (mass > 100 * problem.floor)
    suspects = np.flatnonzero((peak < _SECURE) | crowded)
    if not len(suspects):
        return np.empty((0, 2), int)
    closeness = listener.word_state[suspects] @ listener.log_decoder.T
    closeness[np.arange(len(suspects)), suspects] = -np.inf
    nearest = closeness.argmax(axis=1)

    involved, places = np.unique([suspects, nearest], return_inverse=True)
    one, other = places.reshape(2, -1)
    # Double precision, because the loss is a small difference of large terms.
    by_meaning = listener.encoder[involved] * problem.need.astype(float)
    by_state = listener.word_state[involved].astype(float)
    apart = _share(by_meaning, by_state, beta)
    together = _share(by_meaning[one] + by_meaning[other], by_state[one] + by_state[other], beta)
    loss = together - apart[one] - apart[other]

    redundant = loss < _TWINS * np.minimum(mass[suspects], mass[nearest])
    redundant |= peak[suspects] < _DEAD
    redundant[loss.argmin()] |= crowded

    pairs, taken = [], set[int]()
    for pair in np.column_stack([suspects, nearest])[redundant][loss[redundant].argsort()].tolist():
        if taken.isdisjoint(pair):
            taken.update(pair)
            pairs.append(pair)
    return np.array(pairs, int).reshape(-1, 2)


def merged(encoder: Floats, pairs: Integers) -> Floats:
    """``encoder`` with the first word of each pair absorbed by the second."""
    encoder = encoder.copy()
    encoder[pairs[:, 1]] += encoder[pairs[:, 0]]
    return np.delete(encoder, pairs[:, 0], axis=0)


def climb(problem: Bottleneck, state: Exchange, starts: Floats) -> tuple[Floats, Floats]:
    """Look for beliefs r that deserve a word, by climbing Blahut's c(r).

    c(r) = Σ_m p(m) exp(−β KL[m‖r]) / Z(m) is the factor by which a rare new word with belief r
    would grow in one update. F is convex in the distribution over beliefs, so an encoder is
    globally optimal exactly when no r has c(r) > 1.

    ``starts`` weights the meanings, (starts, M). Returns the posteriors p(m|r) of the distinct
    peaks, and their ln c(r).
    """
    flat, alike = _RESOLUTION[problem.dtype]
    beta, log_prior = state.beta, np.log(problem.need) - state.log_normalizer
    weights = np.maximum(starts, problem.floor, dtype=problem.dtype)
    heights, peaks, tops = np.full(len(weights), -np.inf), weights[:0], np.empty(0)
    for remaining in reversed(range(_CLIMBING_ROUNDS)):
        for _ in range(_STEPS_PER_ROUND):
            logits = problem.listen(weights).affinity * beta + log_prior
            posterior, reached = problem.softmax(logits, axis=-1)
            weights = posterior / problem.need
        order = np.argsort(-reached[:, 0])
        posterior, reached, heights = posterior[order], reached[order, 0], heights[order]
        # A climb that has met a higher one would only follow it.
        roots = np.sqrt(posterior)
        met = (roots @ roots.T > alike).argmax(axis=0) < np.arange(len(roots))
        met |= ((np.sqrt(peaks) @ roots.T > alike) & (tops[:, None] >= reached)).any(axis=0)
        level = (reached - heights < beta * flat) | (not remaining)
        if (arrived := level & ~met).any():
            peaks, tops = np.vstack([peaks, posterior[arrived]]), np.append(tops, reached[arrived])
        if not (going := ~met & ~level).any():
            break
        weights, heights = posterior[going] / problem.need, reached[going]
    return peaks, tops


def with_new_words(
    problem: Bottleneck, state: Exchange, starts: Floats, tolerance: float
) -> Floats | None:
    """The encoder's weights with words added that would lower F/β, or None if none is found."""
    posterior, log_growth = climb(problem, state, starts)
    roots = np.sqrt(posterior)
    # Climbs that end on an existing word add nothing.
    _, alike = _RESOLUTION[problem.dtype]
    known = np.sqrt(state.reply * problem.need / (state.reply @ problem.need)[:, None])
    novel = (log_growth > state.beta * tolerance) & ((roots @ known.T).max(axis=1) < alike)
    if not novel.any():
        return None
    found = np.flatnonzero(novel)[np.argsort(-log_growth[novel])][:_MOST_NEW_WORDS]
    # A new word starts with half of its typical meaning; a rare one would grow too slowly.
    use = posterior[found] / np.maximum(problem.need, 1e3 * problem.floor)
    typical = np.vecdot(use, posterior[found])[:, None]
    return np.vstack([state.reply, np.minimum(0.5 * use / typical, 2)])
