"""A need that the user supplies as a table."""

from pathlib import Path

import numpy as np
import pandas as pd

from fewwords.core.arrays import normalized
from fewwords.errors import InputError
from fewwords.naming.needs import NEED
from fewwords.reading.matrix import read_matrix
from fewwords.reading.stimuli import Stimuli


def given_need(path: Path, stimuli: Stimuli) -> pd.DataFrame:
    """Read a label and a count or probability for every stimulus."""
    table, labels = read_matrix(path), stimuli.labels
    assert labels is not None
    if table.shape[1] != 1:
        raise InputError(f"{path}: a need has two columns, the {labels.name} and its weight")
    weights = np.full(len(labels), np.nan)
    for label, weight in zip(table.index, table.iloc[:, 0], strict=True):
        if (found := stimuli.find(label)) is None:
            raise InputError(f"{path}: unknown {labels.name} {label!r}; {stimuli.hint}")
        position = labels.get_loc(found)
        if not np.isnan(weights[position]):
            raise InputError(f"{path}: {labels.name} {label!r} is listed twice")
        weights[position] = weight
    for label in labels[np.isnan(weights)][:1]:
        raise InputError(
            f"{path}: {labels.name} {label!r} is missing; write 0 if it is never needed"
        )
    if not weights.any():
        raise InputError(f"{path}: every weight is zero")
    return NEED({"need": "given", str(labels.name): labels, "probability": normalized(weights)})
