"""Training one job's share of the sweep."""

from typing import Any

import numpy as np
import pandas as pd

from fewwords.color.palette import Palette
from fewwords.core.information import mutual_information
from fewwords.game.players import Design, Players
from fewwords.game.task import Task
from fewwords.naming.entries import entries_of
from fewwords.progress import progress_bar
from fewwords.studies.game.runs import ENCODERS, RUN
from fewwords.tables import Table

PLAY = {
    "success": "the chance of winning a round when the speaker says its likeliest word",
    "words": "the number of words that are some chip's likeliest",
    "stopped": "whether the stopping rule has ended the run",
}
LEARNING = Table(
    "One run, part of the way through its training.",
    **RUN,
    step="the number of batches learned from",
    loss="the listener's mean cross-entropy in training since the row before [bits]",
    **PLAY,
    complexity="I(M;W) under the uniform need [bits]",
)


def checkpoints(steps: int) -> list[int]:
    """The steps after which a run is measured. Most learning happens early.

    >>> checkpoints(2500)
    [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 2500]
    """
    early = [first * 10**power for power in range(3) for first in (1, 2, 5)]
    return [step for step in (*early, *range(1000, steps, 1000)) if step < steps] + [steps]


def train_runs(
    chips: pd.DataFrame,
    setting: str,
    channel: str,
    runs: list[tuple[int, int]],
    steps: int,
    design: dict[str, Any],
    seed: int,
    difficulties: pd.DataFrame | None = None,
) -> dict[str, pd.DataFrame]:
    """Train a pair of networks for each (percentile, seed) of ``runs``.

    ``difficulties`` only makes the workflow check every percentile before it starts this job.
    """
    palette = Palette.of(chips)
    tasks = {percentile: Task.at(palette.lab, percentile) for percentile in dict(runs)}
    learning, encoders = [], []
    with progress_bar(f"{setting}, {channel}", len(runs)) as progress:
        for percentile, run in runs:
            players = Players(tasks[percentile], channel, Design(**design), seed, run)
            key = {"percentile": percentile, "seed": run}
            for step in checkpoints(steps):
                loss = players.train(step - players.steps)
                success, words = players.evaluate()
                encoder = players.encoder()
                complexity = float(mutual_information(encoder / len(encoder)))
                measured = {"success": success, "words": words, "complexity": complexity}
                state = {"step": players.steps, "loss": loss, "stopped": players.stopped}
                learning.append(key | state | measured)
                if players.stopped:
                    break
            encoders.append(entries_of(encoder, palette.labels).assign(**key))
            progress.update()

    entries = pd.concat(encoders).astype({"probability": "float32"})
    for column, name in (("setting", setting), ("channel", channel)):
        entries[column] = pd.Categorical.from_codes(np.zeros(len(entries), int), pd.Index([name]))
    return {
        "learning": LEARNING(pd.DataFrame(learning).assign(setting=setting, channel=channel)),
        "encoders": ENCODERS(entries),
    }
