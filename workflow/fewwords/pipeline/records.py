"""Each result's record: its checksum, and the step, settings, code and inputs that made it.

A file cannot hold its own checksum, and not every format holds metadata, so records are JSON
files under ``provenance/`` in the results folder. An output that is a folder has a record too,
which lists its members.
"""

import json
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fewwords.errors import InputError
from fewwords.files import checksum, replacing

Record = dict[str, Any]
_KEYS = {"sha256", "step", "settings", "code", "results", "inputs"}


def record_path(results: Path, file: Path) -> Path:
    """Where the record of ``file``, which is under ``results``, is kept."""
    return results / "provenance" / f"{file.relative_to(results)}.json"


def read_record(results: Path, file: Path) -> Record | None:
    """How ``file`` was made; None if that is not known."""
    try:
        record = json.loads(record_path(results, file).read_bytes())
    except (OSError, ValueError):
        return None
    return record if isinstance(record, dict) and record.keys() >= _KEYS else None


def all_records(results: Path) -> dict[Path, Record]:
    """The record of each result that is still there."""
    kept = results / "provenance"
    files = (results / path.relative_to(kept).with_suffix("") for path in kept.rglob("*.json"))
    records = {file: read_record(results, file) for file in sorted(files) if file.is_file()}
    return {file: record for file, record in records.items() if record}


def is_as_written(results: Path, file: Path) -> bool:
    """Whether the workflow wrote this very file."""
    record = read_record(results, file)
    return record is not None and file.is_file() and record["sha256"] == checksum(file)


def verified_checksum(results: Path, file: Path) -> str:
    """The checksum of a job's input. A result that is not as it was written is refused."""
    actual, record = checksum(file), read_record(results, file)
    if record and record["sha256"] != actual:
        raise InputError(f"{file} has changed since it was written; delete it and run again")
    return actual


def write_record(file: Path, record: Record) -> None:
    """Keep the record of ``file``, with the versions of Python and of each library in use."""
    libraries = {
        name: version
        for name, module in list(sys.modules.items())
        if "." not in name and name[0] != "_" and name not in sys.stdlib_module_names
        if isinstance(version := getattr(module, "__dict__", {}).get("__version__"), str)
    }
    versions = {"Python": platform.python_version(), **dict(sorted(libraries.items()))}
    with replacing(record_path(Path(record["results"]), file)) as draft:
        draft.write_text(json.dumps(record | {"versions": versions}, indent=1))


@contextmanager
def recorded(file: Path, record: Record) -> Iterator[Path]:
    """A path to write to, which becomes ``file`` once its record is kept.

    In that order, a run that is killed leaves no file that the next would take for a stranger's.
    """
    with replacing(file) as draft:
        yield draft
        write_record(file, {"sha256": checksum(draft), **record})
