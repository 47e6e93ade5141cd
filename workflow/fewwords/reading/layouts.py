"""Finding the header of a naming table, and telling which layout it has."""

import re
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd

from fewwords.reading.sheet import NoTableError, Sheet, to_numbers

Layout = Literal["responses", "counts", "speakers"]

HEADERS = {
    "stimulus": "chip chipnumber chipno chipid chipnr cnum chips meaning stimulus item grid "
    "gridposition munsell",
    "term": "term colorterm colourterm word response",
    "speaker": "speaker speakerid speakernumber snum participant participantid subject informant",
    "language": "language languagename lang lnum",
    "count": "count frequency freq n",
}
_ASIDES = {"", "note", "notes", "comment", "comments", "remarks"}
_SPEAKER_HEADER = r"(speaker|spkr|spk|sp|subject|participant|informant|s|p)\d+"
MOST_TITLE_ROWS = 50


@dataclass(frozen=True)
class Reading:
    """What the user has said about a file. ``columns`` gives headers by the keys of HEADERS."""

    layout: Layout | None = None
    sheet: str | None = None
    columns: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Columns:
    """A table's body: the columns that have a role, and the others under their own headers."""

    roles: pd.DataFrame
    others: pd.DataFrame
    header_row: int | None = None


def header_key(header: str) -> str:
    """A header in lower case, without spaces or punctuation."""
    return re.sub(r"[\W_]", "", header.casefold())


def find_columns(sheet: Sheet, reading: Reading, noun: str) -> Columns:
    """Split the sheet at its header. ``noun`` is what the domain calls a stimulus."""
    names = {role: words.split() for role, words in HEADERS.items()}
    names |= {role: [header_key(header)] for role, header in reading.columns.items()}
    top = sheet.cells.head(MOST_TITLE_ROWS)
    rows = {int(row): cells for row, cells in zip(top.index, top.to_numpy().tolist(), strict=True)}
    filled = {row: sum(map(bool, cells)) for row, cells in rows.items()}

    def roles_in(row: int) -> int:
        return sum(
            not set(words).isdisjoint(map(header_key, rows[row])) for words in names.values()
        )

    # A line of a title block can mention chips too, so the fullest candidate wins.
    candidates = [
        r for r in rows if filled[r] > 1 and set(names["stimulus"]) & set(map(header_key, rows[r]))
    ]
    if candidates:
        row = max(candidates, key=lambda row: (min(roles_in(row), 2), filled[row]))
        return _under_header(sheet, row, rows[row], names, reading)
    if not reading.columns:
        for row, cells in rows.items():
            if len(cells) == 4 and all(cell.isdigit() for cell in cells[:3]) and not reading.layout:
                body = sheet.cells.loc[row:].set_axis(
                    ["language", "speaker", "stimulus", "term"], axis=1
                )
                return Columns(body, body[[]])
            # Spreadsheets and data frames leave the corner above the row labels empty.
            if not cells[0] and all(cells[1:]):
                return _under_header(sheet, row, [noun, *cells[1:]], names, reading)
    wanted = reading.columns.get("stimulus", noun)
    raise NoTableError(
        f"{sheet.source}: found no header with a {wanted!r} column beside another; the table "
        f"begins {[cell for cell in top.iloc[0] if cell][:6]}. "
        f"Name the column with the {noun} option"
    )


def _under_header(
    sheet: Sheet, row: int, header: list[str], names: dict[str, list[str]], reading: Reading
) -> Columns:
    body = sheet.cells[sheet.cells.index > row]
    # Files that were pasted together repeat their header.
    body = body[(body != sheet.cells.loc[row]).any(axis=1)]
    keys, places = [header_key(cell) for cell in header], {}
    for role, words in names.items():
        if word := next((word for word in words if word in keys), None):
            if keys.count(word) > 1:
                raise sheet.error(f"two columns are headed {header[keys.index(word)]!r}", row)
            places[role] = keys.index(word)
        elif role in reading.columns:
            raise sheet.error(f"there is no column {reading.columns[role]!r} among {header}", row)
    if "term" not in places or reading.layout in ("counts", "speakers"):
        # Across a wide table, N or "word" can be a term or a speaker.
        wide = ["stimulus", "language", "speaker"]
        places = {role: place for role, place in places.items() if role in wide}

    others = []
    for place, cell in enumerate(header):
        # Row numbers before the table need no header, but anything after it does.
        if not cell and place > min(places.values()) and (body[place] != "").any():
            raise sheet.stray(place, row)
        aside = cell.casefold() in _ASIDES or keys[place] in names["stimulus"]
        if place not in places.values() and not aside:
            others.append(place)
    return Columns(
        body[list(places.values())].set_axis(list(places), axis=1),
        body[others].set_axis([header[place] for place in others], axis=1),
        row,
    )


def layout_of(sheet: Sheet, columns: Columns, reading: Reading) -> Layout:
    """The layout, or an error if the table could be read in two ways."""
    cells, row = columns.others, columns.header_row
    if "term" in columns.roles:
        return "responses"
    if reading.layout == "responses" or "speaker" in columns.roles or cells.empty:
        raise sheet.error("there is no 'term' column; name it with the term option", row)
    if reading.layout:
        return reading.layout
    if all(re.fullmatch(_SPEAKER_HEADER, header_key(header)) for header in cells.columns):
        return "speakers"

    filled = ~cells.isin(["", "*"]).to_numpy()
    values = to_numbers(cells)
    numeric = ~np.isnan(values)
    if numeric.sum() <= 0.8 * filled.sum():
        return "speakers"
    if (values[numeric] % 1 != 0).any():
        return "counts"
    # Speakers mostly agree, which puts one value across a row. Counts leave gaps instead.
    typical = np.median(np.nan_to_num(values), axis=1, keepdims=True)
    agreement = ((values == typical) & (typical > 0)).mean(axis=1) > 0.5
    gaps = ~filled | (values == 0)
    if agreement.mean() < 0.25 and gaps.mean() > 0.1:
        return "counts"
    if not numeric[filled].all() and not (values == 0).any():
        return "speakers"
    raise sheet.error(
        "these numbers could be counts of terms, or terms that speakers gave; "
        "set the layout to counts or to speakers",
        row,
    )
