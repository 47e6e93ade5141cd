"""Finding the languages that a user names."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

import pandas as pd

from fewwords.errors import InputError


class NoSuchLanguageError(InputError, KeyError):
    """A KeyError too, as Python programs expect of a failed look-up."""

    __str__ = InputError.__str__


def _folded(name: object) -> str:
    return " ".join(unicodedata.normalize("NFC", str(name)).casefold().split())


def positions_named(
    ids: Iterable[str], names: Iterable[str], wanted: Iterable[object]
) -> list[int]:
    """Where each wanted language stands.

    It is found by its name as written, or else by its identifier, by its name in any letter case,
    or by its name without what follows in brackets.
    """
    names = list(names)
    shortened = (re.sub(r" +\(.*", "", name) for name in names)
    indexes = [pd.Index([_folded(key) for key in keys]) for keys in (ids, names, shortened)]
    exactly = {name: place for place, name in reversed(list(enumerate(names)))}

    def position(name: object) -> int:
        if isinstance(name, str) and name in exactly:
            return exactly[name]
        for index in indexes:
            [found] = (index == _folded(name)).nonzero()
            if len(found) > 1:
                raise NoSuchLanguageError(f"{name!r} could be any of {[names[i] for i in found]}")
            if len(found):
                return int(found[0])
        close = get_close_matches(str(name), names)
        hint = f"did you mean {close[0]!r}?" if close else f"the names begin {names[:4]}"
        raise NoSuchLanguageError(f"there is no language {name!r}; {hint}")

    return [position(name) for name in wanted]


def chosen(languages: pd.DataFrame, wanted: Sequence[str | int], study: str) -> pd.DataFrame:
    """The rows of a result table for the languages in a study's ``shown_languages``."""
    try:
        return languages.iloc[positions_named(languages["language"], languages["name"], wanted)]
    except NoSuchLanguageError as error:
        raise InputError(f"{study}.shown_languages: {error}") from None
