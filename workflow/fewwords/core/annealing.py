"""Following the optimal encoder from one β to the next."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fewwords.core.arrays import Booleans, Floats
from fewwords.core.fixed_point import Exchange, exchange, iterate, update
from fewwords.core.information import entropy, mutual_information
from fewwords.core.update import Bottleneck, Listener
from fewwords.core.vocabulary import merged, redundant_words, with_new_words

_CYCLES_BETWEEN_MERGES = 12
# The share by which an update may still raise a word's use, over β: a floor under Blahut's bound.
_FASTEST_GROWTH = 3e-4
_MOST_ROUNDS = 400
_MOST_ADDITIONS = 8
_STARTS = 48
# Fresh starts per trace under a cap on words, shared among the searched β.
_RESTARTS, _MOST_RESTARTS_AT_ONCE = 300, 40
# With fewer words an update is too cheap to be worth skipping; with more, annealing from
# the identity has lost too little to be worth a search.
_MANY_WORDS = 32
# Near F = 0 a relative tolerance means nothing, so |F/β| counts as at least this many nats.
_SMALLEST_SCALE = 4e-4

# The last two β along a branch, each with its encoder.
Past = list[tuple[float, Floats]]


class Solution(NamedTuple):
    """An encoder, word first, with its place on the plane in bits."""

    encoder: Floats
    complexity: float
    accuracy: float
    settled: bool

    def cost(self, beta: float) -> float:
        """F/β."""
        return self.complexity / beta - self.accuracy


@dataclass
class Annealer:
    """Solves one problem at many β."""

    problem: Bottleneck
    max_words: int
    tolerance: float
    strict: bool
    rng: np.random.Generator

    def __post_init__(self) -> None:
        states = self.problem.joint.sum(axis=0, dtype=float)
        self._state_entropy = float(entropy(states) * np.log(2))
        self._single = self.problem.dtype == np.float32
        self.one_word = Solution(np.ones((1, len(self.problem.need))), 0.0, 0.0, True)

    def trace(
        self, start: Floats, betas: Floats, searched: Booleans, advance: Callable[[int], object]
    ) -> list[Solution]:
        """Solutions at the rising ``betas``, all above 1, looking for new words where ``searched``.

        Descending from ``start`` can stay too long on a branch that has stopped being the best.
        The way back up replaces it with the branch from below for as long as that is better.
        """
        solutions, renewed = self._descend(start, betas.tolist(), searched, advance)
        return self._ascend(solutions, renewed, betas.tolist())

    def _ascend(
        self, solutions: list[Solution], renewed: Booleans, betas: list[float]
    ) -> list[Solution]:
        past: Past = []
        listener = None
        for index, beta in enumerate(betas[1:], start=1):
            below, cost = solutions[index - 1], solutions[index].cost(beta)
            to_beat = cost - self._margin(abs(cost))
            if not (renewed[index - 1] or below.cost(beta) < to_beat):
                continue
            if listener and past and self._still_settles(listener, beta):
                rival = below
            else:
                weights = _predicted(past, beta) if past else below.encoder
                state = self._iterate(update(self.problem, weights, beta))
                # Words seldom merge as β rises, so a large problem looks only when in doubt.
                if not (self._single and past and self._is_settled(state)):
                    state, past = self._settle(state, past)
                rival, listener = self._solution(state), state.listener
                past = [*past[-1:], (beta, state.reply)]
            if rival.cost(beta) < to_beat:
                solutions[index], renewed[index] = rival, True
            else:
                past = []
        return solutions

    def _still_settles(self, listener: Listener, beta: float) -> bool:
        """Whether an encoder of many words serves another β too. This takes no matrix product."""
        many = len(listener.encoder) > _MANY_WORDS
        return many and self._is_settled(exchange(self.problem, listener, beta))

    def _descend(
        self,
        start: Floats,
        betas: list[float],
        searched: Booleans,
        advance: Callable[[int], object],
    ) -> tuple[list[Solution], Booleans]:
        solutions, renewed = [self.one_word] * len(betas), np.zeros(len(betas), bool)
        state, index = update(self.problem, start, betas[-1]), len(betas) - 1
        past: Past = []
        next_merge, stride = np.inf, 1
        restarts = min(-(-_RESTARTS // max(int(searched.sum()), 1)), _MOST_RESTARTS_AT_ONCE)
        while index >= 0:
            beta = betas[index]
            if past:
                state = update(self.problem, _predicted(past, beta), beta)
            easy = self._is_settled(state) and len(state.reply) > _MANY_WORDS
            state = self._iterate(state)
            if beta <= next_merge or not self._is_settled(state):
                state, past = self._settle(state, past)
                next_merge = 1 + (beta - 1) * (1 - self._merge_spacing(len(state.reply)))
            if searched[index] and (better := self._search(state, restarts)) is not state:
                state, past, renewed[index] = better, [], True
            past = [*past[-1:], (beta, state.reply)]

            # The listener does not depend on β, so whether this encoder also settles a later β
            # takes no matrix product. The gain is convex in β: it then settles all in between.
            last = index
            if easy:
                ahead = max(index - stride, 0)
                if self._still_settles(state.listener, betas[ahead]):
                    last, stride = ahead, stride + 1 + stride // 2
                else:
                    stride = max(stride // 2, 1)
            solutions[last : index + 1] = [self._solution(state)] * (index + 1 - last)
            advance(index + 1 - last)
            index = last - 1
        return solutions, renewed

    def _merge_spacing(self, words: int) -> float:
        """The share by which β − 1 may fall before the next look for merges."""
        if not self._single:
            return 0.0
        # Among many words a twin matters less, and looking for it costs more.
        return min(0.002 * words, 0.15)

    def _iterate(self, state: Exchange) -> Exchange:
        return iterate(self.problem, state, self._is_settled, _CYCLES_BETWEEN_MERGES)

    def _margin(self, scale: float) -> float:
        """The least difference in F/β that is neither unfinished iteration nor rounding."""
        return 10 * (self.tolerance * scale + float(np.finfo(self.problem.dtype).eps)) + 1e-9

    def _allowed_gain(self, state: Exchange) -> float:
        # With few words, where languages lie, updates are cheap and F is flat: ask for more.
        strictness = min(len(state.reply) / _MANY_WORDS, 1) ** 2 if self._single else 1
        scale = strictness * (self._state_entropy - state.cost)
        return float(self.tolerance * max(scale, _SMALLEST_SCALE))

    def _is_settled(self, state: Exchange) -> bool:
        if state.gain > self._allowed_gain(state):
            return False
        return not self.strict or state.growth(self.problem) <= _FASTEST_GROWTH

    def _settle(self, state: Exchange, past: Past) -> tuple[Exchange, Past]:
        """Alternate updates and merges until neither helps. ``past`` gets the same merges."""
        for _ in range(_MOST_ROUNDS + len(state.reply)):
            state = self._iterate(state)
            pairs = redundant_words(self.problem, state.listener, state.beta, self.max_words)
            if len(pairs):
                past = [(earlier, merged(encoder, pairs)) for earlier, encoder in past]
                state = update(self.problem, merged(state.reply, pairs), state.beta)
            elif self._is_settled(state):
                break
        return state, past

    def _search(self, state: Exchange, restarts: int) -> Exchange:
        """Add words for as long as that lowers F; ``state`` itself if it never does."""
        if self._single and _MANY_WORDS < len(state.reply) < self.max_words:
            return state
        margin = self._margin(abs(self._state_entropy - state.cost))

        def better(weights: Floats) -> Exchange:
            rival, _ = self._settle(update(self.problem, weights, state.beta), [])
            return rival if rival.cost < state.cost - margin else state

        # Under a binding cap F is no longer convex, and only a fresh start finds other basins.
        if not self._single and self.max_words < len(self.problem.need):
            for _ in range(restarts if len(state.reply) == self.max_words else 0):
                state = better(self._random_weights(self.max_words))
        for _ in range(_MOST_ADDITIONS):
            weights = with_new_words(self.problem, state, self._starts(), margin)
            if weights is None or (rival := better(weights)) is state:
                break
            state = rival
        return state

    def _random_weights(self, rows: int) -> Floats:
        """Weights on the meanings, from nearly even to nearly all on one."""
        sharpness = self.rng.choice([1, 4, 16], (rows, 1))
        return self.rng.random((rows, len(self.problem.need))) ** sharpness

    def _starts(self) -> Floats:
        """Single meanings, and mixtures: where meanings have zeros, a climb cannot widen."""
        need = self.problem.need
        chosen = self.rng.permutation(len(need))[: _STARTS // 2]
        singles = (chosen[:, None] == np.arange(len(need))) / need
        mixtures = self._random_weights(_STARTS - len(chosen))
        mixtures *= self.rng.random(mixtures.shape) < self.rng.random((len(mixtures), 1))
        return np.vstack([singles, mixtures])

    def _solution(self, state: Exchange) -> Solution:
        encoder = state.listener.encoder
        # The listener already holds the logarithms of H(U|W).
        uncertainty = -np.vecdot(state.listener.word_state, state.listener.log_decoder)
        accuracy = (self._state_entropy - uncertainty.sum(dtype=float)) / np.log(2)
        complexity = mutual_information(encoder * self.problem.need)
        solution = Solution(encoder, float(complexity), float(accuracy), self._is_settled(state))
        return solution if len(encoder) > 1 and solution.cost(state.beta) < 0 else self.one_word


def _predicted(past: Past, beta: float) -> Floats:
    """The next encoder, extrapolated in ln β from the last two unless the step is much longer."""
    (first_beta, first), (last_beta, last) = past[0], past[-1]
    if len(past) == 1:
        return last
    reach = float(np.log(beta / last_beta) / np.log(last_beta / first_beta))
    return last + reach * (last - first) if reach < 3 else last
