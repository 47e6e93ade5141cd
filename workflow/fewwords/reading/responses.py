"""Naming data in any layout, as one table of responses."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from fewwords.errors import InputError
from fewwords.reading.columns import (
    NO_RESPONSE,
    Columns,
    find_columns,
    language_names,
)
from fewwords.reading.formats import read_sheet
from fewwords.reading.layouts import layout_of
from fewwords.reading.options import Layout, Reading
from fewwords.reading.sheet import Sheet
from fewwords.reading.stimuli import NoStimuliError, Stimuli
from fewwords.reading.totals import names_a_total, without_totals

MAX_TERMS = 5000


@dataclass(frozen=True, eq=False)
class NamingData:
    """``responses`` has the columns language, speaker, the stimulus's, term and count."""

    responses: pd.DataFrame
    # One row per language: language, name, file, layout, read_as, proportions and joined_terms.
    languages: pd.DataFrame
    # One row per named speaker: language, speaker, and the columns that describe speakers.
    speakers: pd.DataFrame


def read_naming(
    sources: Iterable[tuple[Path | pd.DataFrame, Reading]], stimuli: Stimuli
) -> NamingData:
    """Read several files. Languages of the same name in different files stay apart."""
    parts = [_read(source, reading, stimuli) for source, reading in sources]
    uses = Counter(name for part in parts for name in part.languages["language"])
    for part in parts:
        names, file = part.languages["language"], part.languages["file"].iloc[0]
        if apart := {name: f"{name} ({file})" for name in names if uses[name] > 1}:
            part.responses["language"] = part.responses["language"].replace(apart)
            part.speakers["language"] = part.speakers["language"].replace(apart)
            part.languages["language"] = part.languages["name"] = names.replace(apart)
    languages = pd.concat([part.languages for part in parts], ignore_index=True)
    for file in languages.loc[languages["language"].duplicated(), "file"].head(1):
        raise InputError(f"{file} is named twice")
    responses = pd.concat([part.responses for part in parts], ignore_index=True)
    speakers = pd.concat([part.speakers for part in parts], ignore_index=True)
    return NamingData(responses, languages, speakers)


def _read(source: Path | pd.DataFrame, reading: Reading, stimuli: Stimuli) -> NamingData:
    path = source if isinstance(source, Path) else Path("data")

    def parse(sheet: Sheet) -> NamingData:
        columns = find_columns(sheet, reading, stimuli.noun)
        columns = _without_total_row(columns, stimuli)
        layout = layout_of(sheet, columns, reading)
        responses = _responses(sheet, columns, layout, stimuli, default_language=path.stem)
        responses["term"], joined = _joined_by_case(sheet, responses)
        fractional = (responses["count"] % 1 != 0).groupby(responses["language"], sort=False).any()
        totals = responses.groupby(["language", stimuli.noun])["count"].sum()
        if layout == "counts":
            fractional |= (
                ((totals - 100).abs() <= 3).groupby("language").all().reindex(fractional.index)
            )
        names = fractional.index
        languages = {
            "language": names,
            # A bare number would pass for one of the survey's.
            "name": [
                f"{path.stem} {name}" if name.isdigit() and name != path.stem else name
                for name in names
            ],
            "file": str(path),
            "layout": layout,
            "read_as": _account(columns, layout, responses),
            "proportions": fractional.to_numpy(),
            "joined_terms": [joined.get(name, "") for name in names],
        }
        return NamingData(
            responses, pd.DataFrame(languages), _speakers(sheet, columns, responses, path.stem)
        )

    return read_sheet(source, parse, reading.sheet)


def _speakers(
    sheet: Sheet, columns: Columns, responses: pd.DataFrame, default: str
) -> pd.DataFrame:
    keys = ["language", "speaker"]
    speakers = responses.loc[responses["speaker"] != "", keys].drop_duplicates(ignore_index=True)
    if "speaker" not in columns.roles:
        return speakers
    groups = columns.others.assign(
        language=language_names(sheet, columns.roles, default), speaker=columns.roles["speaker"]
    ).groupby(keys)
    constant = groups.first().loc[:, (groups.nunique() == 1).all()]
    return speakers.join(constant, on=keys)


def _account(columns: Columns, layout: Layout, responses: pd.DataFrame) -> str:
    """What was made of the columns, unless that is plain."""

    def listed(names: Iterable[str]) -> str:
        names = list(names)
        return ", ".join(names[:12]) + (f" and {len(names) - 12} more" if len(names) > 12 else "")

    parts, ignored = [], columns.ignored
    if layout == "responses":
        ignored = [*ignored, *columns.others.columns]
        if "count" in columns.headers:
            parts.append(f"counts from the column {columns.headers['count']}")
    else:
        role = "term" if layout == "counts" else "speaker"
        parts.append(f"a column for each {role} ({listed(responses[role].unique())})")
    if ignored:
        parts.append(f"no use for {listed(ignored)}")
    return "; ".join(parts)


