"""Color as a domain: the chips are its stimuli, and each evokes a Gaussian belief."""

import pandas as pd

from fewwords.color.palette import Palette
from fewwords.core.domain import gaussian_meanings
from fewwords.naming.stimuli import STIMULI, meanings_table


def list_chips(chips: pd.DataFrame) -> pd.DataFrame:
    """The chips' numbers."""
    return STIMULI(chips[["chip"]])


def model_perception(chips: pd.DataFrame, variance: float) -> pd.DataFrame:
    """m_c(u) ∝ exp(−‖u−c‖²/2σ²) over the chips, in CIELAB."""
    palette = Palette.of(chips)
    return meanings_table(gaussian_meanings(palette.lab, variance), palette.labels, palette.labels)
