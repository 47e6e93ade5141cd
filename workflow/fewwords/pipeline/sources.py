"""The table of raw files."""

import csv
import hashlib
from pathlib import Path

from fewwords.errors import InputError


def read_sources(table: Path, collection: str) -> list[dict[str, str]]:
    """The rows of one collection."""
    with table.open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row.get("collection") == collection]
    if not rows:
        raise InputError(f"{table} lists no file in the collection {collection!r}")
    return rows


def sources_digest(table: Path, collection: str) -> str:
    """Changes with a collection's files, so that editing another row fetches nothing again."""
    files = [(row["file"], row["sha256"]) for row in read_sources(table, collection)]
    return hashlib.sha256(repr(files).encode()).hexdigest()[:16]
