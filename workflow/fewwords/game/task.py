"""The discrimination task: which chips may be told apart, and how often the players manage it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from fewwords.core.arrays import Booleans, Floats, Integers, checked_numbers
from fewwords.errors import InputError


@dataclass(frozen=True, eq=False)
class Task:
    """The game at one difficulty. Lower percentiles allow nearer distractors, so are harder."""

    lab: Floats
    """The chips in CIELAB, (chips, 3)."""
    percentile: int
    min_distance: float
    allowed: Booleans
    """Whether a chip may be a target's distractor, (targets, chips)."""

    @classmethod
    def at(cls, coordinates: ArrayLike, percentile: int) -> Self:
        """Distractors lie no nearer than this percentile of all distances, zeros included.

        >>> Task.at([[0, 0, 0], [1, 0, 0], [3, 0, 0]], 60).allowed.sum(axis=1).tolist()
        [1, 1, 2]
        """
        lab = checked_numbers(coordinates, "coordinates", ndim=2)
        if len(lab) < 2 or lab.shape[1] != 3:
            raise InputError(f"game: coordinates must be (2 or more chips, 3), not {lab.shape}")
        if percentile not in range(101):
            raise InputError(f"game: a percentile is a whole number up to 100, not {percentile}")
        distance = np.linalg.norm(lab[:, None] - lab, axis=-1)
        min_distance = float(np.percentile(distance, percentile))
        allowed = (distance >= min_distance) & ~np.eye(len(lab), dtype=bool)
        if len(alone := np.flatnonzero(~allowed.any(axis=1))):
            reach = distance.max(axis=1).min()
            easiest = np.flatnonzero(np.percentile(distance, range(101)) <= reach)[-1]
            raise InputError(
                f"game: percentile {percentile} leaves {len(alone)} of {len(lab)} chips with no "
                f"distractor {min_distance:.1f} CIELAB units away (the first is chip "
                f"{alone[0] + 1}); the highest percentile that can be played is {easiest}"
            )
        return cls(lab, int(percentile), min_distance, allowed)

    def success(self, spoken: Integers, scores: Floats) -> float:
        """The exact chance of winning a round. A tie loses.

        ``spoken`` is each chip's word, and ``scores`` the listener's, (words, chips).
        """
        heard = scores[spoken]
        won = (heard < heard.diagonal()[:, None]) & self.allowed
        return float((won.sum(axis=1) / self.allowed.sum(axis=1)).mean())
