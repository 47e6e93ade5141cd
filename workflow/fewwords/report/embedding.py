"""Figures, tables and scripts, packed to travel inside the page."""

import base64
import csv
import gzip
import io
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import pandas as pd
import pyarrow.parquet as pq
from PIL import Image

from fewwords.report.wording import cell
from fewwords.tables import attributes_of, read_table

# Larger tables would make the page too heavy to send, and are only named.
_MOST_CELLS = 200_000
_PREVIEW_ROWS = 100
_WEBP_LONGEST_SIDE = 16_383
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


@dataclass(frozen=True)
class Picture:
    """A figure, with every pixel of its file."""

    address: str
    width: int
    height: int
    inches: float
    """Its width on paper. Figures that are shown in proportion to it have text of one size."""
    caption: str


@dataclass(frozen=True)
class Sheet:
    """A table that readers can look at and save."""

    file: str
    description: str
    rows: int
    packed: str
    """Gzipped JSON in base64; empty if the table is too large."""


def picture(path: Path) -> Picture:
    """Lossless WebP is under half the size of PNG."""
    with Image.open(path) as image:
        kind, content = "png", path.read_bytes()
        if max(image.size) <= _WEBP_LONGEST_SIDE:
            packed = io.BytesIO()
            image.convert("RGB").save(packed, "WEBP", lossless=True, method=1, quality=20)
            kind, content = "webp", packed.getvalue()
        address = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
        inches, caption = image.width / image.info["dpi"][0], image.info.get("Description", "")
        return Picture(address, image.width, image.height, round(inches, 2), caption)


def as_csv(table: pd.DataFrame) -> str:
    """CSV in which a spreadsheet takes no text for a formula."""

    def guarded(value: object) -> object:
        return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value

    texts = table.select_dtypes(exclude=["number", "bool"])
    table = table.assign(**{str(name): texts[name].astype(object).map(guarded) for name in texts})
    return table.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\r\n")


def sheet(file: str, table: pd.DataFrame, description: str, columns: dict[str, str]) -> Sheet:
    """``table`` as CSV, with its first rows and the meanings of its columns."""
    first = table.head(_PREVIEW_ROWS).to_dict("records")
    content = {
        "columns": [[name, columns[str(name)]] for name in table],
        "preview": [[cell(value, digits=4) for value in row.values()] for row in first],
        "csv": as_csv(table),
    }
    packed = gzip.compress(json.dumps(content).encode(), compresslevel=6, mtime=0)
    return Sheet(file, description, len(table), base64.b64encode(packed).decode())


def stored_sheet(results: Path, file: str) -> Sheet:
    """A result table, which is not read if it is too large."""
    about, size = attributes_of(results / file), pq.read_metadata(results / file)
    if size.num_rows * size.num_columns > _MOST_CELLS:
        return Sheet(file, about["description"], size.num_rows, packed="")
    return sheet(file, read_table(results / file), about["description"], about["columns"])


def import_map(folders: Iterable[tuple[str, Path]]) -> dict[str, dict[str, str]]:
    """Each folder's scripts as modules that the page holds, called PREFIX/NAME."""
    modules = {
        f"{prefix}/{file.stem}": f"data:text/javascript,{quote(file.read_bytes())}"
        for prefix, folder in folders
        for file in sorted(folder.glob("[!.]*.js"))
    }
    return {"imports": modules}
