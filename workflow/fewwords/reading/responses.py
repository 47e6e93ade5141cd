"""Naming data in any layout, as one table of responses."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from fewwords.errors import InputError
from fewwords.reading.cldf import as_described, naming_file
from fewwords.reading.coherence import abbreviates_as_na, check_numbering, numbering_question
from fewwords.reading.columns import Columns, find_columns
from fewwords.reading.formats import FRAME_NAME, Source, read_sheet
from fewwords.reading.header import language_names, note_lookalikes
from fewwords.reading.layouts import layout_of
from fewwords.reading.options import Layout, Reading
from fewwords.reading.questions import Answer, listed
from fewwords.reading.sheet import Sheet
from fewwords.reading.stimuli import NoStimuliError, Stimuli, bare_number
from fewwords.reading.terms import check_terms, joined_by_case, one_term_each, vocabulary_of
from fewwords.reading.unfolding import unfolded, without_asides

_TEXTS = ("language", "speaker", "term")


@dataclass(frozen=True, eq=False)
class NamingData:
    """What was read, and how."""

    # Language, speaker, the stimulus's label, term and count. The texts are categorical.
    responses: pd.DataFrame
    # One row per language: language, name, file, layout, read_as, proportions and joined_terms.
    languages: pd.DataFrame
    # One row per named speaker: language, speaker, and the columns that describe speakers.
    speakers: pd.DataFrame


def read_naming(sources: Iterable[tuple[Source, Reading]], stimuli: Stimuli) -> NamingData:
    """Read files, CLDF folders or data frames. Languages of one name in two of them stay apart."""
    parts = [_read(source, reading, stimuli) for source, reading in sources]
    if len(parts) == 1:
        return parts[0]
    uses = Counter(name for part in parts for name in part.languages["language"])
    for part in parts:
        names, file = part.languages["language"], part.languages["file"].iloc[0]
        if apart := {name: f"{name} ({file})" for name in names if uses[name] > 1}:
            part.responses["language"] = part.responses["language"].cat.rename_categories(apart)
            part.speakers["language"] = part.speakers["language"].replace(apart)
            part.languages["language"] = part.languages["name"] = names.replace(apart)
    languages = pd.concat([part.languages for part in parts], ignore_index=True)
    repeated = languages[languages["language"].duplicated()]
    if len(repeated):
        raise InputError(
            f"{repeated['file'].iloc[0]} is named twice; list each file once, and give each "
            "DataFrame its own name in a column called language"
        )
    responses = {
        name: union_categoricals([part.responses[name] for part in parts], sort_categories=True)
        if name in _TEXTS
        else pd.concat([part.responses[name] for part in parts], ignore_index=True)
        for name in parts[0].responses.columns
    }
    speakers = pd.concat([part.speakers for part in parts], ignore_index=True)
    return NamingData(pd.DataFrame(responses, copy=False), languages, speakers)


def _read(source: Source, reading: Reading, stimuli: Stimuli) -> NamingData:
    if isinstance(source, Path):
        source = naming_file(source)
        reading = as_described(source, reading)
    file = source if isinstance(source, Path) else Path(FRAME_NAME)
    stimuli = stimuli.numbered(reading.numbering)
    parse = partial(_parse, file=file, reading=reading, stimuli=stimuli)
    data = read_sheet(source, parse, reading.sheet, reading.encoding)
    # Only now, when the sheet's cells have been freed.
    return replace(data, responses=_tidy(data.responses, stimuli))


def _parse(sheet: Sheet, file: Path, reading: Reading, stimuli: Stimuli) -> NamingData:
    columns, asides = without_asides(find_columns(sheet, reading, stimuli), stimuli)
    layout = layout_of(columns, reading)
    columns, responses = unfolded(columns, layout, reading, stimuli, file.stem)
    table = columns.table
    responses = _of_known_stimuli(table, responses, reading, stimuli)
    responses = _kept(responses, responses["count"].to_numpy() > 0)
    responses = one_term_each(table, responses, reading)
    if responses.empty:
        raise table.error("the table holds no response")

    vocabulary, entries = vocabulary_of(table, responses)
    check_terms(
        table, vocabulary, reading, abbreviates_as_na(table, responses, vocabulary, stimuli)
    )
    terms, joined = (vocabulary["term"], {}) if reading.keep_case else joined_by_case(vocabulary)
    responses["term"] = pd.Categorical(terms).take(entries)
    del entries
    if reading.numbering is None:
        check_numbering(table, responses, stimuli)

    for role in ("language", "speaker"):
        note_lookalikes(table, responses[role].cat.categories, f"{role}s")

    unused = columns.others if layout == "responses" or columns.across else asides
    names = vocabulary["language"].unique().tolist()
    languages = {
        "language": names,
        # A bare number would pass for one of the survey's.
        "name": [f"{file.stem} {n}" if n.isdigit() and n != file.stem else n for n in names],
        "file": str(file),
        "layout": layout,
        "read_as": _account(columns, unused, stimuli),
        "proportions": pd.Index(names).isin(_in_proportions(responses, layout)),
        "joined_terms": [joined.get(name, "") for name in names],
    }
    speakers = _speakers(columns, responses, unused, file.stem)
    return NamingData(responses.drop(columns="row"), pd.DataFrame(languages), speakers)


def _kept(responses: pd.DataFrame, kept: np.ndarray) -> pd.DataFrame:
    return responses if kept.all() else responses[kept].reset_index(drop=True)


def _of_known_stimuli(
    table: Sheet, responses: pd.DataFrame, reading: Reading, stimuli: Stimuli
) -> pd.DataFrame:
    cells, codes = responses["stimulus"].cat.categories, responses["stimulus"].cat.codes.to_numpy()
    known = np.array([stimuli.find(cell) is not None for cell in cells])
    if known.all():
        return responses
    first = responses.iloc[int(known[codes].argmin())]
    cell, noun, unknown = first["stimulus"], stimuli.noun, cells[~known]
    cause = f"unknown {noun} {cell!r}" if cell else f"the {noun} is missing"
    if not known.any():
        raise NoStimuliError(table.located(f"{cause}; {stimuli.hint}", first["row"]))
    numbers = {bare_number(cell) for cell in cells}
    if not reading.numbering and any(numbers <= set(own) for own in stimuli.numberings.values()):
        doubt = f"{cause}, so the {noun}s may be numbered in another way"
        raise numbering_question(table, doubt, first["row"], cells, stimuli)
    if reading.other_meanings == "refuse":
        skip = Answer("other_meanings", "skip", f"to leave out the rows for {listed(unknown)}")
        raise table.question(f"{cause}; {stimuli.hint}", first["row"], skip)
    rows = responses["row"][~known[codes]].nunique()
    table.notes.append(
        f"{rows:,} row{'s' * (rows > 1)} left out for other {noun}s ({listed(unknown)})"
    )
    responses = _kept(responses, known[codes])
    return responses.assign(stimulus=responses["stimulus"].cat.remove_categories(unknown))


def _in_proportions(responses: pd.DataFrame, layout: Layout) -> list[str]:
    """The languages whose counts are fractions, or percentages of each stimulus's responses."""
    fractions = responses["language"][responses["count"].to_numpy() % 1 != 0].unique().tolist()
    if layout != "counts":
        return fractions
    totals = responses.groupby(["language", "stimulus"])["count"].sum()
    percentages = ((totals - 100).abs() <= 3).groupby("language").all()
    return [*fractions, *percentages.index[percentages]]


