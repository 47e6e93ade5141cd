"""The Munsell grid: rows A to J by lightness; column 0 for neutrals, 1 to 40 by hue."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats, Integers, normalized

ROWS = "ABCDEFGHIJ"
HUES = 40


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


def srgb(lab: Floats) -> Floats:
    """Screen colors for CIELAB (..., 3), mapping white to white and clipping to the gamut."""
    lightness = (lab[..., 0] + 16) / 116
    cubic = np.stack([lightness + lab[..., 1] / 500, lightness, lightness - lab[..., 2] / 200], -1)
    xyz = np.where(cubic > 6 / 29, cubic**3, 3 * (6 / 29) ** 2 * (cubic - 4 / 29))
    xyz_to_rgb = np.array(
        [[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.2040, 1.0570]]
    )
    linear = np.clip((xyz * [0.95047, 1, 1.08883]) @ xyz_to_rgb.T, 0, 1)
    return np.where(linear > 0.0031308, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear)