def _without_total_row(columns: Columns, stimuli: Stimuli) -> Columns:
    last = columns.roles["stimulus"].tail(1)
    total = any(names_a_total(label) and stimuli.find(label) is None for label in last)
    if "term" in columns.roles or not total:
        return columns
    return replace(columns, roles=columns.roles.iloc[:-1], others=columns.others.iloc[:-1])


def _responses(
    sheet: Sheet, columns: Columns, layout: Layout, stimuli: Stimuli, default_language: str
) -> pd.DataFrame:
    roles, cells, noun = columns.roles, columns.others, stimuli.noun
    given = roles[["term"]] if layout == "responses" else cells
    answered = ~given.isin(NO_RESPONSE).all(axis=1)
    roles, cells = roles[answered], cells[answered]
    if roles.empty:
        raise sheet.error("the table holds no response")
    rows = pd.DataFrame(
        {
            "language": language_names(sheet, roles, default_language),
            "speaker": roles.get("speaker", ""),
            noun: _labels(sheet, roles["stimulus"], stimuli),
        },
        index=roles.index,
    )
    if layout == "responses":
        count = sheet.weights(roles[["count"]], blank=None)[:, 0] if "count" in roles else 1.0
        responses = rows.assign(term=roles["term"], count=count)
    else:
        for row in rows.index[rows.duplicated()][:1]:
            raise sheet.error(
                f"{noun} {roles.at[row, 'stimulus']!r} has a second row; if each row is one "
                "response, name the column of terms with the term option",
                row,
            )
        responses = _unfolded(sheet, rows, cells, layout)
    responses = responses[(responses["count"] > 0) & ~responses["term"].isin(NO_RESPONSE)]
    if responses.empty:
        raise sheet.error("the table holds no response")
    return responses.reset_index(drop=True)


def _unfolded(
    sheet: Sheet, rows: pd.DataFrame, cells: pd.DataFrame, layout: Layout
) -> pd.DataFrame:
    """A wide table with one row per cell."""
    if layout == "counts":
        weights = sheet.weights(cells.replace("*", ""))
        counts = pd.DataFrame(weights, columns=cells.columns)
        cells = without_totals(sheet, counts, sizes_matter=False)
    repeated = rows.iloc[np.repeat(np.arange(len(rows)), cells.shape[1])]
    headers, values = np.tile(cells.columns, len(rows)), cells.to_numpy().ravel()
    if layout == "counts":
        return repeated.assign(term=headers, count=values)
    return repeated.assign(speaker=headers, term=values, count=1.0)


def _labels(sheet: Sheet, cells: pd.Series, stimuli: Stimuli) -> pd.Index:
    codes, distinct = pd.factorize(cells)
    found = [stimuli.find(cell) for cell in distinct]
    if None in found:
        code, noun = found.index(None), stimuli.noun
        cause = f"unknown {noun} {distinct[code]!r}" if distinct[code] else f"the {noun} is missing"
        error = sheet.error(f"{cause}; {stimuli.hint}", cells.index[codes == code][0])
        raise NoStimuliError(str(error)) if set(found) == {None} else error
    return pd.Index(found)[codes]


def _joined_by_case(sheet: Sheet, responses: pd.DataFrame) -> tuple[pd.Series, dict[str, str]]:
    """Each term in its language's commonest spelling, and by language which were joined."""
    groups = responses.groupby(["language", "term"])
    spellings = groups["count"].sum().reset_index()
    spellings["folded"] = [term.casefold() for term in spellings["term"]]
    for language, size in spellings["language"].value_counts().head(1).items():
        if size > MAX_TERMS:
            raise sheet.error(f"{language} has {size:,} terms, and the limit is {MAX_TERMS:,}")
    alike = spellings.sort_values("count", ascending=False, kind="stable").groupby(
        ["language", "folded"]
    )["term"]
    chosen = alike.transform("first").sort_index()
    others = spellings[chosen != spellings["term"]]
    notes = (
        (others["term"] + " → " + chosen[others.index]).groupby(others["language"]).agg(", ".join)
    )
    terms = pd.Series(chosen.array.take(groups.ngroup().to_numpy()), index=responses.index)
    return terms, {str(language): note for language, note in notes.items()}
