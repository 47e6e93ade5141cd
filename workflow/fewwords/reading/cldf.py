"""Finding the form table of a data set in the Cross-Linguistic Data Formats (CLDF)."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from fewwords.errors import InputError
from fewwords.reading.options import Reading

_ROLES = {"languageReference": "language", "parameterReference": "stimulus", "form": "term"}
_METADATA = "*-metadata.json"


def naming_file(path: Path) -> Path:
    """A file itself or, for a folder, the form table that its metadata names or its forms.csv."""
    if not path.is_dir():
        return path
    for folder in (path, path / "cldf"):
        described = [file for file, columns in _tables(folder).items() if columns]
        for file in (*described, folder / "forms.csv"):
            if file.is_file():
                return file
    raise InputError(f"{path}: this folder holds no CLDF form table, such as forms.csv")


def as_described(file: Path, reading: Reading) -> Reading:
    """The reading with the columns that the metadata beside a form table gives it."""
    columns = _tables(file.parent).get(file)
    if not columns:
        return reading
    return replace(reading, layout=reading.layout or "responses", columns=columns | reading.columns)


def without_companions(files: list[Path]) -> list[Path]:
    """The files, but of a data set only its form table."""
    companions: set[Path] = set()
    for folder in {file.parent for file in files}:
        if any((tables := _tables(folder)).values()):
            companions.update(file for file, columns in tables.items() if not columns)
            companions.update(folder.glob(_METADATA), folder.glob("*.bib"))
    return [file for file in files if file not in companions]


def _tables(folder: Path) -> dict[Path, dict[str, str]]:
    """The tables that a folder's CLDF metadata lists. A form table has its headers by role."""
    tables: dict[Path, dict[str, str]] = {}
    for metadata in sorted(folder.glob(_METADATA)):
        try:
            if b"cldf.clld.org" in (content := metadata.read_bytes()):
                described = json.loads(content)["tables"]
                tables |= {folder / table["url"]: _headers(table) for table in described}
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{metadata}: not readable CLDF metadata ({error!r})") from None
    return tables


def _headers(table: dict[str, Any]) -> dict[str, str]:
    if not table.get("dc:conformsTo", "").endswith("#FormTable"):
        return {}
    headers = {
        column.get("propertyUrl", "").rpartition("#")[2]: column["name"]
        for column in table["tableSchema"]["columns"]
    }
    return {role: headers[term] for term, role in _ROLES.items() if term in headers}
