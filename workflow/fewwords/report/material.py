"""The results that one section's template may quote and show."""

import json
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from fewwords.claims import shown_here, shown_tolerance
from fewwords.pipeline.records import read_record
from fewwords.pipeline.studies import Study, studies, title_of
from fewwords.report.embedding import Picture, picture
from fewwords.report.sections import table_file
from fewwords.tables import read_table, settings_behind


@dataclass
class Material:
    """Names of tables and figures start from the section's folder, and have no suffix."""

    name: str
    results: Path
    files: list[str]
    """The section's own inputs, within the results."""
    readable: set[str]
    """The inputs of all sections. A template reads nothing that the page's record lacks."""

    @property
    def study(self) -> Study | None:
        """None for a user's domain."""
        return studies().get(self.name)

    @property
    def title(self) -> str:
        return title_of(self.name)

    @property
    def anchor(self) -> str:
        return self.name if self.study else f"domain-{self.name}"

    def _path(self, file: str) -> Path:
        if file not in self.readable:
            raise KeyError(f"{file} is not an input of the report; list it in study.yaml's tables")
        return self.results / file

    def table_file(self, name: str) -> str:
        """The table's path within the results."""
        return self._path(table_file(self.name, name)).relative_to(self.results).as_posix()

    def has(self, name: str) -> bool:
        """Whether this run made the table for the report."""
        return table_file(self.name, name) in self.readable

    def table(self, name: str) -> pd.DataFrame:
        return read_table(self.results / self.table_file(name))

    def settings(self, name: str) -> dict[str, Any]:
        """The settings that a table was made with."""
        return settings_behind(self.results / self.table_file(name))

    def user_files(self, name: str) -> list[str]:
        """The names of the files from outside the results that a table was made from."""
        record = read_record(self.results, self.results / self.table_file(name)) or {"inputs": []}
        inputs = map(Path, record["inputs"])
        return [path.name for path in inputs if not path.is_relative_to(record["results"])]

    def text(self, file: str) -> str:
        return self._path(f"{self.name}/{file}").read_text(encoding="utf-8")

    def picture(self, name: str) -> Picture:
        return picture(self._path(f"{self.name}/{name}.png"))

    def figures(self, pattern: str = "*") -> list[str]:
        """The names of the section's figures that match."""
        names = (file.removeprefix(f"{self.name}/") for file in self.files)
        return [name.removesuffix(".png") for name in names if fnmatchcase(name, f"{pattern}.png")]

    @property
    def tables(self) -> list[str]:
        """The paths of the section's tables. Its claims are in the page's table of all claims."""
        return [
            file
            for file in self.files
            if file.endswith(".parquet") and file != f"{self.name}/claims.parquet"
        ]

    @cached_property
    def explorer(self) -> Any:
        """The data of the section's explorer, if it has one."""
        file = f"explorers/{self.name}.json"
        return json.loads(self._path(file).read_bytes()) if file in self.files else None

    @cached_property
    def found(self) -> dict[str, float | None]:
        """Each finding's value, by id: 1 or 0 for a statement, and None if it was not tested."""
        rows = self.table("findings").to_dict("records")
        return {
            row["id"]: None if pd.isna(row["reproduced"]) else row["reproduced"] for row in rows
        }

    @cached_property
    def claims(self) -> list[dict[Any, Any]]:
        """The study's claims, each with its values in words and the tables that it rests on."""
        if not (self.study and self.study.claims):
            return []
        claims = self.table("claims").to_dict("records")
        for claim in claims:
            tables = [
                name
                for name, patterns in self.study.tables.items()
                if any(fnmatchcase(claim["id"], pattern) for pattern in patterns)
            ]
            claim["tables"] = tables or ["findings"]
            claim["here"], claim["allowed"] = shown_here(claim), shown_tolerance(claim)
        return claims
