"""A domain's stimuli, meanings and need, as tables and as arrays.

Color calls its stimuli chips, and other domains call them meanings. Tables name that column
accordingly, and the code passes the labels around as an index that carries the name.
"""

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats
from fewwords.core.domain import Domain
from fewwords.tables import Table

STIMULUS = {"chip": "the chip's number in the survey", "meaning": "the meaning's label"}

STIMULI = Table("One thing to be named, in the order that arrays use.", **STIMULUS)
MEANINGS = Table(
    "One entry of the belief that a stimulus evokes.",
    **STIMULUS,
    state="the state of the world",
    probability="p(u|m)",
).summing_to_one("probability", within=STIMULUS)


def labels_of(table: pd.DataFrame) -> pd.Index:
    """The stimuli that a table lists, in order of first appearance."""
    column = next(name for name in STIMULUS if name in table)
    return pd.Index(table[column].drop_duplicates())


def meanings_table(meanings: Floats, labels: pd.Index, states: pd.Index) -> pd.DataFrame:
    """p(u|m), (M, U), row by row."""
    rows, columns = np.indices(meanings.shape, dtype=np.int32).reshape(2, -1)
    return MEANINGS(
        {
            str(labels.name): labelled(rows, labels),
            "state": labelled(columns, states),
            "probability": meanings.ravel(),
        }
    )


def labelled(positions: np.ndarray, labels: pd.Index) -> np.ndarray | pd.Categorical:
    """The labels at ``positions``, without a copy of the text for each."""
    if pd.api.types.is_integer_dtype(labels):
        return np.asarray(labels.to_numpy()[positions])
    return pd.Categorical.from_codes(positions, categories=labels)


def domain_from(need: pd.DataFrame, meanings: pd.DataFrame) -> Domain:
    """The domain of one need's table and the meanings' table."""
    beliefs = meanings["probability"].to_numpy().reshape(len(need), -1)
    return Domain.checked(need["probability"].to_numpy(), beliefs)
