"""Looking for words that an encoder lacks.

A rare new word with belief r would grow in one update by Blahut's factor
c(r) = Σ_m p(m) exp(−β KL[m‖r]) / Z(m). F is convex in the distribution over beliefs, so an encoder
is the best of all exactly when no r has c(r) > 1. But c has many peaks, and a climb finds just one.

A belief is given by weights on the meanings, as a word's is by its row of the encoder. Its height
is ln c(r) / β.
"""

import numpy as np

from fewwords.core.arrays import Floats
from fewwords.core.compiled import kernel
from fewwords.core.elementary import exp, log
from fewwords.core.policy import Policy
from fewwords.core.update import FLOOR, LOG_FLOOR, Bottleneck, listen, speak

_MOST_STEPS = 100
_KEPT_MIXTURES = 64
_MOST_NEW_WORDS = 8
# Overlaps of two posteriors over the meanings (Bhattacharyya). Above the first, a peak is a word
# that is already in use; above the second, two peaks would grow into the same word.
_KNOWN, _ALIKE = 0.999, 0.95


class Scout:
    """The quick searches that are made while a frontier is traced."""

    def __init__(self, problem: Bottleneck, policy: Policy, rng: np.random.Generator) -> None:
        self._problem, self._policy, self._rng = problem, policy, rng
        self._mixtures = mixtures(_KEPT_MIXTURES, problem.need, rng)

    def new_words(self, encoder: Floats, beta: float, margin: float, sides: list[Floats]) -> Floats:
        """Rows to add to ``encoder`` that may lower F/β by ``margin``.

        At a wide step, ``sides`` are the encoders around it, and the search is more thorough.
        """
        problem, policy, rng, need = self._problem, self._policy, self._rng, self._problem.need
        listener = listen(problem, encoder := np.asarray(encoder, float))
        _, log_normalizer = speak(listener.affinity, listener.mass, beta)
        effort = policy.thoroughness if sides else 1
        count = effort * policy.mixed_starts
        place = int(rng.random() * (_KEPT_MIXTURES - count))
        starts = np.concatenate(
            [
                unions(encoder, listener.mass),
                singles(need, policy.single_starts, rng),
                self._mixtures[place : place + count],
                *sides,
            ]
        )
        if len(starts) > policy.most_starts:
            starts = rng.choice(starts, policy.most_starts, replace=False)
        goal = max(margin, policy.least_height * policy.information)
        patience = effort * policy.patience
        peaks, heights = climb(problem, log_normalizer, beta, starts, goal, patience, _MOST_STEPS)
        if not (high := heights > goal).any():
            return peaks[high]
        return worthwhile(need, encoder, peaks[high], heights[high], margin)


def unions(encoder: Floats, mass: Floats) -> Floats:
    """The rarest two words together, the rarest three, and so on; and each less its second word.

    Where the frontier jumps, the branches between its two sides have one word for all that is rare.
    """
    by_mass = encoder[mass.argsort()]
    tails = by_mass.cumsum(axis=0)
    return np.concatenate([tails[1:], by_mass[2:] + tails[:-2]])


def singles(need: Floats, count: int, rng: np.random.Generator) -> Floats:
    """The beliefs of single meanings: of all, or of ``count`` at random if there are more."""
    if count >= len(need):
        return np.diag(1 / need)
    return (rng.permutation(len(need))[:count, None] == np.arange(len(need))) / need


def random_weights(count: int, need: Floats, rng: np.random.Generator) -> Floats:
    """Weights on the meanings, from nearly even to nearly all on one."""
    return rng.random((count, len(need))) ** 4.0 ** rng.integers(3, size=(count, 1))


def mixtures(count: int, need: Floats, rng: np.random.Generator) -> Floats:
    """Random weights on random subsets. Where meanings have zeros, a climb cannot widen."""
    weights = random_weights(count, need, rng)
    return weights * (rng.random(weights.shape) < rng.random((count, 1)))


@kernel
def climb(
    problem: Bottleneck,
    log_normalizer: Floats,
    beta: float,
    starts: Floats,
    goal: float,
    patience: float,
    steps: int,
) -> tuple[Floats, Floats]:
    """From each of ``starts``, raise c(r) by making r the mean of the meanings in its sum.

    Returns where each climb ended, and its height. A climb ends after ``steps``, or when
    ``patience`` more like its last would cover less than its distance from the height ``goal``.
    """
    need, (count, meanings) = problem.need, starts.shape
    ends, weights = np.empty((count, meanings)), np.empty((count, meanings))
    heights, climbing, offsets = np.empty(count), np.empty(count, np.int64), np.empty(meanings)
    for m in range(meanings):
        offsets[m] = log(need[m]) - log_normalizer[m]
    for start in range(count):
        heights[start], climbing[start] = -1e300, start
        for m in range(meanings):
            weights[start, m] = starts[start, m] + FLOOR

    for _ in range(steps):
        terms, peaks = listen(problem, weights[:count]).affinity, np.empty(count)
        for row in range(count):
            peak = -1e300
            for m in range(meanings):
                terms[row, m] = beta * terms[row, m] + offsets[m]
                peak = max(peak, terms[row, m])
            for m in range(meanings):
                terms[row, m] -= peak
            peaks[row] = peak
        cells, going = terms.ravel(), 0
        for cell in range(len(cells)):
            cells[cell] = exp(max(cells[cell], LOG_FLOOR))
        for row in range(count):
            start, total = climbing[row], 0.0
            for m in range(meanings):
                total += terms[row, m]
                weights[going, m] = ends[start, m] = terms[row, m] / need[m]
            height = (peaks[row] + log(total)) / beta
            rise, heights[start] = height - heights[start], height
            if patience * rise > abs(height - goal) + goal:
                climbing[going], going = start, going + 1
        count = going
        if count == 0:
            break
    return ends, heights


def worthwhile(
    need: Floats, encoder: Floats, peaks: Floats, heights: Floats, margin: float
) -> Floats:
    """Rows to add to ``encoder``: the best distinct ``peaks`` that may lower F/β by ``margin``."""
    peaks = peaks / (peaks @ need)[:, None]
    # The need of the meanings that a word would serve, times its height, is about all it can gain.
    served = 1 / np.vecdot(peaks, peaks * need)
    promise, roots = served * heights, np.sqrt(peaks * need)
    known = np.sqrt(encoder * need / (encoder @ need)[:, None])
    left = (promise > margin) & ((roots @ known.T).max(axis=1) < _KNOWN)
    chosen: list[int] = []
    while left.any() and len(chosen) < _MOST_NEW_WORDS:
        chosen.append(int(np.argmax(promise * left)))
        left &= roots @ roots[chosen[-1]] < _ALIKE
    # A new word starts with half of its typical meaning; a rare one would grow too slowly.
    return np.minimum(peaks[chosen] * served[chosen, None] / 2, 2)
