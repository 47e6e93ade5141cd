"""How much a language's scores depend on which speakers were asked."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats, normalized
from fewwords.core.fitting import fit_stack
from fewwords.core.frontier import Frontier
from fewwords.core.limits import check_counts, check_size
from fewwords.errors import InputError
from fewwords.naming.language import Language, weights_of

if TYPE_CHECKING:
    from scipy.sparse import csr_array

RESAMPLED = ("epsilon", "beta", "gnid", "complexity", "accuracy")
# A shifted interval could otherwise reach below what its measure can be. gNID can be negative.
_LEAST = {"epsilon": 0, "beta": 1, "gnid": -np.inf, "complexity": 0, "accuracy": 0}
ENDS = ("low", "high", "bias")
MAX_RESAMPLES = 100_000
# Everyone's weight in any pool, which matters only for a stimulus that no one in it named.
TRACE = 1e-9
_CELLS_AT_ONCE = 500_000


def seeded(seed: int, language: Language) -> np.random.Generator:
    """A generator for one language, so that adding another leaves its draws alone."""
    return np.random.default_rng([seed, *str(language.seed_name or language.id).encode()])


@dataclass(frozen=True, eq=False)
class Speakers:
    """Each speaker's responses in one vocabulary. They are sparse, since few give all names."""

    names: pd.Index
    counts: "csr_array"
    """(terms × M, speakers)."""
    stimuli: int

    @classmethod
    def of(cls, responses: pd.DataFrame, labels: pd.Index) -> Self:
        """The speakers of these responses, all of which name one of ``labels``."""
        from scipy.sparse import csr_array

        speaker, names = pd.factorize(responses["speaker"])
        term, terms = pd.factorize(responses["term"])
        cell = term * len(labels) + labels.get_indexer(pd.Index(responses[labels.name]))
        shape = len(terms) * len(labels), len(names)
        return cls(names, csr_array((weights_of(responses), (cell, speaker)), shape), len(labels))

    @property
    def named(self) -> np.ndarray:
        """The distinct (speaker, stimulus) pairs that have a response, shape (pairs, 2)."""
        cell, speaker = self.counts.nonzero()
        pairs = np.unique(speaker.astype(np.int64) * self.stimuli + cell % self.stimuli)
        return np.column_stack(np.divmod(pairs, self.stimuli))

    def batches(self, pools: int) -> Iterator[int]:
        """Sizes that add up to ``pools``, each small enough to be pooled and fitted at once."""
        terms = self.counts.shape[0] // self.stimuli
        step = max(_CELLS_AT_ONCE // max(*self.counts.shape, terms**2), 1)
        return (min(step, pools - start) for start in range(0, pools, step))

    def pooled(self, weights: Floats) -> Floats:
        """The encoder, (pools, M, terms), of each weighting, (pools, speakers), of the speakers."""
        by_term = np.ascontiguousarray((self.counts @ weights.T).T)
        return normalized(by_term.reshape(len(weights), -1, self.stimuli), axis=1).mT

    def drawn(self, pools: int, rng: np.random.Generator) -> Floats:
        """The encoders of ``pools`` samples of as many speakers, drawn with replacement."""
        speakers = len(self.names)
        evenly = np.full(speakers, 1 / speakers)
        return self.pooled(rng.multinomial(speakers, evenly, pools) + TRACE)

    @property
    def can_vary(self) -> bool:
        """Whether every speaker is named, and most stimuli have two.

        A lone response would pass for certainty, and the unnamed for a single speaker.
        """
        if "" in self.names:
            return False
        return bool((np.bincount(self.named[:, 1], minlength=self.stimuli) > 1).mean() > 0.5)


@dataclass(frozen=True)
class Resampling:
    """How many resamples an interval rests on, and what share of them it covers."""

    resamples: int
    confidence: float

    def __post_init__(self) -> None:
        check_counts(2, resamples=self.resamples)
        check_size("the number of resamples", self.resamples, MAX_RESAMPLES, "use fewer")
        if not 0 < self.confidence < 1:
            raise InputError(f"confidence must lie between 0 and 1, not {self.confidence}")

    @property
    def paragraph(self) -> str:
        """For a paper's methods."""
        return (
            f"The {100 * self.confidence:g}% intervals are percentiles over {self.resamples:,} "
            "resamples of a language's speakers, shifted so that the resamples' median falls on "
            "the estimate. They hold the need and the frontier fixed."
        )

    def intervals(
        self, speakers: Speakers, frontier: Frontier, rng: np.random.Generator
    ) -> dict[str, float]:
        """``epsilon_low``, ``epsilon_high``, ``epsilon_bias`` and so on; NaN if nothing can vary.

        A resample repeats speakers, so it is a smaller sample and its information is biased upward.
        The percentiles are shifted by that bias, the resamples' median less the estimate, or they
        would often miss the estimate itself.
        """
        found = {f"{measure}_{end}": np.nan for measure in RESAMPLED for end in ENDS}
        if not speakers.can_vary:
            return found
        everyone = speakers.pooled(np.ones((1, len(speakers.names))))
        estimates = fit_stack(frontier, everyone, RESAMPLED)
        fits = [
            fit_stack(frontier, speakers.drawn(pools, rng), RESAMPLED)
            for pools in speakers.batches(self.resamples)
        ]
        levels = [(1 - self.confidence) / 2, 0.5, (1 + self.confidence) / 2]
        for measure, [estimate] in estimates.items():
            values = np.hstack([fit[measure] for fit in fits])
            # Resamples without a gNID could fill a whole tail.
            if np.isnan(estimate) or np.isnan(values).mean() > levels[0]:
                continue
            low, median, high = np.nanquantile(values, levels)
            bias = median - estimate
            lowest = max(low - bias, min(_LEAST[measure], estimate))
            ends = zip(ENDS, (lowest, high - bias, bias), strict=True)
            found |= {f"{measure}_{end}": float(value) for end, value in ends}
        return found
