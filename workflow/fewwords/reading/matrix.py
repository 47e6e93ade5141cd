"""A table of numbers with a header row and a label on each row."""

from pathlib import Path

import numpy as np
import pandas as pd

from fewwords.reading.columns import HEADERS, header_key
from fewwords.reading.formats import read_sheet
from fewwords.reading.sheet import NoTableError, Sheet, to_numbers
from fewwords.reading.totals import without_totals

_LABEL_HEADERS = {*HEADERS["stimulus"].split(), "id", "label", "name", "row"}


def read_matrix(path: Path, signed: bool = False, sheet_name: str | None = None) -> pd.DataFrame:
    """The numbers under their labels. Unless ``signed``, they are weights and a blank is zero."""
    return read_sheet(path, lambda sheet: _matrix(sheet, signed), sheet_name)


def _matrix(sheet: Sheet, signed: bool) -> pd.DataFrame:
    header_row, header = _header(sheet)
    body = sheet.under(header_row)
    labels, cells = body[0], body.drop(columns=0).set_axis(header, axis=1)
    for row in labels.index[labels == ""][:1]:
        raise sheet.error("this row has no label in its first cell", row)
    for row in labels.index[(cells == "").all(axis=1)][:1]:
        raise sheet.error(f"{labels[row]!r} has no numbers; write zeros, or delete the row", row)
    for row, label in labels[labels.duplicated()].head(1).items():
        raise sheet.error(f"the label {label!r} is used twice", row)
    for name in cells.columns[cells.columns.duplicated()][:1]:
        cause = f"the header names {name!r} twice; the first row must name the columns"
        raise sheet.error(cause, header_row)
    # A missing header or label column would silently cost a row or a column of the data.
    corner = str(sheet.cells.at[header_row, 0])
    if corner and header_key(corner) not in _LABEL_HEADERS:
        if _look_like_data(header):
            cause = "this looks like data, but the first row must name the columns"
            raise sheet.error(f"{cause}; if it does, leave its first cell empty", header_row)
        if _look_like_data(labels.tolist(), even_in_order=signed):
            cause = "this row begins with a number, but the first column must label the rows"
            raise sheet.error(f"{cause}; if it does, head it 'label'", labels.index[0])
    values = sheet.numbers(cells) if signed else sheet.weights(cells)
    matrix = pd.DataFrame(values, index=pd.Index(labels, name=None), columns=cells.columns)
    return without_totals(sheet, without_totals(sheet, matrix, signed).T, signed).T


def _look_like_data(cells: list[str], even_in_order: bool = False) -> bool:
    """Numbers pass for labels only if they rise, as ages or years do, and are not all fractions."""
    values = to_numbers(pd.DataFrame({0: cells}, dtype=str))[:, 0]
    labels = (np.diff(values) > 0).all() and (values >= 1).any() and not even_in_order
    return not np.isnan(values).any() and not labels


def _header(sheet: Sheet) -> tuple[int, list[str]]:
    """The first row that names every column and has numbers below it."""
    top = sheet.top
    if top.shape[1] > 1:
        filled = (top != "").to_numpy()
        numbers = ~np.isnan(to_numbers(top.drop(columns=0)))
        for place in range(len(top) - 1):
            names, below = top.iloc[place].tolist(), filled[place + 1]
            if not below[0] or (below[1:].any() and not numbers[place + 1].any()):
                continue
            if filled[place, 1:].all():
                return int(top.index[place]), names[1:]
            # R leaves out the corner cell, which shifts the names to the left.
            if len(names) > 2 and filled[place, :-1].all() and filled[place + 1 :, -1].all():
                return int(top.index[place]), names[:-1]
            # A row that names most columns is the header, and the rest of them are strays.
            if not numbers[place].any() and filled[place, 1:].sum() > max((len(names) - 1) / 2, 1):
                raise sheet.stray(1 + int(filled[place, 1:].argmin()), int(top.index[place]))
    raise NoTableError(
        f"{sheet.source}: found no header row that names every column, "
        "followed by rows of a label and numbers"
    )
