"""Finding the languages that a setting names."""

import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches

import numpy as np
import pandas as pd

from fewwords.errors import InputError


def chosen(languages: pd.DataFrame, wanted: Sequence[str | int], study: str) -> pd.DataFrame:
    """The rows of the languages in a study's settings, by identifier or by name in any case."""
    names = languages["name"].str.casefold()
    keys = [
        languages["language"].str.casefold(),
        names,
        names.str.replace(r" \(.*", "", regex=True),
    ]
    positions = []
    for name in map(str, wanted):
        folded = unicodedata.normalize("NFC", name).casefold()
        found = [place for key in keys for place in np.flatnonzero(key == folded)]
        if not found:
            close = get_close_matches(name, languages["name"].tolist())
            hint = f"did you mean {close[0]!r}?" if close else "see inclusion.parquet for the names"
            raise InputError(f"{study}.shown_languages: there is no language {name!r}; {hint}")
        positions.append(int(found[0]))
    return languages.iloc[positions]
