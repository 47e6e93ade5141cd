"""A results folder, and the records of how its files were made."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from fewwords.errors import InputError
from fewwords.pipeline.fetch import RAW
from fewwords.pipeline.records import read_record
from fewwords.tables import read_table

_NOT_RESULTS = ("provenance", "logs", "demo")


@dataclass(frozen=True)
class Origin:
    """A file that a result was made from, and its checksum at the time."""

    path: Path
    sha256: str
    checksum_of: str = "file"


@dataclass(frozen=True)
class Results:
    """The folder may have been moved or renamed since the run."""

    folder: Path

    @cached_property
    def files(self) -> list[Path]:
        """Every result. The demo's are a results folder of their own."""
        if not (self.folder / "provenance").is_dir():
            hint = f"; try {self.folder / 'demo'}" if (self.folder / "demo").is_dir() else ""
            raise InputError(f"{self.folder} is not a results folder: it has no provenance/{hint}")
        parts = {path: path.relative_to(self.folder).parts for path in self.folder.rglob("*")}
        return sorted(
            path
            for path, names in parts.items()
            if path.is_file()
            and names[0] not in _NOT_RESULTS
            and not any(n[0] == "." for n in names)
        )

    def record(self, file: Path) -> dict[str, Any] | None:
        """How ``file`` was made; None if that is not known."""
        return read_record(self.folder, file)

    def workdir(self, file: Path) -> Path:
        """Where the run that made ``file`` took place, if the folder still lies as it did."""
        then = Path((self.record(file) or {}).get("results", ""))
        return (
            Path()
            if then.is_absolute()
            else _plain(self.folder.joinpath(*[".."] * len(then.parts)))
        )

    def origins(self, file: Path) -> Iterator[Origin]:
        """The inputs of the job that made ``file``, and the raw or user files that it lists."""
        if (record := self.record(file)) is None:
            return
        then, workdir = Path(record["results"]), self.workdir(file)
        for name, sha256 in record["inputs"].items():
            path = Path(name)
            inside = path.is_relative_to(then)
            yield Origin(
                self.folder / path.relative_to(then) if inside else _plain(workdir / path), sha256
            )
        if file.suffix == ".parquet" and file.is_file() and {"file", "sha256"} <= _columns(file):
            for row in read_table(file).drop_duplicates("file").to_dict("records"):
                path = workdir / (RAW if "collection" in row else "") / row["file"]
                yield Origin(_plain(path), row["sha256"], row.get("checksum_of", "file"))

    def table(self, name: str | Path) -> pd.DataFrame:
        """The table of this name, without its suffix."""
        return read_table(self.folder / f"{name}.parquet")

    def has(self, *names: str | Path) -> bool:
        return all((self.folder / f"{name}.parquet").is_file() for name in names)


def _plain(path: Path) -> Path:
    return Path(os.path.normpath(path))


def _columns(file: Path) -> set[str]:
    try:
        return set(pq.read_schema(file).names)
    except pa.ArrowException:
        return set()
