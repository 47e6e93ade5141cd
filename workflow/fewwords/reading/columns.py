"""Finding the header of a naming table, and the role of each column."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from fewwords.reading.options import Reading
from fewwords.reading.sheet import Sheet, to_numbers
from fewwords.reading.stimuli import NoStimuliError

HEADERS = {
    "stimulus": "chip chipnumber chipno chipid chipnr cnum chips meaning stimulus item grid "
    "gridposition munsell hex",
    "term": "term colorterm colourterm word response",
    "speaker": "speaker speakerid speakernumber snum participant participantid subject informant",
    "language": "language languagename lang lnum",
    "count": "count counts frequency freq weight proportion probability share percent n",
}
NO_RESPONSE = ("", "*")
_ASIDES = {"note", "notes", "comment", "comments", "remarks"}


@dataclass(frozen=True, eq=False)
class Columns:
    """A table's body: the columns that have a role, and the others under their own headers."""

    roles: pd.DataFrame
    others: pd.DataFrame
    header_row: int | None = None
    headers: dict[str, str] = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)


def header_key(header: str) -> str:
    """A header in lower case, without spaces or punctuation."""
    return re.sub(r"[\W_]", "", header.casefold())


def find_columns(sheet: Sheet, reading: Reading, noun: str) -> Columns:
    """Split the sheet at its header. ``noun`` is what the domain calls a stimulus."""
    names = {role: words.split() for role, words in HEADERS.items()}
    names |= {role: [header_key(header)] for role, header in reading.columns.items()}
    top = sheet.top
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
    raise NoStimuliError(
        f"{sheet.source}: found no header with a {wanted!r} column beside another; the table "
        f"begins {[cell for cell in top.iloc[0] if cell][:6]}. "
        f"Name the column with the {noun} option"
    )


def _under_header(
    sheet: Sheet, row: int, header: list[str], names: dict[str, list[str]], reading: Reading
) -> Columns:
    body = sheet.under(row)
    keys, places = [header_key(cell) for cell in header], {}
    for role, words in names.items():
        if word := next((word for word in words if word in keys), None):
            if keys.count(word) > 1:
                raise sheet.error(f"two columns are headed {header[keys.index(word)]!r}", row)
            places[role] = keys.index(word)
        elif role in reading.columns:
            raise sheet.error(f"there is no column {reading.columns[role]!r} among {header}", row)
    once_each = body[places["stimulus"]].is_unique
    if "term" not in places or reading.layout in ("counts", "speakers"):
        for role in {"term", "count"} & set(reading.columns):
            raise sheet.error(f"the {role} option is for tables with one response per row", row)
        # Across a wide table, N or "lang" can be a term or a speaker.
        grouping = [
            role
            for role in ("language", "speaker")
            if role in places and (not once_each or body[places[role]].nunique() == 1)
        ]
        places = {role: places[role] for role in ["stimulus", *grouping]}
    elif (
        "count" in places
        and "count" not in reading.columns
        and numbers_the_rows(body[[places["count"]]])
    ):
        del places["count"]

    others: list[int] = []
    ignored: list[int] = []
    for place, cell in enumerate(header):
        if place in places.values() or (column := body[place]).eq("").all():
            continue
        # Row numbers before the table need no header, but anything after it does.
        if not cell and place > min(places.values()):
            raise sheet.stray(place, row)
        remarks = (
            cell.casefold() in _ASIDES and np.isnan(to_numbers(body[[place]][column != ""])).any()
        )
        another_label = (
            keys[place] in names["stimulus"]
            and column.nunique() == body[places["stimulus"]].nunique()
        )
        (ignored if not cell or remarks or another_label else others).append(place)
    return Columns(
        body[list(places.values())].set_axis(list(places), axis=1),
        body[others].set_axis([header[place] for place in others], axis=1),
        row,
        {role: header[place] for role, place in places.items()},
        [header[place] for place in ignored if header[place]],
    )


def numbers_the_rows(column: pd.DataFrame) -> bool:
    return len(column) > 3 and bool((np.diff(to_numbers(column)[:, 0]) == 1).all())


def language_names(sheet: Sheet, roles: pd.DataFrame, default: str) -> pd.Series | str:
    """Each row's language in its first spelling, or ``default`` if the table names none."""
    if "language" not in roles or (roles["language"] == "").all():
        return default
    names = roles["language"]
    for row in names.index[names == ""][:1]:
        raise sheet.error("the language is missing; fill it in on every row", row)
    first: dict[str, str] = {}
    return names.map({name: first.setdefault(name.casefold(), name) for name in names.unique()})
