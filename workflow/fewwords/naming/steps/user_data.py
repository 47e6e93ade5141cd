"""Users' naming data as tidy tables."""

import logging
from pathlib import Path

import pandas as pd

from fewwords.files import checksum
from fewwords.naming.columns import LANGUAGE, PROPORTIONS, RESPONSES, SOURCE
from fewwords.naming.data import Naming
from fewwords.tables import Table

USER_LANGUAGES = Table(
    "One language of a user's file.",
    **LANGUAGE,
    **SOURCE,
    file="the file it was read from",
    sha256="that file's checksum",
    layout="how the file was read: responses, counts or speakers",
    read_as="the columns that were used and unused, and the rows that were left out",
    **PROPORTIONS,
    joined_terms="the spellings that were joined because they differ only in letter case",
    moved="how far its colors were moved to the nearest chips, if they were",
)

log = logging.getLogger(__name__)


def tidy_user_data(naming: Naming, source: str, prefix: str = "") -> dict[str, pd.DataFrame]:
    """The responses and languages that were read, under identifiers that begin with ``prefix``."""
    about = naming.languages
    checksums = {file: checksum(Path(file)) for file in about["file"].unique()}
    about = about.assign(
        name=about["language"],
        language=prefix + about["id"].astype(str),
        source=source,
        sha256=about["file"].map(checksums),
    )
    for row in about[about["read_as"] != ""].drop_duplicates("file").itertuples():
        log.info("%s was read with %s", row.file, row.read_as)
    for language in about.to_dict("records"):
        if language["joined_terms"]:
            log.info("%s: joined %s", language["name"], language["joined_terms"])
        if language.get("moved"):
            log.info("%s: %s", language["name"], language["moved"])
    responses = naming.responses
    responses["language"] = responses["language"].map(about["language"])
    kept = ["language", "speaker", naming.stimuli.name, "term", "count"]
    return {
        "responses": RESPONSES(responses[kept]),
        "languages": USER_LANGUAGES(about.filter(list(USER_LANGUAGES.columns))),
    }
