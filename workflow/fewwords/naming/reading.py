"""Users' files and data frames, as naming data, meanings and needs."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatch
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats, checked_numbers, normalized
from fewwords.errors import InputError
from fewwords.naming.data import Naming
from fewwords.naming.inclusion import InclusionRule
from fewwords.reading.matrix import read_matrix
from fewwords.reading.options import Reading
from fewwords.reading.responses import NamingData, read_naming
from fewwords.reading.stimuli import Stimuli

Source: TypeAlias = str | PathLike[str] | pd.DataFrame
Options: TypeAlias = Mapping[str, Any]
Sources: TypeAlias = list[tuple[Path | pd.DataFrame, dict[str, Any]]]


def with_options(
    source: Source | Iterable[Source], options: Options, by_file: Mapping[str, Options] | None
) -> Sources:
    """Each source with its options: those for its name or a pattern of it, then ``options``."""
    several = isinstance(source, Iterable) and not isinstance(source, str | pd.DataFrame)
    sources: Sources = []
    for one in source if several else [source]:  # type: ignore[union-attr]
        if isinstance(one, pd.DataFrame):
            sources.append((one, dict(options)))
        elif isinstance(one, str | PathLike):
            path = Path(one).expanduser()
            own: dict[str, Any] = {}
            for name, given in (by_file or {}).items():
                if name == path.name or fnmatch(path.name, name):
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
    return Naming.from_tidy(responses, labels, rule, about, speakers)


def labelled_table(table: Any, name: str, signed: bool = True) -> pd.DataFrame:
    """A file, a DataFrame or an array, as finite numbers with a distinct label on each row."""
    if isinstance(table, str | PathLike):
        return read_matrix(Path(table), signed=signed)
    if isinstance(table, pd.Series):
        table = table.to_frame()
    values = checked_numbers(table, name, ndim=2)
    if not isinstance(table, pd.DataFrame):
        return pd.DataFrame(values)
    if isinstance(table.index, pd.MultiIndex):
        raise InputError(f"{name} has several levels of labels; join them into one")
    if table.index.has_duplicates:
        twice = table.index[table.index.duplicated()].tolist()[0]
        raise InputError(f"{name} lists {twice!r} twice")
    return pd.DataFrame(values, table.index, table.columns)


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


def need_from(need: Any, labels: pd.Index, stimuli: Stimuli) -> Floats:
    """p(m) in the order of ``labels``, from counts or probabilities for every stimulus."""
    name = str(need) if isinstance(need, str | PathLike) else "need"
    if isinstance(need, str | PathLike):
        if not Path(need).is_file():
            raise InputError(f"there is no need called {name!r}, and no file of that name")
        need = read_matrix(Path(need))
    if isinstance(need, Mapping):
        need = pd.Series(need)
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
    return normalized(weights)
