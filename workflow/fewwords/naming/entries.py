"""An encoder as the rows of a table, and back."""

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats, normalized

# Leaving out smaller probabilities moves complexity and accuracy by under 1e-4 bits.
SMALLEST_KEPT = 1e-7


def entries_of(encoder: Floats, labels: pd.Index) -> pd.DataFrame:
    """The stimulus, word and probability of each entry of q(w|m) that is worth keeping."""
    rows, words = np.nonzero(encoder >= SMALLEST_KEPT)
    return pd.DataFrame(
        {str(labels.name): labels[rows], "word": words, "probability": encoder[rows, words]}
    )


def encoder_from(entries: pd.DataFrame, labels: pd.Index) -> Floats:
    """The encoder, (M, words), that has these entries. An unnamed stimulus's row is zero."""
    rows, words = labels.get_indexer(pd.Index(entries[labels.name])), entries["word"].to_numpy()
    encoder = np.zeros((len(labels), words.max() + 1))
    encoder[rows, words] = entries["probability"]
    return encoder


def labelled_encoder(entries: pd.DataFrame, labels: pd.Index) -> pd.DataFrame:
    """:func:`encoder_from` as a DataFrame, whose rows sum to one again."""
    return pd.DataFrame(normalized(encoder_from(entries, labels)), labels).rename_axis(
        columns="word"
    )


def word_name(word: int) -> str:
    """An optimal encoder's word as readers see it. Tables count from 0, and readers from 1."""
    return f"word {word + 1}"
