"""The nine meanings: how often each is needed, and which are confused with which."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import curve_fit

from fewwords.core.arrays import Floats, normalized
from fewwords.core.domain import Domain, softmax_meanings
from fewwords.errors import InputError
from fewwords.studies.demonstratives.paradigm import DISTANCES, ORIENTATIONS


@dataclass(frozen=True, eq=False)
class Model:
    """Frequencies (distance, orientation), where goal and source lie with place at 0, and μ."""

    frequencies: Floats
    goal: float
    source: float
    decay: float

    @property
    def positions(self) -> Floats:
        """Place, goal and source on their line."""
        return np.array([0, self.goal, self.source], float)

    @property
    def domain(self) -> Domain:
        """p(m) ∝ the frequencies, and p(u|m) ∝ μ^(|d − d′| + |x − x′|)."""
        distance, position = np.repeat(np.arange(3), 3), np.tile(self.positions, 3)
        cost = np.abs(distance - distance[:, None]) + np.abs(position - position[:, None])
        need = normalized(self.frequencies.ravel())
        return Domain(need, softmax_meanings(cost * np.log(self.decay)))


def count_matrix(counts: pd.DataFrame) -> Floats:
    """The tidy counts as (distance, orientation)."""
    table = counts.pivot(index="distance", columns="orientation", values="count")
    return table.loc[list(DISTANCES), list(ORIENTATIONS)].to_numpy(float)


def smoothed(counts: Floats) -> Floats:
    """Each orientation's least-squares fit of a·exp(−b·d) to its counts at d = 0, 1, 2."""

    def falling(distance: Floats, scale: float, rate: float) -> Floats:
        return scale * np.exp(-rate * distance)

    def fitted(column: Floats) -> Floats:
        distance, top = np.arange(3.0), column.max()
        try:
            fit = curve_fit(falling, distance, column / top, ftol=1e-14, xtol=1e-14, method="trf")
        except RuntimeError:
            raise InputError(f"no exponential fits the counts {column.tolist()}") from None
        return top * falling(distance, *fit[0])

    return np.column_stack([fitted(column) for column in counts.T])


def betas_of(trace: dict[str, Any]) -> Floats:
    """The rising β of a ``trace`` setting."""
    return np.geomspace(1, trace["highest_beta"], trace["steps"])
