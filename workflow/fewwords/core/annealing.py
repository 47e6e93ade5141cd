"""Finding the best encoder at every β of a frontier.

The encoders that one can reach from another by small changes of β form a branch. The annealer
follows a branch down from the highest β. Branches cross, so it also searches for better encoders,
and whenever it finds one, it follows that one's branch for as long as it is the best.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from fewwords.core.arrays import Floats
from fewwords.core.branches import NO_LIMIT, follow
from fewwords.core.domain import Domain
from fewwords.core.new_words import Scout, random_weights
from fewwords.core.policy import Policy
from fewwords.core.update import prepared

_UP, _DOWN = 1, -1
# In nats. An encoder whose F/β is not this far below 0 is no better than one word.
_ROUNDING = 1e-13


class Solution(NamedTuple):
    """An encoder, word first, with its place on the plane in nats."""

    encoder: Floats
    complexity: float
    accuracy: float
    settled: bool

    def cost(self, beta: float) -> float:
        """F/β."""
        return self.complexity / beta - self.accuracy


class Annealer:
    """Keeps the best solution so far at each of the rising ``betas``."""

    def __init__(self, domain: Domain, betas: Floats, policy: Policy, seed: int) -> None:
        self._problem = prepared(
            domain.need, domain.meanings, policy.doubt, policy.rough, sort=True
        )
        self._policy, self._limits = policy, policy.limits()
        self._rng = np.random.default_rng(seed)
        self._stored_as: type[np.floating[Any]] = np.float32 if policy.rough else np.float64
        self._one_word = Solution(np.ones((1, len(domain.need))), 0.0, 0.0, True)
        self._scout = Scout(self._problem, policy, self._rng)
        # At β ≤ 1, F ≥ (1 − β) I(M;W) ≥ 0, so one word is exactly optimal.
        self._lowest = int((betas <= 1).sum())
        self._searched: set[float] = set()
        self.betas: list[float] = betas.tolist()
        self.solutions = [self._one_word] * len(betas)

    def descend(self, start: Floats, advance: Callable[[int], object]) -> None:
        """Solve every β, from the encoder ``start`` at the highest; count them with ``advance``."""
        falling = np.array(self.betas[self._lowest :][::-1])
        ceilings, index = np.full(len(falling), NO_LIMIT), len(self.betas)
        # Words that stand together are multiplied together, so alike ones skip the most terms.
        weights = start[start[:, self._problem.meanings.order].argmax(axis=1).argsort()]
        while index > self._lowest:
            run = self._follow(weights, falling[len(self.betas) - index :], ceilings)
            index -= len(run)
            self.solutions[index : index + len(run)] = run[::-1]
            weights = run[-1].encoder
            advance(len(run))

    def improve(self) -> None:
        """Search for better branches at intervals, from the highest β down.

        Between two optima, a branch that is missed can be better by at most a quarter of the
        difference in complexity times that in 1/β. A search is due when that has grown too large,
        and where the last two words become one, which may have been too soon.
        """
        betas, solutions = self.betas, self.solutions
        room = 4 * self._policy.information / max(self._policy.searches, 1) ** 2
        searched, top = len(betas) - 1, len(betas) - 1
        for index in range(top, self._lowest - 1, -1):
            # A branch lasts beyond where it is the best, and then falls to the one that is.
            self._spread_if_better(index, _UP)
            fall = solutions[searched].complexity - solutions[index].complexity
            due = abs(fall * (1 / betas[index] - 1 / betas[searched])) > room
            if due or solutions[index] is self._one_word or index in (top, self._lowest):
                self._search(index)
                searched = index
            # Where one word is best, it is best at every lower β.
            if solutions[index] is self._one_word:
                solutions[:index] = [self._one_word] * index
                break

    def close_gaps(self, refine: bool) -> None:
        """Look into each wide step in accuracy: within it if ``refine``, or else at its ends."""
        self._level()
        while True:
            index = max(self._lowest - 1, 0)
            while (index := self._next_gap(index, refine)) >= 0:
                spread = self._split(index) if refine else self._search_ends(index)
                index = max(self._lowest - 1, 0) if spread else index
            if not self._level():
                return

    def _next_gap(self, start: int, refine: bool) -> int:
        """The first wide step from ``start`` on that is neither a real jump nor searched, or −1."""
        betas, solutions, policy = self.betas, self.solutions, self._policy
        widest = policy.widest_step * policy.information
        for index in range(start, len(betas) - 1):
            if solutions[index + 1].accuracy - solutions[index].accuracy > widest:
                low, high = betas[index : index + 2]
                if refine and high - max(low, 1) > policy.narrowest_step * high:
                    return index
                if not refine and {high, low if low > 1 else high} - self._searched:
                    return index
        return -1

    def _split(self, index: int) -> bool:
        """Add a β above ``index``. Returns whether what was found there spread to other β."""
        low, high = self.betas[index : index + 2]
        below, above = self.solutions[index : index + 2]
        rise, run = above.accuracy - below.accuracy, above.complexity - below.complexity
        # Where the two sides are equally good, anything between them stands out the most. Keeping
        # off the ends makes a real jump narrow quickly; where rounding misleads, halve instead.
        low, beta = max(low, 1), run / rise
        edge = (high - low) / 32
        plausible = low - edge < beta < high + edge
        beta = min(max(beta, low + edge), high - edge) if plausible else (low + high) / 2

        starts = [above.encoder, below.encoder]
        if above.encoder.shape == below.encoder.shape:
            starts.insert(0, below.encoder + (beta - low) / (high - low) * (starts[0] - starts[1]))

        index, improved = index + 1, False
        self.betas.insert(index, beta)
        self.solutions.insert(index, found := self._solve(starts[0], beta))
        # On a smooth stretch it lands near the middle. Otherwise branches may meet here.
        if not 0.25 < (found.accuracy - below.accuracy) / rise < 0.75:
            for start in starts[1:]:
                self._offer(index, start)
            if run * (1 / low - 1 / high) / 4 > self._policy.margin * self._margin(index):
                improved = self._search(index, at_gap=True)
        return improved | self._spread_if_better(index, _DOWN) | self._spread_if_better(index, _UP)

    def _search_ends(self, index: int) -> bool:
        """Search at ``index`` and above it. Returns whether either found anything."""
        improved = False
        for end in range(max(index, self._lowest), index + 2):
            if self.betas[end] not in self._searched:
                improved |= self._search(end, at_gap=True)
            self._searched.add(self.betas[end])
        return improved

    def _level(self) -> bool:
        """Give each β its neighbor's solution if that is at all better; tell whether any was.

        Once none is, complexity and accuracy cannot fall as β rises.
        """
        betas, solutions, changed = self.betas, self.solutions, False
        rising = range(self._lowest, len(betas))
        for indices, side in ((rising[self._lowest == 0 :], _DOWN), (rising[-2::-1], _UP)):
            for index in indices:
                rival, own, beta = solutions[index + side], solutions[index], betas[index]
                if rival is not own and rival.cost(beta) < own.cost(beta):
                    solutions[index], changed = rival, True
        return changed

    def _search(self, index: int, at_gap: bool = False) -> bool:
        """Add words at one β for as long as that lowers F, and spread the result if it did."""
        policy, need, first = self._policy, self._problem.need, self.solutions[index]
        words = len(first.encoder)
        # With so many words, annealing from the identity has lost too little to be worth the cost.
        plenty = policy.work(words) > 1 and words < policy.max_words
        if not policy.searches or (plenty and not at_gap):
            return False
        # Under a binding cap F is no longer convex, and only a fresh start finds other basins.
        if capped := words == policy.max_words < len(need):
            for _ in range(policy.restarts_at_each(len(self.betas))):
                self._offer(index, random_weights(words, need, self._rng))
        for _ in range(policy.additions):
            encoder, beta = self.solutions[index].encoder, self.betas[index]
            around = self.solutions[max(index - 1, 0) : index + 2 : 2] if at_gap else []
            sides = [side.encoder for side in around]
            new = self._scout.new_words(encoder, beta, self._margin(index), sides)
            # Under the cap a new word has to oust an old one, and does so best alone. Otherwise,
            # new words that took too much at once may still lower F if they start small.
            trials = [new, *new[: policy.swaps, None]] if capped else [new, new / 16]
            offers = (self._offer(index, np.vstack([encoder, added])) for added in trials)
            if not len(new) or not any(offers):
                break
        if self.solutions[index] is first:
            return False
        self._spread(index, _DOWN)
        self._spread(index, _UP)
        return True

    def _offer(self, index: int, weights: Floats) -> bool:
        """Settle ``weights`` at one β, and keep the result if it is better; tell whether it was."""
        rival = self._solve(weights, self.betas[index])
        if better := rival.cost(self.betas[index]) < self._ceiling(index):
            self.solutions[index] = rival
        return better

    def _spread_if_better(self, index: int, side: int) -> bool:
        """:meth:`_spread` a solution that, even as it is, beats its neighbor on that side."""
        near, solutions = index + side, self.solutions
        if not self._lowest <= near < len(solutions) or solutions[near] is solutions[index]:
            return False
        cost = solutions[index].cost(beta := self.betas[near])
        better = cost < solutions[near].cost(beta) and cost < self._ceiling(near)
        return better and self._spread(index, side)

    def _spread(self, index: int, side: int) -> bool:
        """Follow a solution's branch to one side while it is the best; tell whether it ever was."""
        end = len(self.betas) if side == _UP else self._lowest - 1
        start, reach = index, 4
        while ahead := range(index + side, end, side)[:reach]:
            betas = np.array([self.betas[one] for one in ahead])
            ceilings = np.array([self._ceiling(one) for one in ahead])
            if not (run := self._follow(self.solutions[index].encoder, betas, ceilings)):
                break
            for index, solution in zip(ahead, run, strict=False):
                self.solutions[index] = solution
            reach *= 4
        return index != start

    def _margin(self, index: int) -> float:
        """The least difference in F/β that is neither unfinished iteration nor rounding."""
        limits = self._limits
        gain = -self.solutions[index].cost(self.betas[index]) * limits.gains.item(-1)
        return self._policy.margin * max(gain, limits.least_gain, self._policy.doubt / 10)

    def _ceiling(self, index: int) -> float:
        """The F/β that a rival at this β has to be under."""
        return self.solutions[index].cost(self.betas[index]) - self._margin(index)

    def _solve(self, weights: Floats, beta: float) -> Solution:
        return self._follow(weights, np.array([beta]), np.array([NO_LIMIT]))[0]

    def _follow(self, weights: Floats, betas: Floats, ceilings: Floats) -> list[Solution]:
        """A solution for each of the first few ``betas``, as :func:`follow` finds them."""
        start = np.ascontiguousarray(weights, float)
        run: list[Solution] = []
        found = follow(self._problem, start, betas, ceilings, self._limits)
        for encoder, complexity, accuracy, settled, served in found:
            solution = self._one_word
            if len(encoder) > 1 and complexity / betas.item(len(run)) - accuracy < -_ROUNDING:
                stored = encoder.astype(self._stored_as, copy=False)
                solution = Solution(stored, complexity, accuracy, settled)
            run += [solution] * served
        return run
