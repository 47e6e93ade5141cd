"""Sorting speakers into groups."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from fewwords.errors import InputError
from fewwords.reading.sheet import written


def groups_of_speakers(
    speakers: pd.DataFrame, by: str | Mapping[Any, Any] | pd.Series
) -> pd.Series:
    """The name of each row's group, or null. ``by`` is as :meth:`Naming.grouped` takes it."""
    if speakers.empty:
        raise InputError("the data names no speakers, so they cannot be grouped")
    if isinstance(by, str):
        columns = {str(column).casefold(): column for column in speakers}
        if (column := by if by in speakers else columns.get(by.casefold())) is None:
            raise InputError(
                f"there is no column {by!r} with one value for each speaker; "
                f"those are {', '.join(speakers.columns)}"
            )
        groups = speakers[column]
    elif isinstance(by, Mapping | pd.Series):
        groups = _mapped(speakers, by)
    else:
        raise InputError("group speakers by a column's name, or by a mapping from speaker to group")
    names = groups.astype(object).map(written, na_action="ignore").replace("", None).astype(str)
    if names.isna().all():
        raise InputError("no speaker has a group")
    return names


def _mapped(speakers: pd.DataFrame, by: Mapping[Any, Any] | pd.Series) -> pd.Series:
    # Row numbers would pass for speakers' numbers, and give each speaker another's group.
    if isinstance(by, pd.Series) and by.index.name is None and by.index.dtype.kind in "iu":
        raise InputError(
            "these groups may be indexed by row number, not by speaker; make them from "
            "speakers.set_index('speaker'), or give a dict from speaker to group"
        )
    paired = all(isinstance(key, tuple) for key, _ in by.items())
    if not paired and speakers["speaker"].duplicated().any():
        raise InputError(
            "several languages have speakers of the same name; select one language, "
            "or map pairs of language and speaker to groups"
        )
    keys = speakers[["language", "speaker"] if paired else ["speaker"]]
    known = list(keys.itertuples(index=False, name=None))
    groups: dict[tuple[str, ...], Any] = {}
    for key, group in pd.Series(by, dtype=object).dropna().items():
        parts = tuple(map(written, key if isinstance(key, tuple) else [key]))
        if (earlier := groups.setdefault(parts, group)) != group:
            raise InputError(f"speaker {key!r} is in two groups, {earlier!r} and {group!r}")
    if groups.keys().isdisjoint(known):
        raise InputError(f"the mapping has none of the speakers, such as {', '.join(known[0])}")
    return pd.Series([groups.get(key) for key in known], speakers.index, dtype=object)
