"""Each result's record: its checksum, and the step, settings, code and inputs that made it.

A file cannot hold its own checksum, and not every format holds metadata, so records are JSON
files under ``provenance/`` in the results folder.
"""

import json
from pathlib import Path
from typing import Any

from fewwords.errors import InputError
from fewwords.files import checksum, replacing


def record_path(results: Path, file: Path) -> Path:
    """Where the record of ``file``, which is under ``results``, is kept."""
    return results / "provenance" / f"{file.relative_to(results)}.json"


def read_record(results: Path, file: Path) -> dict[str, Any] | None:
    """How ``file`` was made; None if that is not known."""
    try:
        return json.loads(record_path(results, file).read_bytes())
    except (OSError, ValueError):
        return None


def verified_checksum(results: Path, file: Path) -> str:
    """The checksum of a job's input. A result that is not as it was written is refused."""
    actual, record = checksum(file), read_record(results, file)
    if record and record["sha256"] != actual:
        raise InputError(f"{file} has changed since it was written; delete it and run again")
    return actual


def write_record(file: Path, provenance: dict[str, Any]) -> None:
    """Record a result that has just been written."""
    with replacing(record_path(Path(provenance["results"]), file)) as draft:
        draft.write_text(json.dumps({"sha256": checksum(file), **provenance}, indent=1))
