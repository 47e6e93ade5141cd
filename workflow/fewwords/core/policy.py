"""How hard the solver works. All its tolerances are here. Information is in nats."""

from dataclasses import dataclass
from math import ceil, log
from typing import NamedTuple, Self

import numpy as np

from fewwords.core.arrays import Floats
from fewwords.core.domain import Domain

NATS_PER_BIT = log(2)


class Limits(NamedTuple):
    """What the compiled loops need of a :class:`Policy`, worked out for its problem."""

    gains: Floats  # for each number of words
    least_gain: float
    growth: float
    rounding: float
    flat: float = 0.0
    twins: float = 0.0
    max_words: int = 0
    updates: int = 0
    rounds: int = 0


@dataclass(frozen=True)
class Policy:
    """The tolerances for one problem. The dearer its updates are, the looser they get."""

    meanings: int
    states: int
    information: float
    """I(M;U). Tolerances are shares of it, so that nearly identical meanings are no harder."""
    highest_beta: float
    max_words: int
    strict: bool = False
    given_gain: float | None = None
    given_searches: int | None = None

    dear: float = 4e6
    """The multiplications in an update from which tolerances are at their loosest."""
    tightest_gain: float = 1e-9
    loosest_gain: float = 3e-6
    loosest_strict_gain: float = 1e-6
    """An encoder is settled when an update lowers F/β by less than such a share of |F/β|."""
    least_scale: float = 4e-4
    least_gain: float = 2e-10
    """Near F = 0, |F/β| counts as at least the first share of I(M;U), and a gain as the second."""
    flat: float = 0.02
    """Within this of β = 1, where sharp meanings gain their words, an update covers only about
    β − 1 of the way that is left. There the gain that settles an encoder shrinks with β − 1."""
    growth: float = 4e-4
    """If strict or cheap, no word's use may still grow by more than β times this share."""
    twins: float = 1e-7
    """Two words are merged if that raises F/β by less than this share of I(M;U) for each use."""
    updates: int = 24
    rounds: int = 800
    """The updates between two looks for merges, and the looks after which a β is given up."""

    margin: float = 10
    """An encoder replaces another if it is better by this many times the gain that settles it."""
    fewest_searches: int = 8
    most_searches: int = 20
    """About how many times a frontier is searched for missing words, apart from its jumps."""
    single_starts: int = 24
    mixed_starts: int = 4
    most_starts: int = 160
    """A search climbs from single meanings, random mixtures of them, and unions of words."""
    least_height: float = 3e-5
    """A climb has found a word if its ln c(r)/β is above this share of I(M;U)."""
    patience: float = 8.0
    """A climb is given up if so many more steps like its last would not find a word."""
    thoroughness: int = 4
    """At a wide step, a search has this many times the mixtures and the patience."""
    additions: int = 8
    """How many times in a row one search may add words."""
    capped_searches: int = 80
    restarts: int = 800
    most_restarts: int = 40
    """A cheap problem under a cap on words gets more searches, and fresh starts: in all, and at
    one β."""

    widest_step: float = 0.02
    """Neighboring optima are too far apart if their accuracies differ by this share of I(M;U)."""
    narrowest_step: float = 1e-7
    """Such a step is a real jump if the two β differ by less than this share."""

    @classmethod
    def of(
        cls,
        domain: Domain,
        highest_beta: float,
        max_words: int,
        strict: bool = False,
        gain: float | None = None,
        searches: int | None = None,
    ) -> Self:
        """The policy for a domain. A given ``gain`` or number of ``searches`` overrides its own."""
        count, states = domain.meanings.shape
        information = max(domain.information * NATS_PER_BIT, 1e-8)
        return cls(count, states, information, highest_beta, max_words, strict, gain, searches)

    def work(self, words: int) -> float:
        """The cost of an update with so many words, as a share of a dear one."""
        # A logarithm or an exponential costs about as much as 50 multiplications.
        return words * self.meanings * (self.states + 50) / self.dear

    @property
    def rough(self) -> bool:
        """Whether single precision is worth having, and β too low to magnify its rounding."""
        safe = self.highest_beta < 2e4 * self.information and self.given_gain is None
        return safe and self.work(self.max_words) > 0.25

    @property
    def doubt(self) -> float:
        """The weight of the prior in every belief. Terms smaller than this are skipped."""
        return 1e-8 if self.rough else 1e-12

    @property
    def searches(self) -> float:
        """About how many times to search for missing words."""
        if self.given_searches is not None:
            return self.given_searches
        if self._can_restart:
            return self.capped_searches
        affordable = self.most_searches / (4 * self.work(self.max_words)) ** 0.5
        return min(max(affordable, self.fewest_searches), self.most_searches)

    @property
    def partitions(self) -> int:
        """Under a cap on words, annealing starts from the best of this many partitions."""
        return int(min(max(64 / self.work(self.max_words), 4), 200))

    @property
    def swaps(self) -> int:
        """Under a cap on words, a search offers up to this many new words one at a time."""
        return int(min(40 / self.work(self.max_words), 8))

    def restarts_at_each(self, betas: int) -> int:
        """The fresh starts in one search of a frontier with so many β. Dear problems get none."""
        restarts = min(self.restarts / max(min(self.searches, betas), 1), self.most_restarts)
        return ceil(restarts) if self._can_restart else 0

    @property
    def _can_restart(self) -> bool:
        return self.max_words < self.meanings and self.work(self.max_words) < 0.1

    def limits(self) -> Limits:
        """The numbers for the compiled loops."""
        loosest = self.loosest_strict_gain if self.strict else self.loosest_gain
        gains = loosest * (self.work(1) * np.arange(self.max_words + 1)) ** 2
        gains = gains.clip(self.given_gain or self.tightest_gain, self.given_gain or loosest)
        least = max(gains.item(-1) * self.least_scale, min(self.least_gain, gains.item(-1)))
        slack = 1 if self.strict else max(gains.item(-1) / (10 * self.tightest_gain), 1)
        return Limits(
            gains,
            least_gain=least * self.information,
            flat=self.flat,
            growth=self.growth * slack,
            rounding=3e-7 if self.rough else 2e-14,
            twins=self.twins * self.information + 1e-14,
            max_words=self.max_words,
            updates=self.updates,
            rounds=self.rounds,
        )
