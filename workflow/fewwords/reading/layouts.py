"""Telling which layout a naming table has, and asking if its cells leave a doubt."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd

from fewwords.reading.columns import Columns, column_answers
from fewwords.reading.header import header_key
from fewwords.reading.numbers import are_numbers, counts_the_rows, to_numbers
from fewwords.reading.options import Layout, Reading
from fewwords.reading.questions import Answer, listed
from fewwords.reading.sheet import Sheet
from fewwords.reading.terms import no_response
from fewwords.reading.totals import add_up_alike

# Columns that describe a stimulus, and would pass for speakers or terms in a wide table.
_DESCRIPTIONS = {"row", "column", "col", "hue", "value", "chroma", "l*", "a*", "b*", "id", "index"}
_SPEAKER_HEADER = r"(speaker|spkr|spk|sp|subject|participant|informant|s|p)\d+"
_YES_OR_NO = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
_TICKS = {"x": 1.0, "✓": 1.0, "+": 1.0, "y": 1.0, "n": 0.0}
_AS_COUNTS = Answer("layout", "counts", "if each number says how often a term was given")
_AS_RESPONSES = Answer("layout", "responses", "if every row is one response")


def yes_or_no(cells: Sheet) -> dict[str, float]:
    """The cells' words for yes and no, as weights."""
    words = _YES_OR_NO | _TICKS
    texts = cells.texts[cells.texts.str.lower().isin(words)]
    return {text: words[text.lower()] for text in texts}


def layout_of(columns: Columns, reading: Reading) -> Layout:
    """The layout, or a question if the table could be read in two ways."""
    table, roles = columns.table, columns.roles
    if columns.across:
        if reading.layout in ("counts", "speakers"):
            return reading.layout
        if "term" in roles or "speaker" in roles:
            return "counts" if "term" in roles else "speakers"
        cells = table.with_columns(columns.across)
        return _counts_or_speakers(replace(cells, codes=cells.codes.T), reading)
    if "term" in roles:
        if not reading.layout and "count" not in roles and not columns.is_cldf:
            _check_not_judgments(columns)
            _check_no_column_matters(columns, reading)
        return "responses"
    if not columns.others:
        raise table.error("the table holds no response")
    if reading.layout == "responses" or "speaker" in roles or "count" in roles:
        raise which_holds_terms(columns, "there is no 'term' column", table.header_row)
    if reading.layout:
        return reading.layout
    cells = table.with_columns(columns.others)
    numbered = all(re.fullmatch(_SPEAKER_HEADER, header_key(name)) for name in cells.header)
    layout = "speakers" if numbered else _counts_or_speakers(cells, reading)
    _check_wide(cells, layout, reading)
    return layout


def which_holds_terms(columns: Columns, doubt: str, row: object) -> Exception:
    """The question for a table whose column of terms is not known."""
    answers = column_answers(columns.table, columns.others, "term", "term")
    return columns.table.question(doubt, row, *answers)


def _words(table: Sheet, place: int) -> list[str]:
    return [text for text in table.column(place).categories if text]


def _terms(table: Sheet, place: int, reading: Reading) -> set[str]:
    gaps = no_response(table, reading)
    return {text.casefold() for text in _words(table, place) if text not in gaps}


def _keys(columns: Columns, *roles: str) -> pd.DataFrame:
    """The codes in those of the roles that the table has."""
    codes = columns.table.codes
    return pd.DataFrame({r: codes[:, columns.roles[r]] for r in roles if r in columns.roles})


def _varying(columns: Columns) -> list[int]:
    """The unused columns that tell apart the rows for one stimulus, and do more than count them."""
    table, keys = columns.table, _keys(columns, "language", "speaker", "stimulus")
    stimuli = (~keys.duplicated()).sum()
    return [
        place
        for place in columns.others
        if (~keys.assign(own=table.codes[:, place]).duplicated()).sum() > stimuli
        and not (len(table) > 3 and counts_the_rows(table, place))
    ]


