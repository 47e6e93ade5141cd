"""Telling which layout a naming table has, and refusing one that leaves a doubt."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from fewwords.reading.columns import (
    NO_RESPONSE,
    Columns,
    header_key,
    numbers_the_rows,
)
from fewwords.reading.options import Layout, Reading
from fewwords.reading.sheet import Sheet, to_numbers

# Columns that describe a stimulus, and would pass for speakers or terms in a wide table.
_DESCRIPTIONS = {"row", "column", "col", "hue", "value", "chroma", "l*", "a*", "b*", "id", "index"}
_SPEAKER_HEADER = r"(speaker|spkr|spk|sp|subject|participant|informant|s|p)\d+"


def _terms(column: pd.Series) -> set[str]:
    return {term.casefold() for term in column.unique()}.difference(NO_RESPONSE)


def _check_one_response_per_row(sheet: Sheet, columns: Columns) -> None:
    """Refuse to pass over a column that may be more speakers, or the responses' weights."""
    roles, row = columns.roles, columns.header_row
    if "speaker" in roles or "count" in roles or roles.duplicated().any():
        return
    stimuli = roles.drop(columns="term")
    for name, column in columns.others.items():
        if not stimuli.duplicated().any() and _terms(column) & _terms(roles["term"]):
            cause = f"{name!r} holds what {columns.headers['term']!r} holds"
            raise sheet.error(f"{cause}; set the layout to responses, counts or speakers", row)
        varies = (column.groupby([stimuli[key] for key in stimuli]).nunique() > 1).any()
        numeric = not np.isnan(to_numbers(column.to_frame())).any()
        if varies and numeric and not numbers_the_rows(column.to_frame()):
            cause = f"{name!r} may hold counts; name it with the count option"
            raise sheet.error(f"{cause}, or set the layout to responses to ignore it", row)


def _check_wide(sheet: Sheet, columns: Columns, layout: Layout) -> None:
    """Refuse a column that is probably neither a term nor a speaker."""
    terms = [_terms(column) for _, column in columns.others.items()] if layout == "speakers" else []
    users = Counter(term for own in terms for term in own)
    for place, name in enumerate(columns.others.columns):
        apart = len(terms) > 1 and terms[place] and all(users[term] == 1 for term in terms[place])
        if apart or name.casefold() in _DESCRIPTIONS:
            what = "a speaker" if layout == "speakers" else "a term"
            cause = f"the column {name!r} does not look like {what}; delete it"
            raise sheet.error(
                f"{cause}, or set the layout to {layout} to keep it", columns.header_row
            )


def layout_of(sheet: Sheet, columns: Columns, reading: Reading) -> Layout:
    """The layout, or an error if the table could be read in two ways."""
    if "term" in columns.roles:
        if not reading.layout and "term" not in reading.columns:
            _check_one_response_per_row(sheet, columns)
        return "responses"
    if columns.others.empty and "speaker" not in columns.roles and reading.layout != "responses":
        raise sheet.error("the table holds no response")
    if reading.layout == "responses" or "speaker" in columns.roles:
        raise sheet.error(
            "there is no 'term' column; name it with the term option", columns.header_row
        )
    if reading.layout:
        return reading.layout
    _check_wide(sheet, columns, layout := _wide_layout(sheet, columns))
    return layout


def _wide_layout(sheet: Sheet, columns: Columns) -> Layout:
    cells, row = columns.others, columns.header_row
    if all(re.fullmatch(_SPEAKER_HEADER, header_key(header)) for header in cells.columns):
        return "speakers"

    filled = ~cells.isin(NO_RESPONSE).to_numpy()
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
