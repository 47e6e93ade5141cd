"""A user's table as a joint distribution."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from fewwords.core.multivariate.joint import Joint
from fewwords.errors import InputError
from fewwords.reading.formats import read_sheet
from fewwords.reading.matrix import read_matrix
from fewwords.reading.sheet import NoTableError, Sheet

log = logging.getLogger(__name__)


def read_two_way(path: Path, axes: Sequence[str], sheet_name: str | None = None) -> Joint:
    """A header row, then labelled rows of counts. ``axes`` names the rows, then the columns."""
    matrix = read_matrix(path, sheet_name=sheet_name)
    if not matrix.to_numpy().any():
        raise InputError(f"{path}: every number is zero")
    joint = Joint.from_array(matrix.to_numpy(), axes)
    values = {name: np.asarray(labels) for name, labels in zip(axes, matrix.axes, strict=True)}
    return Joint(values, joint.codes, joint.probability)


def read_records(
    path: Path, variables: Sequence[str], weight: str | None, sheet_name: str | None = None
) -> Joint:
    """A column for each variable, and optionally one of weights. Other columns are ignored."""
    if weight in variables:
        raise InputError(f"{weight!r} is the weight, so the graphs cannot name it")
    return read_sheet(path, lambda sheet: _records(sheet, variables, weight), sheet_name)


def _key(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


def _records(sheet: Sheet, variables: Sequence[str], weight: str | None) -> Joint:
    wanted = [*variables, *([weight] if weight else [])]
    top = sheet.top.map(_key)
    found = sum(top.eq(_key(name)).any(axis=1).to_numpy(int) for name in wanted)
    place = int(np.argmax(found))
    header_row, header = int(top.index[place]), sheet.cells.iloc[place]
    keys = top.iloc[place].to_numpy()
    columns = {name: np.flatnonzero(keys == _key(name)) for name in wanted}
    for name, places in columns.items():
        if not len(places):
            listed = ", ".join(repr(cell) for cell in header[header != ""].head(30))
            raise NoTableError(f"{sheet.source}: no column {name!r} among {listed}")
        if len(places) > 1:
            raise sheet.error(f"the header names {name!r} twice", header_row)

    body = sheet.under(header_row)
    last = np.flatnonzero(keys != "")[-1]
    for column in body.columns[last + 1 :][(body.iloc[:, last + 1 :] != "").any()][:1]:
        raise sheet.stray(int(column), header_row)
    records = pd.DataFrame({name: body.iloc[:, places[0]] for name, places in columns.items()})
    for row, column in np.argwhere(records[list(variables)].eq("").to_numpy())[:1]:
        raise sheet.error(f"this row has no value under {variables[column]!r}", records.index[row])
    weights = sheet.weights(records[[weight]], None)[:, 0] if weight else np.ones(len(records))
    if not weights.any():
        raise sheet.error("no row under the header has any weight")
    joint = Joint.from_records({name: records[name] for name in variables}, weights)
    for name, values in joint.values.items():
        _warn_of_lookalikes(sheet.source, name, pd.Series(values, dtype=str))
    return joint


def _warn_of_lookalikes(source: str, variable: str, values: pd.Series) -> None:
    """Case and punctuation can matter in a transcription, so such values are kept apart."""
    plain = values.str.normalize("NFKC").str.casefold().str.rstrip(".,;")
    for repeated in plain[plain.duplicated()].head(5):
        alike = " and ".join(map(repr, values[plain == repeated]))
        log.warning("%s: under %r, %s count as different values.", source, variable, alike)
