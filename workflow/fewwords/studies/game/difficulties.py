"""The difficulties of the sweep, checked before any network is trained."""

import pandas as pd

from fewwords.color.palette import Palette
from fewwords.game.task import Task
from fewwords.studies.game.runs import RUN
from fewwords.tables import Table

DIFFICULTIES = Table(
    "One difficulty of the game.",
    percentile=RUN["percentile"],
    min_distance="the least distance from a target to its distractor [CIELAB units]",
    fewest_distractors="the number of distractors of the chip that has fewest",
)


def list_difficulties(chips: pd.DataFrame, percentiles: list[int]) -> pd.DataFrame:
    """What each percentile asks of the players. Refuses one that cannot be played."""
    tasks = [Task.at(Palette.of(chips).lab, percentile) for percentile in percentiles]
    return DIFFICULTIES(
        {
            "percentile": percentiles,
            "min_distance": [task.min_distance for task in tasks],
            "fewest_distractors": [task.allowed.sum(axis=1).min() for task in tasks],
        }
    )
