"""Users' own languages: a table of forms, with a row per distance and a column per orientation."""

import logging
import re
from pathlib import Path

import numpy as np
import pandas as pd

from fewwords.pipeline.dropped import dropped_files
from fewwords.reading.formats import read_sheet
from fewwords.reading.header import check_all_named, header_key, language_names, under_header
from fewwords.reading.questions import listed
from fewwords.reading.sheet import NO_VALUE, NoTableError, Sheet
from fewwords.reading.terms import BETWEEN_FORMS, DASHES, forms_in
from fewwords.studies.demonstratives.paradigm import DISTANCES, ORIENTATIONS, paradigms_of
from fewwords.studies.demonstratives.tables import SCORES
from fewwords.tables import Table

MAX_ROWS = 100_000
_HEADERS = {
    "language": ("language", "languagename", "lang"),
    "distance": ("distance", "type", "level", "distancelevel"),
    "place": ("place", "location"),
    "goal": ("goal",),
    "source": ("source",),
}
_DISTANCE_OF = {
    name: distance
    for distance, names in zip(
        DISTANCES, ("d1 1 near proximal", "d2 2 middle medial", "d3 3 far distal"), strict=True
    )
    for name in names.split()
}

ADDED_FORMS = Table(
    "One form in one cell of an added language.",
    file="the file",
    language="the language",
    distance="D1 (near) to D3 (far)",
    orientation="place, goal or source",
    form="the form, in lower case",
)
ADDED = Table("One added language.", file="the file", language="the language", **SCORES)

log = logging.getLogger(__name__)


def score_added(candidates: pd.DataFrame, folder: str) -> dict[str, pd.DataFrame]:
    """The forms and scores of every file in ``folder``."""
    files = {str(path): read_forms(path) for path in dropped_files(folder)}
    forms = [(file, *row) for file, table in files.items() for row in table.to_numpy()]
    languages = pd.DataFrame(
        [
            (file, *one)
            for file, table in files.items()
            for one in paradigms_of(table, "far").items()
        ],
        columns=["file", "language", "paradigm"],
        dtype=str,
    )
    return {
        "forms": ADDED_FORMS(pd.DataFrame(forms, columns=list(ADDED_FORMS.columns), dtype=str)),
        "scores": ADDED(languages.merge(candidates, on="paradigm")),
    }


def read_forms(path: Path) -> pd.DataFrame:
    """Rows of language, distance, orientation and form, from a text, Parquet or workbook file."""
    return read_sheet(path, lambda sheet: _forms(sheet, default_language=path.stem))


def _rows(sheet: Sheet, default_language: str) -> pd.DataFrame:
    """The rows under the header, with the columns that have a role."""
    table = under_header(sheet, {name for names in _HEADERS.values() for name in names})
    keys, roles = [header_key(name) for name in table.header], {}
    if not all(set(keys) & set(_HEADERS[orientation]) for orientation in ORIENTATIONS):
        raise NoTableError(table.located("found no header with the columns place, goal and source"))
    for role, names in _HEADERS.items():
        places = [place for place, key in enumerate(keys) if key in names]
        if len(places) > 1:
            raise table.error(f"two columns could be the {role}; rename one", table.header_row)
        if places:
            roles[role] = places[0]
    first = min(roles[orientation] for orientation in ORIENTATIONS)
    # Spreadsheets leave the corner above the row labels empty.
    if "distance" not in roles and (first == 0 or table.header[first - 1]):
        raise table.error("there is no 'distance' column", table.header_row)
    roles.setdefault("distance", first - 1)

    if not 0 < len(table) <= MAX_ROWS:
        raise table.error(f"the table has {len(table):,} rows, and may have 1 to {MAX_ROWS:,}")
    check_all_named(table, first)
    used = sorted(roles.values())
    account = [f"the columns {listed(table.header[place] for place in used)}", *table.notes]
    if unused := [name for place, name in enumerate(table.header) if name and place not in used]:
        account.append(f"no use for {listed(unused)}")
    log.info("%s was read with %s.", table.source, "; ".join(account))
    codes = np.where(table.holds(NO_VALUE), 0, table.codes)
    rows = pd.DataFrame({role: table.texts[codes[:, p]] for role, p in roles.items()}, table.rows)
    return rows.assign(language=language_names(table, roles.get("language"), default_language))


def _forms(sheet: Sheet, default_language: str) -> pd.DataFrame:
    rows = _rows(sheet, default_language)
    cells: dict[tuple[str, str, str], set[str]] = {}
    first_row: dict[tuple[str, str], object] = {}
    for row, given in rows.to_dict("index").items():
        if (distance := _DISTANCE_OF.get(header_key(given["distance"]))) is None:
            cause = (
                f"unknown distance {given['distance']!r}" if given["distance"] else "no distance"
            )
            raise sheet.error(f"{cause}; write D1, D2 or D3, or near, middle or far", row)
        language = given["language"]
        first_row.setdefault((language, distance), row)
        for orientation in ORIENTATIONS:
            cell = re.sub(DASHES, "-", given[orientation].casefold())
            forms = cells.setdefault((language, distance, orientation), set())
            forms.update(forms_in(cell, BETWEEN_FORMS))

    for (language, distance, orientation), forms in cells.items():
        row = first_row[language, distance]
        if not forms:
            cause = f"{language} has no {orientation} form at {distance}; write - if there is none"
            raise sheet.error(cause, row)
        if (language, "D1") not in first_row:
            raise sheet.error(f"{language} has no row for D1, the nearest distance", row)

    # As in the survey, the second of two distances is D2, even if its author calls it far.
    def rank(language: str, distance: str) -> str:
        return distance if (language, "D2") in first_row else min(distance, "D2")

    return pd.DataFrame(
        [
            (language, rank(language, distance), orientation, form)
            for (language, distance, orientation), forms in cells.items()
            for form in sorted(forms)
        ],
        columns=["language", "distance", "orientation", "form"],
    )
