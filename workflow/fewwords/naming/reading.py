"""Users' files and data frames, as naming data, meanings and needs."""

from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatch
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats, checked_numbers, renormalized
from fewwords.errors import InputError
from fewwords.naming.data import Naming
from fewwords.naming.inclusion import InclusionRule
from fewwords.reading.cldf import naming_file
from fewwords.reading.header import header_key
from fewwords.reading.matrix import LABEL_HEADERS, read_matrix
from fewwords.reading.meanings import read_coordinates, read_need, read_similarities
from fewwords.reading.options import Reading
from fewwords.reading.responses import NamingData, read_naming
from fewwords.reading.stimuli import Stimuli

Source: TypeAlias = str | PathLike[str] | pd.DataFrame
Options: TypeAlias = Mapping[str, Any]
Sources: TypeAlias = list[tuple[Path | pd.DataFrame, dict[str, Any]]]


def with_options(
    source: Source | Iterable[Source], options: Options, by_file: Mapping[str, Options] | None
) -> Sources:
    """Each source with the options for its name, its folder's or a pattern, then ``options``."""
    several = isinstance(source, Iterable) and not isinstance(source, str | pd.DataFrame)
    sources: Sources = []
    for one in source if several else [source]:  # type: ignore[union-attr]
        if isinstance(one, pd.DataFrame):
            sources.append((one, dict(options)))
        elif isinstance(one, str | PathLike):
            path = naming_file(Path(one).expanduser())
            own: dict[str, Any] = {}
            for name, given in (by_file or {}).items():
                if name in path.parts or fnmatch(path.name, name):
                    own |= given or {}
            sources.append((path, own | dict(options)))
        else:
            raise InputError(f"naming data is a path or a DataFrame, not {type(one).__name__}")
    if not sources:
        raise InputError("there is no file to read")
    return sources


def read_sources(sources: Sources, stimuli: Stimuli) -> NamingData:
    """The reader's tables for these sources."""
    return read_naming([(source, Reading.of(options)) for source, options in sources], stimuli)


def naming_from(data: NamingData, labels: pd.Index, rule: InclusionRule) -> Naming:
    """What was read, with each language called by its name."""
    about = data.languages.rename(columns={"language": "id", "name": "language"})
    about["language"] = about["language"].mask(
        about["language"].duplicated(keep=False), about["language"] + " (" + about["file"] + ")"
    )
    names = dict(zip(about["id"], about["language"], strict=True))
    responses, speakers = (
        table.assign(language=table["language"].map(names))
        for table in (data.responses, data.speakers)
    )
    described = speakers.columns.difference(["language", "speaker"])
    speakers = speakers.assign(**{column: _as_numbers(speakers[column]) for column in described})
    return Naming.from_tidy(responses, labels, rule, about, speakers)


def _as_numbers(cells: pd.Series) -> pd.Series:
    """A column of numbers, such as ages, as numbers. Codes such as 01 stay as they are written."""
    text = cells.astype(str).replace("", None)
    plain = text.dropna().str.fullmatch(r"-?(0|[1-9]\d{0,8})(\.\d+)?")
    return pd.to_numeric(text) if plain.all() else cells


def labelled_table(table: Any, name: str, signed: bool = True) -> pd.DataFrame:
    """A file, a DataFrame or an array, as finite numbers with a distinct label on each row."""
    if isinstance(table, str | PathLike):
        return read_matrix(Path(table), signed=signed)
    if isinstance(table, pd.Series):
        table = table.to_frame()
    table = with_labels(table)
    values = checked_numbers(table, name, ndim=2)
    if not isinstance(table, pd.DataFrame):
        return pd.DataFrame(values)
    if isinstance(table.index, pd.MultiIndex):
        raise InputError(f"{name} has several levels of labels; join them into one")
    if table.index.has_duplicates:
        twice = table.index[table.index.duplicated()].tolist()[0]
        raise InputError(f"{name} lists {twice!r} twice")
    return pd.DataFrame(values, table.index, table.columns)


def coordinates_from(table: Any, dimensions: str | Sequence[str] | None = None) -> pd.DataFrame:
    """Meanings × dimensions, from all the columns of a table or from the chosen ones."""
    name, chosen = (
        "the table of coordinates",
        [dimensions] if isinstance(dimensions, str) else dimensions,
    )
    if chosen is not None and not 0 < len(chosen) == len(set(chosen)):
        raise InputError("dimensions must name one or more columns, each once")
    if isinstance(table, str | PathLike):
        return read_coordinates(Path(table), chosen)
    table = with_labels(table)
    return labelled_table(table if chosen is None else _with_columns(table, chosen, name), name)


