"""Finding a table's header among its title rows, for every kind of table."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from fewwords.reading.numbers import are_numbers
from fewwords.reading.questions import listed
from fewwords.reading.sheet import NoTableError, Sheet

MOST_TITLE_ROWS = 50
_ASIDES = {"note", "notes", "comment", "comments", "remarks"}


def header_key(header: str) -> str:
    """A header in lower case, without spaces or punctuation, unless it is nothing else."""
    return re.sub(r"[\W_]", "", header.casefold()) or header


def under_header(
    sheet: Sheet, names: Collection[str], is_data: Callable[[list[str]], bool] | None = None
) -> Sheet:
    """The rows below the header, with that header.

    The header is the first row that names the columns. A later row wins only if it has more of
    the expected ``names``, or an empty row sets the first apart as a title. The search ends where
    ``is_data`` holds for two rows in succession, so no data is ever taken for a title.
    """
    top = sheet.with_rows(slice(MOST_TITLE_ROWS + 1))
    best, best_rank, shifted = 0, -1.0, False
    cells = top.row(0)
    data, data_above = bool(is_data and is_data(cells)), False
    for row in range(min(len(top), MOST_TITLE_ROWS)):
        last = row + 1 == len(top)
        below = [] if last else top.row(row + 1)
        data_below = last or bool(is_data and is_data(below))
        # A term can be spelled like a header, so a row of data is judged by its label alone.
        known = _known(cells[:1] if data else cells, names)
        if data and data_above and not known:
            break
        lacks_corner = data_below and _lacks_corner(top, row, header_key(cells[0]) in names)
        names_columns = lacks_corner or _names_columns(top, row, data_below)
        set_apart = not data_below and top.rows[row + 1] > top.rows[row] + 1
        if known > 1:
            rank = 1.0 + known
        elif names_columns:
            rank = 1.0 + known - 0.5 * set_apart
        else:
            rank = 1.0 if known and data_below else 0.0
        if rank > best_rank:
            best, best_rank, shifted = row, rank, lacks_corner
        if data and data_below and names_columns:
            break
        cells, data, data_above = below, data_below, data and _fills_most(top, row)
    return _split(sheet, best, shifted)


def _known(cells: list[str], names: Collection[str]) -> int:
    """How many of the names a row has. The empty name is the corner before a row of words."""
    keys = {header_key(cell) for cell in cells if cell}
    if not cells[0] and all(cells[1:]) and not are_numbers(cells).any():
        keys.add("")
    return len(keys.intersection(names))


def _fills_most(top: Sheet, row: int) -> bool:
    return bool(2 * (np.count_nonzero(top.codes[row, 1:]) + 1) > top.width)


def _names_columns(top: Sheet, row: int, data_below: bool) -> bool:
    """Whether a row fills most columns, and all that are usually filled but that of row labels."""
    filled, below = top.codes[row] > 0, top.codes[row + 1 :] > 0
    usual = 2 * below.sum(axis=0) > len(below)
    if not data_below:
        # The next row may be the header, and name columns that are mostly empty.
        usual |= below[0]
    return _fills_most(top, row) and bool((filled | ~usual)[1:].all())


def _lacks_corner(top: Sheet, row: int, first_is_expected: bool) -> bool:
    """R's write.table has no cell above the row names, which shifts the header to the left."""
    header, below = top.codes[row], top.codes[row + 1 :]
    return bool(
        (top.quoted or (top.width > 2 and not first_is_expected))
        and len(below)
        and header[:-1].all()
        and not header[-1]
        and below[:, [0, -1]].all()
        and len(set(below[:, 0])) == len(below)
    )


def _split(sheet: Sheet, row: int, shifted: bool) -> Sheet:
    header = sheet.row(row)
    body = sheet.with_rows(slice(row + 1, None))
    # Files that were pasted together repeat the header, to no effect.
    body = body.with_rows((body.codes != sheet.codes[row]).any(axis=1))
    body = replace(
        body, header=["", *header[:-1]] if shifted else header, header_row=int(sheet.rows[row])
    )
    if row:
        sheet.notes.append(f"the header in row {body.header_row}, and no use for the rows above")
    used = body.codes.any(axis=0) | np.array([bool(name) for name in body.header])
    return body if used.all() else body.with_columns(np.flatnonzero(used))


def check_all_named(table: Sheet, start: int) -> None:
    """Row numbers before the table need no header, but cells from the column ``start`` on do."""
    for place in range(start, table.width):
        if not table.header[place] and table.codes[:, place].any():
            row = int(np.flatnonzero(table.codes[:, place])[0])
            cause = "is under no header; a cell that holds the separator needs quotation marks"
            raise table.error(f"{table.cell(row, place)!r} {cause}", table.rows[row])


def place_of(table: Sheet, name: str) -> int:
    """The column that the user calls by this name."""
    places = [p for p, header in enumerate(table.header) if header_key(header) == header_key(name)]
    # Punctuation is all that tells some headers apart, such as a and a*.
    exact = [p for p in places if table.header[p].casefold() == name.casefold()]
    if not places:
        cause = f"no column {name!r} among {listed(filter(None, table.header))}"
        raise NoTableError(table.located(cause, table.header_row))
    if len(exact or places) > 1:
        raise table.error(f"the header names {name!r} twice", table.header_row)
    return (exact or places)[0]


def asides(table: Sheet, places: Iterable[int]) -> list[int]:
    """Those of some columns that are headed as notes, and hold words."""
    return [
        place
        for place in places
        if table.header[place].casefold() in _ASIDES
        and not are_numbers([text for text in table.column(place).categories if text]).all()
    ]


def note_lookalikes(table: Sheet, values: pd.Index, what: str) -> None:
    """Case and punctuation can matter, so values that differ only in them stay apart."""
    plain = pd.Index([unicodedata.normalize("NFKC", v).casefold().rstrip(".,;") for v in values])
    for repeated in plain[plain.duplicated()].unique()[:5]:
        alike = " and ".join(map(repr, values[plain == repeated]))
        table.notes.append(f"{alike} as different {what}")


def language_names(table: Sheet, place: int | None, default: str) -> "pd.Categorical[str]":
    """Each row's language in its first spelling, or ``default`` if the table names none."""
    if place is None or not table.codes[:, place].any():
        return pd.Categorical.from_codes(np.zeros(len(table), np.int8), pd.Index([default]))
    if not table.codes[:, place].all():
        row = table.rows[table.codes[:, place].argmin()]
        raise table.error("the language is missing; fill it in on every row", row)
    written = table.column(place)
    first: dict[str, str] = {}
    names = [first.setdefault(name.casefold(), name) for name in written.categories]
    return pd.Categorical(names).take(written.codes)
