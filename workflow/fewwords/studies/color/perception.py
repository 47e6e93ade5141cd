"""Color as a domain: the chips are its stimuli, and each evokes a Gaussian belief."""

import pandas as pd

from fewwords.color.models import ChipModel
from fewwords.naming.columns import STIMULI, meanings_table


def list_chips(chips: pd.DataFrame) -> pd.DataFrame:
    """The chips' numbers."""
    return STIMULI(chips[["chip"]])


def model_perception(chips: pd.DataFrame, variance: float) -> pd.DataFrame:
    """The belief that each chip evokes."""
    return meanings_table(ChipModel.of(chips, variance))