def similarities_from(table: Any) -> pd.DataFrame:
    """Meanings × states, from a full table, from one of its triangles or from a list of pairs."""
    if isinstance(table, str | PathLike):
        return read_similarities(Path(table))
    if _begins_with_labels(table):
        return read_similarities(table)
    if isinstance(table, pd.DataFrame) and set(table.index) == set(table.columns):
        table = table.where(table.notna(), table.T)
    return labelled_table(table, "the table of similarities")


def _begins_with_labels(table: Any) -> bool:
    """Whether a DataFrame has its labels in its first column, as a file does."""
    if not isinstance(table, pd.DataFrame) or table.index.name or table.shape[1] < 2:
        return False
    headed = header_key(str(table.columns[0])) in LABEL_HEADERS
    text = pd.api.types.is_string_dtype(table.iloc[:, 0])
    return pd.api.types.is_integer_dtype(table.index) and (headed or text)


def with_labels(table: Any) -> Any:
    """A DataFrame that begins with a column of labels, indexed by them; any other as it is."""
    return table.set_index(table.columns[0]) if _begins_with_labels(table) else table


def _with_columns(table: Any, columns: Sequence[str], name: str) -> pd.DataFrame:
    if not isinstance(table, pd.DataFrame) or not set(columns) <= set(table.columns):
        raise InputError(f"{name} does not have the columns {list(columns)}")
    return with_labels(table)[list(columns)]


def beliefs_from(table: pd.DataFrame, source: object) -> pd.DataFrame:
    """Rows of counts, percentages, or probabilities that sum to one but for rounding, as p(u|m)."""
    totals = table.sum(axis=1)
    counts = (table % 1 == 0).all(axis=None) or ((totals - 100).abs() < 2).all()
    if len(faulty := totals[(totals == 0) if counts else ((totals - 1).abs() > 0.02)]):
        raise InputError(
            f"{source}: the row of {faulty.index[0]!r} must sum to one, but sums to "
            f"{faulty.iloc[0]:g}"
        )
    return table.div(totals, axis=0)


def stimulus_positions(given: pd.Index, labels: pd.Index, stimuli: Stimuli, name: str) -> Any:
    """Where each of the ``given`` labels stands among ``labels``, however it is written."""
    if given.equals(labels):
        return np.arange(len(labels))
    positions = labels.get_indexer(given)
    for place in np.flatnonzero(positions < 0).tolist():
        if (label := stimuli.find(str(given[place]))) is None:
            written = given.tolist()[place]
            raise InputError(f"{name}: unknown {stimuli.noun} {written!r}; {stimuli.hint}")
        positions[place] = labels.get_indexer(pd.Index([label]))[0]
    if (again := pd.Index(positions).duplicated()).any():
        raise InputError(f"{name}: {stimuli.noun} {given[again].tolist()[0]!r} is listed twice")
    return positions


def need_from(need: Any, labels: pd.Index, stimuli: Stimuli, column: str | None = None) -> Floats:
    """p(m) in the order of ``labels``, from counts or probabilities for every stimulus."""
    name = str(need) if isinstance(need, str | PathLike) else "need"
    if isinstance(need, str | PathLike):
        if not Path(need).expanduser().is_file():
            raise InputError(f"there is no need called {name!r}, and no file of that name")
        need = read_need(Path(need), column)
    elif column is not None:
        need = _with_columns(need, [column], name)
    if isinstance(need, Mapping):
        need = pd.Series(need)
    need = with_labels(need)
    weights = checked_numbers(need, name, ndim=None)
    if weights.shape[1:] not in ((), (1,)) or not weights.ndim:
        raise InputError(f"{name}: a need has one weight for each {stimuli.noun}")
    weights = weights.ravel()
    if isinstance(need, pd.Series | pd.DataFrame):
        positions = stimulus_positions(need.index, labels, stimuli, name)
        if len(absent := labels.delete(positions)):
            raise InputError(
                f"{name}: {stimuli.noun} {absent.tolist()[0]!r} is missing; "
                "write 0 if it is never needed"
            )
        weights = weights[np.argsort(positions)]
    if len(weights) != len(labels):
        raise InputError(f"{name} has {len(weights)} weights for {len(labels)} {stimuli.noun}s")
    if (weights < 0).any() or not weights.any():
        raise InputError(f"{name}: a weight is negative, or every weight is zero")
    return renormalized(weights)
