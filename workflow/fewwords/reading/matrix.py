"""A table of numbers with a header row and a label on each row."""

import logging
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from fewwords.reading.columns import HEADERS
from fewwords.reading.formats import Source, read_sheet
from fewwords.reading.header import (
    MOST_TITLE_ROWS,
    asides,
    check_all_named,
    header_key,
    place_of,
    under_header,
)
from fewwords.reading.numbers import (
    are_numbers,
    counts_the_rows,
    numbers,
    parsed,
    to_numbers,
    weights,
)
from fewwords.reading.questions import listed
from fewwords.reading.sheet import NoTableError, Sheet
from fewwords.reading.totals import without_margins, without_named_totals

LABEL_HEADERS = {*HEADERS["stimulus"], "id", "label", "name", "row"}

log = logging.getLogger(__name__)


def has_label_and_number(cells: list[str]) -> bool:
    """Whether a row could be one of data."""
    return bool(cells[0] and are_numbers(cells[1:]).any())


def read_matrix(
    source: Source, signed: bool = False, sheet_name: str | None = None
) -> pd.DataFrame:
    """The numbers under their labels. Unless ``signed``, they are weights and a blank is zero."""
    return read_numbers(source, lambda table: matrix_of(table, signed), sheet_name)


def read_numbers(
    source: Source,
    parse: Callable[[Sheet], pd.DataFrame],
    sheet_name: str | None = None,
    is_data: Callable[[list[str]], bool] = has_label_and_number,
) -> pd.DataFrame:
    """Parse a table whose first column holds labels, and say how it was read."""

    def parse_sheet(sheet: Sheet) -> tuple[pd.DataFrame, Sheet]:
        return parse(_labelled(sheet, is_data)), sheet

    matrix, sheet = read_sheet(source, parse_sheet, sheet_name)
    if sheet.notes:
        log.info("%s was read with %s.", sheet.source, "; ".join(sheet.notes))
    return matrix


def _labelled(sheet: Sheet, is_data: Callable[[list[str]], bool]) -> Sheet:
    table = under_header(sheet, {"", *LABEL_HEADERS}, is_data)
    if not any(is_data(table.row(row)) for row in range(min(len(table), MOST_TITLE_ROWS))):
        raise NoTableError(
            f"{sheet.source}: found no header row that names every column, "
            "followed by rows of a label and numbers"
        )
    check_all_named(table, 1)
    if notes := asides(table, range(1, table.width)):
        table.notes.append(f"no use for {listed(table.header[place] for place in notes)}")
        table = table.with_columns(place for place in range(table.width) if place not in notes)
    return _labels_first(table)


def _labels_first(table: Sheet) -> Sheet:
    """Labels may follow the row numbers of R or pandas, or stand anywhere under their own name."""
    keys = [header_key(name) for name in table.header]
    in_words = np.isnan(to_numbers(table.with_rows(slice(MOST_TITLE_ROWS)))).all(axis=0)
    in_words &= table.codes.all(axis=0)
    numbered = table.width > 2 and not keys[0] and counts_the_rows(table, 0)
    if numbered and (in_words[1] or keys[1] in ("chip", "meaning")):
        table.notes.append("no use for the row numbers")
        return table.with_columns(range(1, table.width))
    named = [place for place, key in enumerate(keys) if key in LABEL_HEADERS and in_words[place]]
    if named and not in_words[0] and keys[0] and keys[0] not in LABEL_HEADERS:
        table.notes.append(f"labels from {table.header[named[0]]!r}")
        return table.with_columns([named[0], *(p for p in range(table.width) if p != named[0])])
    return table


def with_chosen(table: Sheet, columns: Sequence[str]) -> Sheet:
    """The labels, and only these columns."""
    places = [0, *(place_of(table, name) for name in columns)]
    if unused := [name for place, name in enumerate(table.header) if place not in places]:
        table.notes.append(f"no use for {listed(unused)}")
    return table.with_columns(places)


def matrix_of(table: Sheet, signed: bool) -> pd.DataFrame:
    """The table's numbers, without totals."""
    labels, cells = labels_and_cells(table, signed)
    if signed:
        return without_named_totals(table, pd.DataFrame(numbers(cells), labels, list(cells.header)))
    return without_margins(table, pd.DataFrame(weights(cells, {"": 0}), labels, list(cells.header)))


def labels_and_cells(table: Sheet, signed: bool) -> tuple[pd.Index, Sheet]:
    """The first column and the rest, if each row and each column has a name of its own."""
    labels, cells = table.texts[table.codes[:, 0]], table.with_columns(range(1, table.width))
    header = pd.Index(cells.header)
    empty = np.count_nonzero(cells.codes, axis=1) == 0
    faults = {
        "this row has no label in its first cell": labels == "",
        "{!r} has no numbers; write zeros, or delete the row": empty & (not signed),
        "the label {!r} is used twice": labels.duplicated(),
    }
    for cause, faulty in faults.items():
        if faulty.any():
            raise table.error(cause.format(labels[faulty][0]), table.rows[faulty][0])
    if header.has_duplicates:
        cause = f"the header names {header[header.duplicated()][0]!r} twice"
        raise table.error(f"{cause}; the first row must name the columns", table.header_row)
    # A missing header or label column would silently cost a row or a column of the data.
    if table.header[0] and header_key(table.header[0]) not in LABEL_HEADERS:
        if _look_like_data(header):
            cause = "this looks like data, but the first row must name the columns"
            raise table.error(f"{cause}; if it does, leave its first cell empty", table.header_row)
        if _look_like_data(labels, even_in_order=signed):
            cause = "this row begins with a number, but the first column must label the rows"
            raise table.error(f"{cause}; if it does, head it 'label'", table.rows[0])
    return labels, cells


def _look_like_data(texts: pd.Index, even_in_order: bool = False) -> bool:
    """Numbers pass for labels only if they rise, as ages or years do, and are not all fractions."""
    values = parsed(texts)
    labels = (np.diff(values) > 0).all() and (values >= 1).any() and not even_in_order
    return not np.isnan(values).any() and not labels
