"""What names a run, and its naming distribution as a table."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from fewwords.core.arrays import Floats, normalized
from fewwords.naming.entries import SMALLEST_KEPT, encoder_from
from fewwords.tables import Table, read_table

RUN = {
    "setting": "the entry of game.settings: the networks and their training",
    "channel": "reinforce, gumbel_<temperature> or noise_free",
    "percentile": "the percentile of chip distances below which no distractor lies; low is hard",
    "seed": "the run's number among those alike in the three columns before",
}
KEY = list(RUN)
ENCODERS = Table(
    f"One entry of a trained speaker's naming distribution. Entries under {SMALLEST_KEPT:g} have "
    "no row.",
    **RUN,
    chip="the chip's number in the survey",
    word="the word's place in the vocabulary, from 0",
    probability="q(w|m)",
).summing_to_one("probability", within=["setting", "channel", "percentile", "seed", "chip"])


def read_encoders(files: list[Path], labels: pd.Index) -> Iterator[tuple[tuple[Any, ...], Floats]]:
    """Each run's key and its q(w|m), (chips, words in use), with one file in memory at a time."""
    for table in map(read_table, files):
        for key, entries in table.groupby(KEY, sort=False, observed=True):
            encoder = encoder_from(entries, labels)
            yield key, normalized(encoder.compress(encoder.any(axis=0), axis=1))
