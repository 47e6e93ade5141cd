"""Users' naming data as tidy tables."""

import logging
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import pandas as pd

from fewwords.files import checksum
from fewwords.naming.encoders import LANGUAGE, RESPONSES, SOURCE
from fewwords.reading.options import Reading
from fewwords.reading.responses import read_naming
from fewwords.reading.stimuli import Stimuli
from fewwords.tables import Table

USER_LANGUAGES = Table(
    "One language of a user's file.",
    **LANGUAGE,
    **SOURCE,
    file="the file it was read from",
    sha256="that file's checksum",
    layout="how the file was read: responses, counts or speakers",
    read_as="what was made of its columns, unless that is plain",
    proportions="whether the file gives fractions, so that the number of responses is unknown",
    joined_terms="the spellings that were joined because they differ only in letter case",
)

log = logging.getLogger(__name__)


def tidy_user_data(
    paths: Iterable[Path], stimuli: Stimuli, reading: dict[str, Any], source: str, prefix: str = ""
) -> dict[str, pd.DataFrame]:
    """Responses and languages. ``reading`` gives options by file name, or by a pattern of names."""

    def options(path: Path) -> dict[str, Any]:
        matching = (
            v for name, v in reading.items() if name == path.name or fnmatch(path.name, name)
        )
        return {key: value for given in matching for key, value in (given or {}).items()}

    data = read_naming([(path, Reading.of(options(path))) for path in paths], stimuli)
    languages = data.languages.assign(source=source)
    languages["sha256"] = languages["file"].map(
        {f: checksum(Path(f)) for f in set(languages["file"])}
    )
    for row in languages[languages["read_as"] != ""].drop_duplicates("file").itertuples():
        log.info("%s was read with %s", row.file, row.read_as)
    for row in languages[languages["joined_terms"] != ""].itertuples():
        log.info("%s: joined terms that differ only in case: %s", row.name, row.joined_terms)
    return {
        "responses": RESPONSES(data.responses.assign(language=prefix + data.responses["language"])),
        "languages": USER_LANGUAGES(languages.assign(language=prefix + languages["language"])),
    }
