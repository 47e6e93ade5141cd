"""Tables that describe meanings: their coordinates, their similarities and their need."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from fewwords.reading.formats import Source
from fewwords.reading.header import header_key
from fewwords.reading.matrix import (
    has_label_and_number,
    labels_and_cells,
    matrix_of,
    read_numbers,
    with_chosen,
)
from fewwords.reading.numbers import numbers, to_numbers
from fewwords.reading.questions import listed
from fewwords.reading.sheet import NO_VALUE, Sheet, check_size
from fewwords.reading.stimuli import Stimuli

_GAPS = dict.fromkeys([*NO_VALUE, "NA"], np.nan)


def read_coordinates(source: Source, dimensions: Sequence[str] | None = None) -> pd.DataFrame:
    """Meanings × dimensions. Every column is a dimension, unless some are chosen."""

    def parse(table: Sheet) -> pd.DataFrame:
        if dimensions is not None:
            table = with_chosen(table, dimensions)
        elif words := _columns_of_words(table):
            others = [name for name in table.header[1:] if name not in words]
            cause = f"{listed(words)} cannot be a dimension, for it holds no numbers"
            raise table.error(f"{cause}; choose `dimensions` among {listed(others)}")
        matrix = matrix_of(table, signed=True)
        table.notes.insert(0, f"the dimensions {listed(matrix.columns)}")
        return matrix

    return read_numbers(source, parse)


def read_colors(source: Source) -> pd.DataFrame:
    """A table that describes colors. Columns of numbers are floats, and the others are text."""

    def is_data(cells: list[str]) -> bool:
        return has_label_and_number(cells) or any(cell.startswith("#") for cell in cells[1:])

    def parse(table: Sheet) -> pd.DataFrame:
        labels, cells = labels_and_cells(table, signed=True)
        numeric = ~np.isnan(to_numbers(cells)).any(axis=0)
        columns = {
            name: numbers(cells.with_columns([place]))[:, 0]
            if numeric[place]
            else cells.column(place).tolist()
            for place, name in enumerate(cells.header)
        }
        return pd.DataFrame(columns, labels)

    return read_numbers(source, parse, is_data=is_data)


def read_need(source: Source, column: str | None = None) -> pd.Series:
    """Weights by label: from the chosen column, else the only one, else that headed "need"."""

    def parse(table: Sheet) -> pd.DataFrame:
        if column is not None:
            table = with_chosen(table, [column])
        elif table.width > 2 and "need" in map(header_key, table.header[1:]):
            table = with_chosen(table, ["need"])
        elif table.width > 2:
            cause = f"a need has one column of weights, but here are {listed(table.header[1:])}"
            advice = "head the right one 'need', or name it as `need_column` in a domain's settings"
            raise table.error(f"{cause}; {advice}", table.header_row)
        return matrix_of(table, signed=False)

    return read_numbers(source, parse).iloc[:, 0]


def read_similarities(source: Source) -> pd.DataFrame:
    """Meanings × states, from a full table, from one of its triangles or from a list of pairs."""
    return read_numbers(source, _similarities)


def _columns_of_words(table: Sheet) -> list[str]:
    in_words = np.isnan(to_numbers(table)).all(axis=0)
    return [table.header[place] for place in range(1, table.width) if in_words[place]]


def _similarities(table: Sheet) -> pd.DataFrame:
    first = table.codes[:, 0]
    in_pairs = table.width > 2 and (
        table.header[1] in _columns_of_words(table.with_columns([0, 1]))
        or (table.width == 3 and len(set(first)) < len(first))
    )
    # The first column of a triangle can be empty, but then it is not one of labels.
    if in_pairs and not table.holds(_GAPS)[:, 1].all():
        return _mirrored(table, _from_pairs(table))
    if not table.holds(_GAPS).any():
        return matrix_of(table, signed=True)
    labels, cells = labels_and_cells(table, signed=True)
    states = list(map(Stimuli.labelled(labels).find, cells.header))
    if len(states) != len(labels) or set(states) != set(labels):
        return matrix_of(table, signed=True)
    return _mirrored(table, pd.DataFrame(numbers(cells, _GAPS), labels, pd.Index(states)))


def _from_pairs(table: Sheet) -> pd.DataFrame:
    if table.width > 3:
        cause = (
            f"a list of pairs has two labels and one number, but here are {listed(table.header)}"
        )
        raise table.error(f"{cause}; delete the other columns", table.header_row)
    if not table.codes[:, :2].all():
        raise table.error("a label is missing", table.rows[table.codes[:, :2].all(axis=1).argmin()])
    ends = table.categorical(table.codes[:, :2].ravel())
    labels, pairs = ends.categories, ends.codes.reshape(-1, 2)
    check_size(table.source, len(labels), len(labels))
    repeated = pd.DataFrame(pairs).duplicated().to_numpy()
    if repeated.any():
        cause = f"the pair {listed(labels[pairs[repeated][0]])} is listed twice"
        raise table.error(f"{cause}; give each pair one number", table.rows[repeated][0])
    values = np.full((len(labels), len(labels)), np.nan)
    values[pairs[:, 0], pairs[:, 1]] = numbers(table.with_columns([2]))[:, 0]
    table.notes.append(f"a row for each pair, and similarities from {table.header[2]!r}")
    return pd.DataFrame(values, labels, labels)


def _mirrored(table: Sheet, matrix: pd.DataFrame) -> pd.DataFrame:
    """A similarity that is given in one direction only holds in both."""
    whole = matrix.where(matrix.notna(), matrix.T.reindex_like(matrix))
    gaps = np.argwhere(whole.isna().to_numpy())
    if len(gaps):
        first, second = whole.index[gaps[0, 0]], whole.columns[gaps[0, 1]]
        other = "itself" if first == second else repr(second)
        raise table.error(f"the similarity of {first!r} to {other} is missing")
    if mirrored := int(matrix.isna().to_numpy().sum()):
        table.notes.append(f"{mirrored:,} similarities taken from the opposite direction")
    return whole
