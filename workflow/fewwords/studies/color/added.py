"""Color languages from outside the survey: users' own, and Berlin and Kay's."""

from typing import Any

import pandas as pd

from fewwords.naming.steps.user_data import USER_LANGUAGES, tidy_user_data
from fewwords.naming.stored_model import StoredModel
from fewwords.pipeline.dropped import dropped_files
from fewwords.pipeline.fetch import raw_file
from fewwords.reading.cldf import without_companions

# In the order of their numbers in the archive, which is that of the book's first appendix.
_BERLIN_KAY = (
    "Arabic, Bahasa Indonesia, Bulgarian, Cantonese, Catalan, English, Hebrew, Hungarian, Ibibio, "
    "Japanese, Korean, Mandarin, Mexican Spanish, Pomo, Swahili, Tagalog, Thai, Tzeltal, Urdu, "
    "Vietnamese"
)


def read_added(model: StoredModel, folder: str, reading: dict[str, Any]) -> dict[str, pd.DataFrame]:
    """The responses and languages of the user's files."""
    return tidy_user_data(
        model.read(without_companions(dropped_files(folder)), by_file=reading), "added", "added:"
    )


def read_berlin_kay(model: StoredModel, sources: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Berlin and Kay's 20 languages, read as a user's file is."""
    path = raw_file(sources, "wcs/BK-term.txt")
    tables = tidy_user_data(model.read(path), "berlin_kay", "berlin_kay:")
    names = {
        f"berlin_kay:{number}": f"{name} (Berlin and Kay)"
        for number, name in enumerate(_BERLIN_KAY.split(", "), start=1)
    }
    languages = tables["languages"].assign(name=tables["languages"]["language"].map(names))
    return tables | {"languages": USER_LANGUAGES(languages)}
