"""Finding the form table of a data set in the Cross-Linguistic Data Formats (CLDF)."""

import json
from dataclasses import replace
from pathlib import Path

from fewwords.errors import InputError
from fewwords.reading.options import Reading

_ROLES = {"languageReference": "language", "parameterReference": "stimulus", "form": "term"}


def form_table(folder: Path, reading: Reading) -> tuple[Path, Reading]:
    """The table that a folder's metadata describes, or else its forms.csv, and how to read it."""
    for inner in (folder, folder / "cldf"):
        for metadata in sorted(inner.glob("*metadata.json")):
            if described := _described(metadata):
                path, columns = described
                layout = reading.layout or "responses"
                return path, replace(reading, layout=layout, columns=columns | reading.columns)
        if (inner / "forms.csv").is_file():
            return inner / "forms.csv", reading
    raise InputError(f"{folder}: this folder holds no CLDF form table, such as forms.csv")


def _described(metadata: Path) -> tuple[Path, dict[str, str]] | None:
    try:
        for table in json.loads(metadata.read_bytes()).get("tables", []):
            if table.get("dc:conformsTo", "").endswith("#FormTable"):
                headers = {
                    column.get("propertyUrl", "").rpartition("#")[2]: column["name"]
                    for column in table["tableSchema"]["columns"]
                }
                columns = {role: headers[term] for term, role in _ROLES.items() if term in headers}
                return metadata.parent / table["url"], columns
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{metadata}: not valid CLDF metadata ({error!r})") from None
    return None