def _check_not_judgments(columns: Columns) -> None:
    """Where every term is listed for every stimulus, another column must say which ones apply."""
    if not columns.others:
        return
    table, rows = columns.table, _keys(columns, "language", "speaker", "stimulus", "term")
    groups = rows.assign(table=np.int8(0)).groupby(["table", *rows.columns[:-2]])
    stimuli, terms = groups["stimulus"].nunique(), groups["term"].nunique()
    crossed = (stimuli * terms == groups.size()) & (stimuli > 1) & (terms > 1)
    if 2 * groups.size()[crossed].sum() <= len(rows) or not (varying := _varying(columns)):
        return
    answers = []
    for place in sorted(varying, key=lambda place: len(_words(table, place)))[:3]:
        name, values = table.header[place], _words(table, place)
        if are_numbers(values).all() and table.codes[:, place].all():
            answers.append(Answer("count", name, "if it says how well each term applies"))
        if len(values) < len(table):
            yes = next((v for v in values if v == "1" or _YES_OR_NO.get(v.lower())), values[0])
            answers.append(Answer("where", f"{name}={yes}", "if only those rows are responses"))
    names = listed(table.header[place] for place in varying)
    doubt = f"every term is listed once for everything that is named, while {names} varies"
    raise table.question(doubt, table.header_row, *answers, _AS_RESPONSES)


def _check_no_column_matters(columns: Columns, reading: Reading) -> None:
    """Ask before passing over a column that may be more speakers, or the responses' weights."""
    if "speaker" in columns.roles or not columns.others:
        return
    table, rows = columns.table, _keys(columns, "language", "stimulus", "term")
    if rows.duplicated().any():
        return
    if "term" not in reading.columns and not rows.drop(columns="term").duplicated().any():
        terms = _terms(table, columns.roles["term"], reading)
        for place in columns.others:
            if _terms(table, place, reading) & terms:
                raise table.question(
                    f"{table.header[place]!r} holds what {columns.name('term')!r} holds",
                    table.header_row,
                    Answer("layout", "responses", f"if only {columns.name('term')!r} holds terms"),
                    Answer("layout", "speakers", "if each column is a speaker"),
                    *([_AS_COUNTS] if are_numbers(list(terms)).all() else []),
                )
    for place in _varying(columns):
        if not np.isnan(to_numbers(table.with_columns([place]))).any():
            counts = Answer("count", table.header[place], "if it does")
            doubt = f"{table.header[place]!r} may hold counts"
            raise table.question(doubt, table.header_row, counts, _AS_RESPONSES)


def _counts_or_speakers(cells: Sheet, reading: Reading) -> Layout:
    """Whether cells with a row for each stimulus are weights of terms, or terms."""
    filled = ~cells.holds(no_response(cells, reading))
    words = {text.lower() for text in cells.texts[pd.unique(cells.codes[filled])]}
    ticked = len(words) == 1 and words < set(_TICKS) and not filled.all()
    if ticked or add_up_alike(cells) or (len(words) > 1 and words <= set(_YES_OR_NO)):
        return "counts"
    values = np.where(filled, to_numbers(cells), np.nan)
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
    raise cells.question(
        "these numbers could be counts of terms, or terms that speakers gave",
        cells.header_row,
        _AS_COUNTS,
        Answer("layout", "speakers", "if each number stands for a term"),
    )


def _check_wide(cells: Sheet, layout: Layout, reading: Reading) -> None:
    """Ask about a column that is probably neither a term nor a speaker."""
    terms = [_terms(cells, p, reading) for p in range(cells.width)] if layout == "speakers" else []
    users = Counter(term for own in terms for term in own)
    for place, name in enumerate(cells.header):
        apart = len(terms) > 1 and terms[place] and all(users[term] == 1 for term in terms[place])
        if apart or name.casefold() in _DESCRIPTIONS:
            what = "a speaker" if layout == "speakers" else "a term"
            raise cells.question(
                f"the column {name!r} does not look like {what}, and must be deleted if it is none",
                cells.header_row,
                Answer("layout", layout, f"if it is {what}"),
            )
