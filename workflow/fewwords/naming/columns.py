"""What the columns of naming tables mean, and a model's stimuli, meanings and need as tables.

Color calls its stimuli chips, and other domains call them meanings. Tables name that column
accordingly, and the code passes the labels around as an index that carries the name.
"""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from fewwords.naming.need_names import named_need
from fewwords.tables import Table

if TYPE_CHECKING:
    from fewwords.naming.model import Model

STIMULUS = {"chip": "the chip's number in the survey", "meaning": "the meaning's label"}
CIELAB = {"L": "CIELAB L*", "a": "CIELAB a*", "b": "CIELAB b*"}
LANGUAGE = {"language": "the language's identifier", "name": "the language's name"}
SOURCE = {"source": "where the language comes from: survey, added or berlin_kay"}
PROPORTIONS = {
    "proportions": "whether the file gives fractions, so that the number of responses is unknown"
}
NEED_NAME = "the need: li, uniform, given, or foldN for LI without the languages of fold N"
# As Table 1 calls its needs and models.
NEED_TITLES = {"held_out": "LI, held out", "uniform": "Uniform", "given": "Given"}
MODEL_TITLES = {"ib": "IB", "rkk": "RKK+"}
FIT_COLUMNS = {
    "complexity": "I(M;W) [bits]",
    "accuracy": "I(W;U) [bits]",
    "beta": "the β that minimizes ΔF, the gap in F to the optimum",
    "epsilon": "ΔF/β there [bits]",
    "gnid": "gNID from the optimal encoder at that β; null if no optimum is singled out",
    "nid": "NID between the two mode maps; null with gNID",
}
SCORE_COLUMNS = {
    "coverage": "the share of stimuli that have a response",
    **FIT_COLUMNS,
    "rkk_epsilon": "RKK+'s accuracy less that of the major terms [bits]",
    "rkk_gnid": "gNID between RKK+ and the major terms",
    "rkk_nid": "NID between their mode maps",
}
COMPARISON_COLUMNS = {
    "measure": "complexity, accuracy or epsilon [bits], or gnid",
    "first": "the first group's score; null for gnid",
    "second": "the second group's score; null for gnid",
    "difference": "the first less the second; for gnid, the gNID between the two",
    "by_chance": "the mean difference if the two did not differ, which small groups bias",
    "p": "two-sided, but one-sided for gnid; not corrected for the number of tests",
    "method": "shuffle, which is exact; or resample, for different vocabularies",
}

STIMULI = Table(
    "One thing to be named, in the order that arrays use.",
    **STIMULUS,
    **CIELAB,
    grid_row="its row, if the meanings form a grid",
    grid_column="its column",
)
MEANINGS = Table(
    "One entry of the belief that a stimulus evokes.",
    **STIMULUS,
    state="the state of the world",
    probability="p(u|m)",
).summing_to_one("probability", within=STIMULUS)
NEED = Table(
    "One stimulus's probability under one need.", need=NEED_NAME, **STIMULUS, probability="p(m)"
).summing_to_one("probability", within=["need"])
RESPONSES = Table(
    "One speaker's name for one stimulus. Missing responses have no row.",
    language=LANGUAGE["language"],
    speaker="the speaker, within the language",
    **STIMULUS,
    term="the term given",
    count="how many responses the row stands for, if not one",
)


def labels_of(table: pd.DataFrame) -> pd.Index:
    """The stimuli that a table lists, in order of first appearance."""
    column = next(name for name in STIMULUS if name in table)
    return pd.Index(table[column].drop_duplicates().tolist(), name=column)


def labelled(positions: np.ndarray, labels: pd.Index) -> np.ndarray | pd.Categorical:
    """The labels at ``positions``, without a copy of the text for each."""
    if pd.api.types.is_integer_dtype(labels):
        return np.asarray(labels.to_numpy()[positions])
    return pd.Categorical.from_codes(positions, categories=labels)


def _in_words(table: pd.DataFrame, text: str) -> pd.DataFrame:
    table.attrs["in_words"] = text
    return table


def meanings_table(model: "Model") -> pd.DataFrame:
    """p(u|m), row by row."""
    meanings = model.meanings
    rows, columns = np.indices(meanings.shape, dtype=np.int32).reshape(2, -1)
    table = MEANINGS(
        {
            str(meanings.index.name): labelled(rows, meanings.index),
            "state": labelled(columns, meanings.columns),
            "probability": meanings.to_numpy().ravel(),
        }
    )
    return _in_words(table, model.meanings_text)


def meanings_from(table: pd.DataFrame, labels: pd.Index) -> pd.DataFrame:
    """The inverse of :func:`meanings_table`."""
    beliefs = table["probability"].to_numpy().reshape(len(labels), -1)
    return pd.DataFrame(beliefs, labels, table["state"].head(beliefs.shape[1]).tolist())


def need_table(need: pd.Series) -> pd.DataFrame:
    """A need, under the name of its Series."""
    weights = need.to_numpy()
    return NEED({"need": need.name, str(need.index.name): need.index, "probability": weights})


def given_need_table(model: "Model") -> pd.DataFrame:
    """A model's need, which also says where it came from."""
    return _in_words(need_table(model.need), model.need_text)


def need_in(table: pd.DataFrame) -> pd.Series:
    """The inverse of :func:`need_table`."""
    weights = pd.Series(table["probability"].to_numpy(), labels_of(table))
    return named_need(weights, table["need"].iloc[0])
