"""The Munsell grid: rows A to J by lightness; column 0 for neutrals, 1 to 40 by hue."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats, Integers, normalized

ROWS = "ABCDEFGHIJ"
HUES = 40
HUE_FAMILIES = ["R", "YR", "Y", "GY", "G", "BG", "B", "PB", "P", "RP"]


@dataclass(frozen=True, eq=False)
class Palette:
    """The chips, in order of their numbers."""

    labels: pd.Index
    row: Integers
    column: Integers
    lab: Floats

    @classmethod
    def of(cls, chips: pd.DataFrame) -> Self:
        """The palette of the tidy table of chips."""
        return cls(
            labels=pd.Index(chips["chip"], name="chip"),
            row=np.array([ROWS.index(letter) for letter in chips["row"]]),
            column=chips["column"].to_numpy(),
            lab=chips[["L", "a", "b"]].to_numpy(),
        )

    def on_grid(self, values: Floats) -> Floats:
        """Values by chip, (M, ...), as (10, 41, ...), with NaN where the grid has no chip."""
        grid = np.full((len(ROWS), HUES + 1, *values.shape[1:]), np.nan)
        grid[self.row, self.column] = values
        return grid

    def rotation(self, steps: int) -> Integers:
        """Indices that move an encoder ``steps`` columns up the hue circle; neutrals stay."""
        source = np.where(self.column > 0, (self.column - 1 - steps) % HUES + 1, 0)
        return self.on_grid(np.arange(len(self.row), dtype=float))[self.row, source].astype(int)

    def rotations(self) -> Integers:
        """Every :meth:`rotation`, shape (39, M)."""
        return np.array([self.rotation(steps) for steps in range(1, HUES)])

    def centroids(self, encoder: Floats, need: Floats) -> Floats:
        """Each word's mean CIELAB under p(m|w), shape (words, 3)."""
        return normalized(encoder.T * need) @ self.lab
