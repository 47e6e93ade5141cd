"""From a table in any layout to one row for each cell that holds a response.

The result has the columns row, language, speaker, stimulus, term and count. The stimuli and the
terms are still the cells' texts.
"""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from fewwords.reading.columns import Columns
from fewwords.reading.header import asides, language_names
from fewwords.reading.layouts import which_holds_terms, yes_or_no
from fewwords.reading.numbers import to_numbers, weights
from fewwords.reading.options import Layout, Reading
from fewwords.reading.questions import Answer, listed
from fewwords.reading.sheet import Sheet
from fewwords.reading.stimuli import Stimuli
from fewwords.reading.terms import is_doubtful, no_response
from fewwords.reading.totals import adds_up, names_a_total, without_totals


def without_asides(columns: Columns, stimuli: Stimuli) -> tuple[Columns, list[int]]:
    """A table with a row for each stimulus, without its row of totals or its columns of notes."""
    if columns.across or "term" in columns.roles:
        return columns, []
    table = columns.table
    notes = asides(table, columns.others)
    others = [place for place in columns.others if place not in notes]
    label = table.cell(-1, columns.roles["stimulus"])
    if stimuli.find(label) is None:
        values = np.nan_to_num(to_numbers(table.with_columns(others)))
        if names_a_total(label) or (len(table) > 2 and adds_up(values[-1], values[:-1].T)):
            table.notes.append(f"row {table.rows[-1]} left out as a total")
            table = table.with_rows(slice(-1))
    return replace(columns, table=table, others=others), notes


def unfolded(
    columns: Columns, layout: Layout, reading: Reading, stimuli: Stimuli, default_language: str
) -> tuple[Columns, pd.DataFrame]:
    """The columns, cut down to the rows that hold a response, and those responses."""
    if columns.across:
        columns = _with_row_labels(columns, layout, reading, stimuli)
    places = [columns.roles["term"]] if layout == "responses" else columns.across or columns.others
    table, gaps = columns.table, no_response(columns.table, reading)
    answered = ~table.with_columns(places).holds(gaps).all(axis=1)
    if not answered.any():
        raise table.error("the table holds no response")
    if not answered.all():
        left_out = f"{(~answered).sum():,} of {len(table):,} rows left out"
        table.notes.append(f"{left_out}, which hold no response")
    table = table.with_rows(answered)
    columns = replace(columns, table=table)

    rows = pd.DataFrame(
        {
            "row": table.rows,
            "language": language_names(table, columns.roles.get("language"), default_language),
            "speaker": pd.Categorical.from_codes(np.zeros(len(table), np.int8), pd.Index([""])),
        }
        | {
            role: table.column(columns.roles[role])
            for role in ("speaker", "stimulus", "term")
            if role in columns.roles
        },
        copy=False,
    )
    if layout == "responses":
        rows["count"] = 1.0
        if "count" in columns.roles:
            counts = table.with_columns([columns.roles["count"]])
            rows["count"] = weights(counts, yes_or_no(counts))[:, 0]
        return columns, rows

    cells = table.with_columns(places)
    if not columns.across:
        _check_one_row_each(columns, rows, stimuli)
    elif layout == "speakers" and "speaker" not in columns.roles:
        rows["speaker"] = pd.Categorical([f"row {row}" for row in table.rows])
    heading = "stimulus" if columns.across else "term" if layout == "counts" else "speaker"
    found: dict[str, Any]
    if layout == "speakers":
        row, place = np.nonzero(~cells.holds(gaps))
        header = list(cells.header)
        found = {"term": cells.categorical(cells.codes[row, place]), "count": 1.0}
    else:
        counts_by_header = _counts(cells, rows, gaps)
        row, place = np.nonzero(counts_by_header.to_numpy())
        rows, header = rows.iloc[counts_by_header.index], list(counts_by_header.columns)
        found = {"count": counts_by_header.to_numpy()[row, place]}
    what = stimuli.noun if columns.across else heading
    table.notes.insert(0, f"a column for each {what} ({listed(header)})")
    found[heading] = pd.Categorical(header).take(place)
    return columns, rows.iloc[row].reset_index(drop=True).assign(**found)


def _counts(cells: Sheet, rows: pd.DataFrame, gaps: set[str]) -> pd.DataFrame:
    """The weights without the terms' total, indexed by the positions of their rows."""
    for text in cells.categorical(cells.codes.ravel()).categories:
        if text not in gaps and is_doubtful(text):
            row = cells.rows[cells.holds([text]).any(axis=1)][0]
            zero = Answer("missing", text, "if it means that the term was not given")
            raise cells.question(f"{text!r} is not a count", row, zero)
    values = weights(cells, yes_or_no(cells) | dict.fromkeys(gaps, 0.0))
    if "term" not in rows:
        return without_totals(
            cells, pd.DataFrame(values, columns=list(cells.header)), sizes_matter=False
        )
    by_term = pd.DataFrame(values.T, columns=rows["term"].tolist())
    kept = without_totals(cells, by_term, sizes_matter=False).columns
    return pd.DataFrame(values, columns=list(cells.header))[by_term.columns.isin(kept)]


def _check_one_row_each(columns: Columns, rows: pd.DataFrame, stimuli: Stimuli) -> None:
    repeated = rows[rows.duplicated(["language", "speaker", "stimulus"])]
    if len(repeated):
        doubt = (
            f"{stimuli.noun} {repeated['stimulus'].iloc[0]!r} has a second row, "
            "as if each row were one response"
        )
        raise which_holds_terms(columns, doubt, repeated["row"].iloc[0])


def _with_row_labels(
    columns: Columns, layout: Layout, reading: Reading, stimuli: Stimuli
) -> Columns:
    """Check a table whose header holds the stimuli, and find what its rows are called."""
    table, role = columns.table, "term" if layout == "counts" else "speaker"
    cells = table.with_columns(columns.across)
    if layout == "speakers":
        _check_no_question_texts(cells)
    if role not in columns.roles and not table.header[0]:
        columns = replace(columns, roles=columns.roles | {role: 0})
    if role == "term" and role not in columns.roles:
        raise which_holds_terms(columns, "there is no 'term' column", table.header_row)

    # A misspelled stimulus must not pass for a column of notes.
    like_responses = np.zeros(len(table.texts), bool)
    like_responses[cells.codes] = True
    for place in columns.others if reading.other_meanings == "refuse" else []:
        own = table.codes[:, place]
        if like_responses[own[own > 0]].mean() > 0.5 and not names_a_total(table.header[place]):
            raise table.question(
                f"unknown {stimuli.noun} {table.header[place]!r}; {stimuli.hint}",
                table.header_row,
                Answer("other_meanings", "skip", "to leave out such columns"),
            )
    return columns


def _check_no_question_texts(cells: Sheet) -> None:
    """Survey tools put rows of question texts under the header: phrases that nobody answers."""
    phrases = np.asarray(cells.texts.str.contains(r"^\{|\S+ \S+ \S+|\?$"))[cells.codes].all(axis=1)
    leading = int(phrases.argmin())
    if leading and not np.isin(cells.codes[:leading], cells.codes[leading:]).any():
        rows = "this row" if leading == 1 else f"the rows from here to {cells.rows[leading - 1]}"
        cause = f"{cells.cell(0, 0)!r} looks like the text of a question, not like a term"
        raise cells.error(f"{cause}; delete {rows}", cells.rows[0])
