"""What the report takes from the results and from each study's folder, as the rules see it."""

import hashlib
import posixpath
from collections.abc import Iterable
from pathlib import Path

from fewwords.files import checksum
from fewwords.pipeline.project import PACKAGE
from fewwords.pipeline.studies import studies

REPORT = PACKAGE / "report"
DOMAINS = PACKAGE / "studies" / "domains"
_SHOWN = (".parquet", ".png", ".md")


def table_file(section: str, name: str) -> str:
    """A table's path within the results. ``name`` starts from the section's folder."""
    return posixpath.normpath(f"{section}/{name}.parquet")


def section_files(name: str, target: Iterable[str], results: str) -> list[str]:
    """The results that a study's or a domain's section is made from.

    ``target`` has the files that its target asks for. The paths returned start from ``results``.
    """
    within = (file.removeprefix("<results>/").removeprefix(f"{results}/") for file in target)
    files = [file for file in within if file.endswith(_SHOWN)]
    if study := studies().get(name):
        tables = [*study.tables, *["findings", "claims"] * study.claims]
        files += [table_file(name, table) for table in tables]
        files += [f"explorers/{name}.json"] * study.explorer
    return list(dict.fromkeys(files))


def folder_of(section: str) -> Path:
    """Where a section's text and scripts are. All of the user's domains share theirs."""
    return studies()[section].folder if section in studies() else DOMAINS


def templates_digest(sections: Iterable[str]) -> str:
    """Changes with the page's own text, styles and scripts, and with those of these sections."""
    folders = [REPORT, *sorted(set(map(folder_of, sections)))]
    patterns = ("[!.]*.html", "[!.]*.css", "[!.]*.js", "study.yaml")
    files = [file for one in folders for pattern in patterns for file in sorted(one.rglob(pattern))]
    return hashlib.sha256("".join(map(checksum, files)).encode()).hexdigest()[:16]
