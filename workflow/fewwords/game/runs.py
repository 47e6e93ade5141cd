"""What names a run, and its naming distribution as a table."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats, normalized
from fewwords.tables import Table, read_table

# Leaving out smaller probabilities moves complexity and accuracy by under 1e-4 bits.
SMALLEST_KEPT = 1e-7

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


def encoder_rows(encoder: Floats, labels: pd.Index) -> pd.DataFrame:
    """The entries of q(w|m), (chips, words), that are worth keeping."""
    rows, words = np.nonzero(encoder >= SMALLEST_KEPT)
    return pd.DataFrame(
        {"chip": labels[rows], "word": words, "probability": encoder[rows, words].astype("float32")}
    )


def read_encoders(files: list[Path], labels: pd.Index) -> Iterator[tuple[tuple[Any, ...], Floats]]:
    """Each run's key and its q(w|m), (chips, words in use), with one file in memory at a time."""
    for table in map(read_table, files):
        rows = labels.get_indexer(pd.Index(table["chip"]))
        word, probability = table["word"].to_numpy(), table["probability"].to_numpy()
        for key, own in table.groupby(KEY, sort=False, observed=True).indices.items():
            used, columns = np.unique(word[own], return_inverse=True)
            encoder = np.zeros((len(labels), len(used)))
            encoder[rows[own], columns] = probability[own]
            yield tuple(key), normalized(encoder)  # type: ignore[arg-type]
