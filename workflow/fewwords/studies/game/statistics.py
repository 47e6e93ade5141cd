"""Effect sizes with 95% intervals. Each is NaN where there are too few systems to tell."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import stats

from fewwords.core.arrays import Floats

FEWEST = 5
BAND = 0.2  # bits of complexity within which systems count as matched


class Effect(NamedTuple):
    """An estimate, its interval, and the number of runs behind it."""

    runs: int
    estimate: float = np.nan
    low: float = np.nan
    high: float = np.nan


def share(outcomes: Floats) -> Effect:
    """The share of true outcomes, with Wilson's interval."""
    test = stats.binomtest(int(outcomes.sum()), len(outcomes))
    return Effect(len(outcomes), test.statistic, *test.proportion_ci(method="wilson"))


class Bootstrap(NamedTuple):
    """Percentile intervals. Each starts from the seed, so none depends on what else is measured."""

    resamples: int
    seed: int

    def effect(self, statistic: Callable[..., Floats], *samples: Floats) -> Effect:
        """``statistic`` takes each sample with a leading axis of resamples."""
        if min(map(len, samples)) < FEWEST:
            return Effect(len(samples[0]))
        random = np.random.default_rng(self.seed)
        drawn = [random.choice(one, (self.resamples, len(one))) for one in samples]
        # A resample may have no variance, or no matched pair.
        with np.errstate(invalid="ignore"):
            estimate, spread = statistic(*(one[None] for one in samples))[0], statistic(*drawn)
        if np.isnan(estimate):
            return Effect(len(samples[0]))
        return Effect(len(samples[0]), float(estimate), *np.nanpercentile(spread, [2.5, 97.5]))

    def median(self, values: Floats) -> Effect:
        """The median."""
        return self.effect(lambda drawn: np.median(drawn, axis=1), values)

    def median_excess(self, own: Floats, other: Floats) -> Effect:
        """One median less another."""
        return self.effect(lambda a, b: np.median(a, axis=1) - np.median(b, axis=1), own, other)

    def rank_correlation(self, pairs: Floats) -> Effect:
        """Spearman's ρ of the two columns."""

        def spearman(drawn: Floats) -> Floats:
            x, y = np.moveaxis(stats.rankdata(drawn, axis=1) - (len(pairs) + 1) / 2, -1, 0)
            return np.vecdot(x, y) / np.sqrt(np.vecdot(x, x) * np.vecdot(y, y))

        return self.effect(spearman, pairs)

    def matched_excess(self, own: Floats, other: Floats) -> Effect:
        """The excess in a value among systems alike in complexity. Rows are (complexity, value).

        Means are compared within each band of complexity that both samples reach, and weighted as
        a regression with an intercept for each band would weight them.
        """
        bands = np.intersect1d(own[:, 0] // BAND, other[:, 0] // BAND)

        def by_band(drawn: Floats) -> tuple[Floats, Floats]:
            member = (drawn[..., :1] // BAND) == bands
            count = member.sum(axis=1)
            return count, (member * drawn[..., 1:]).sum(axis=1) / np.maximum(count, 1)

        def excess(first: Floats, second: Floats) -> Floats:
            (n, mean), (m, other_mean) = by_band(first), by_band(second)
            weight = n * m / np.maximum(n + m, 1)
            return np.vecdot(weight, mean - other_mean) / weight.sum(axis=1)

        return self.effect(
            excess, *(one[np.isin(one[:, 0] // BAND, bands)] for one in (own, other))
        )