def _account(columns: Columns, unused: list[int], stimuli: Stimuli) -> str:
    """How the table was read, in words that follow "read with"."""
    table = columns.table
    sources = (
        f"{stimuli.noun if role == 'stimulus' else role}s from "
        + (repr(columns.name(role)) if columns.name(role) else "the first column")
        for role in ("stimulus", "term", "speaker", "language", "count")
        if role in columns.roles
    )
    no_use = f"no use for {listed(table.header[place] for place in unused)}" if unused else ""
    return "; ".join(filter(None, [", ".join(sources), no_use, *table.notes]))


def _speakers(
    columns: Columns, responses: pd.DataFrame, unused: list[int], default_language: str
) -> pd.DataFrame:
    """The named speakers, with each unused column that has one value for each of them."""
    table, keys = columns.table, ["language", "speaker"]
    speakers = _firsts(responses[keys]).astype(str)
    speakers = speakers[speakers["speaker"] != ""].reset_index(drop=True)
    if speakers.empty or not unused:
        return speakers
    rows = pd.DataFrame(
        {
            "language": language_names(table, columns.roles.get("language"), default_language),
            "speaker": table.column(columns.roles["speaker"])
            if "speaker" in columns.roles
            else [f"row {row}" for row in table.rows],
        }
    )
    for place in unused if "speaker" in columns.roles or columns.across else []:
        # A speaker's age is often written on their first row only.
        values = rows.assign(value=table.codes[:, place])[table.codes[:, place] > 0]
        values = values.drop_duplicates()
        if table.header[place] not in speakers and not values.duplicated(keys).any():
            texts = pd.Series(table.texts[values["value"]], name=table.header[place])
            by_speaker = texts.set_axis(pd.MultiIndex.from_frame(values[keys].astype(str)))
            speakers = speakers.join(by_speaker, on=keys)
    return speakers


def _firsts(pairs: pd.DataFrame) -> pd.DataFrame:
    """The distinct rows. Most repeat the row before, and dropping those first saves memory."""
    changes = np.zeros(len(pairs), bool)
    changes[0] = True
    for _, column in pairs.items():
        codes = column.cat.codes.to_numpy()
        changes[1:] |= codes[1:] != codes[:-1]
    return pairs[changes].drop_duplicates()


def _tidy(responses: pd.DataFrame, stimuli: Stimuli) -> pd.DataFrame:
    cells = responses["stimulus"].cat
    labels = pd.Index([stimuli.find(cell) for cell in cells.categories])
    texts = {name: _in_order(responses[name]) for name in _TEXTS}
    return pd.DataFrame(
        {
            "language": texts["language"],
            "speaker": texts["speaker"],
            stimuli.noun: labels.array.take(cells.codes.to_numpy()),
            "term": texts["term"],
            "count": responses["count"],
        },
        copy=False,
    )


def _in_order(texts: pd.Series) -> pd.Series:
    """With only the categories in use, sorted, so that the column groups as plain text would."""
    used = texts.cat.categories[pd.unique(texts.cat.codes.to_numpy())]
    return texts.cat.set_categories(used.sort_values())
