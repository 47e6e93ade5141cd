"""A user's table as a joint distribution."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from fewwords.core.multivariate.joint import Joint
from fewwords.errors import InputError
from fewwords.reading.formats import read_sheet
from fewwords.reading.header import (
    check_all_named,
    header_key,
    note_lookalikes,
    place_of,
    under_header,
)
from fewwords.reading.matrix import read_matrix
from fewwords.reading.numbers import weights
from fewwords.reading.questions import listed
from fewwords.reading.sheet import NO_VALUE, Sheet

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


def _records(sheet: Sheet, variables: Sequence[str], weight: str | None) -> Joint:
    wanted = [*variables, *([weight] if weight else [])]
    table = under_header(sheet, {header_key(name) for name in wanted})
    places = [place_of(table, name) for name in wanted]
    check_all_named(table, max(place for place, name in enumerate(table.header) if name))
    records = table.with_columns(places[: len(variables)])
    if (gaps := records.holds(NO_VALUE)).any():
        row, place = np.argwhere(gaps)[0]
        raise table.error(f"this row has no value under {variables[place]!r}", table.rows[row])
    counts = weights(table.with_columns(places[-1:]))[:, 0] if weight else np.ones(len(table))
    if not counts.any():
        raise sheet.error("no row under the header has any weight")
    columns = {name: table.texts[records.codes[:, p]] for p, name in enumerate(variables)}
    joint = Joint.from_records({name: pd.Series(own) for name, own in columns.items()}, counts)
    if unused := [name for place, name in enumerate(table.header) if name and place not in places]:
        table.notes.append(f"no use for {listed(unused)}")
    for name, values in joint.values.items():
        note_lookalikes(table, pd.Index(values, dtype=str), f"values under {name!r}")
    account = "; ".join([f"the columns {listed(wanted)}", *table.notes])
    log.info("%s was read with %s.", sheet.source, account)
    return joint
