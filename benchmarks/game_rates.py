"""The pilot that chose each channel's learning rate at the paper's size.

    python benchmarks/game_rates.py results/color/tidy/chips.parquet [CHANNEL ...]

The rule sees only success. A channel gets the rate with the highest mean success at the end of two
runs at percentile 50 that the study itself does not use. A tie goes to the lower rate. While the
best rate is the lowest or the highest that was tried, the next one beyond it is tried too.

The runs are as long as the study's, because a high rate that leads early often collapses later.
"""

import sys
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from statistics import mean

import pandas as pd

from fewwords.color.palette import Palette
from fewwords.game.players import Design, Players
from fewwords.game.task import Task
from fewwords.pipeline import settings

GAME = settings.load(Path(__file__).parents[1] / "config/game_paper.yaml")["game"]
PAPER = GAME["defaults"] | GAME["settings"]["paper"]
DESIGN = Design(**{field.name: PAPER[field.name] for field in fields(Design)})
RATES = [1e-6, 3e-6, 1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 3e-3, 1e-2]
FIRST_TRIED = RATES[3:6]
RUNS = (1000, 1001)


def best_rate(task: Task, channel: str) -> float:
    """The rate that the rule chooses. Prints each run's success."""

    @cache
    def success(rate: float) -> float:
        design = replace(DESIGN, learning_rate=rate)
        successes = []
        for run in RUNS:
            players = Players(task, channel, design, seed=0, run=run)
            players.train(PAPER["steps"])
            successes.append(players.evaluate()[0])
        print(channel, rate, *(f"{one:.4f}" for one in successes), flush=True)
        return mean(successes)

    tried = set(FIRST_TRIED)
    while True:
        best = max(sorted(tried), key=success)
        place = RATES.index(best)
        neighbors = set(RATES[max(place - 1, 0) : place + 2])
        if neighbors <= tried:
            return best
        tried |= neighbors


if __name__ == "__main__":
    game = Task.at(Palette.of(pd.read_parquet(sys.argv[1])).lab, percentile=50)
    for name in sys.argv[2:] or PAPER["channels"]:
        print(name, "gets", best_rate(game, name), flush=True)
