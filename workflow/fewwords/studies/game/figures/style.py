"""What the game's figures share."""

from itertools import cycle
from typing import Any

import pandas as pd

from fewwords.plotting import BLUE, GREEN, ORANGE, PURPLE, SKY, VERMILION
from fewwords.studies.game.channels import temperature

NEED_TITLES = {"uniform": "uniform need", "li": "LI need"}


def channel_styles(runs: pd.DataFrame) -> dict[str, dict[str, Any]]:
    """A color and a marker for each channel, from the most discrete to the least."""
    channels = sorted(set(runs["channel"]), key=temperature)
    looks = zip(cycle([BLUE, GREEN, ORANGE, VERMILION, PURPLE, SKY]), cycle("os^vDPX"))
    return {
        channel: {"color": color, "marker": marker}
        for channel, (color, marker) in zip(channels, looks, strict=False)
    }


def quartiles(table: pd.DataFrame, by: str, column: str) -> tuple[pd.Series, ...]:
    """The lower quartile, median and upper quartile of ``column``, for each value of ``by``."""
    return tuple(table.groupby(by)[column].quantile(level) for level in (0.25, 0.5, 0.75))
