"""Checks that hold for every study. Each yields one sentence per fault."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import pandas as pd
import pyarrow as pa

from fewwords.audit.results import Results
from fewwords.claims import verdicts
from fewwords.pipeline.code import code_digest
from fewwords.pipeline.dropped import dropped_digest
from fewwords.pipeline.fetch import CHECKSUMS


@cache
def _checksum(path: Path, of: str, _modified: int) -> str:
    return CHECKSUMS[of](path)


def current_checksum(path: Path, of: str = "file") -> str | None:
    """None if there is no such file."""
    return _checksum(path, of, path.stat().st_ctime_ns) if path.is_file() else None


def files_are_as_written(results: Results) -> Iterator[str]:
    """Every file has the checksum it was written with"""
    for file in results.files:
        if (record := results.record(file)) is None:
            yield f"{file} has no record; the workflow did not write it"
        elif current_checksum(file) != record["sha256"]:
            yield f"{file} has changed since it was written"


def inputs_are_unchanged(results: Results) -> Iterator[str]:
    """No file is stale: its inputs, and the raw files at hand, are as they were"""
    for file in results.files:
        settings = (results.record(file) or {}).get("settings", {})
        if {"folder", "digest"} <= set(settings):
            folder = results.workdir(file) / settings["folder"]
            if folder.is_dir() and dropped_digest(folder) != settings["digest"]:
                yield f"{file} is stale: the files in {folder} have changed"
        for origin in results.origins(file):
            now = current_checksum(origin.path, origin.checksum_of)
            if now is None and origin.path.is_relative_to(results.folder):
                yield f"{file} was made from {origin.path}, which is missing"
            elif now not in (None, origin.sha256):
                yield f"{file} is stale: {origin.path} is not the file it was made from"


def made_by_other_code(results: Results) -> list[Path]:
    """The results whose step has been edited, moved or removed since they were made."""
    records = {file: results.record(file) for file in results.files}
    return [
        file
        for file, record in records.items()
        if record and record["code"] != code_digest(record["step"].partition(":")[0])
    ]


def distributions_sum_to_one(results: Results) -> Iterator[str]:
    """Distributions are not negative and sum to one"""
    for file in (file for file in results.files if file.suffix == ".parquet"):
        try:
            table = pd.read_parquet(file)
        except (pa.ArrowException, OSError):
            yield f"{file} is not a readable table"
            continue
        declared, table.attrs = table.attrs.get("distribution"), {}
        if declared and len(table):
            column = declared["column"]
            within = [name for name in declared["within"] if name in table]
            groups = [table[name] for name in within] or [0] * len(table)
            totals = table[column].groupby(groups).sum()
            if not (table[column] >= 0).all():
                yield f"{file} has a negative or missing {column}"
            for key, total in totals[(totals - 1).abs() > 1e-4].head(1).items():
                yield f"{file}: {column} sums to {total:.6f} where {', '.join(within)} = {key}"


def verdicts_follow_from_values(results: Results) -> Iterator[str]:
    """Each claim shows its study's finding, and the verdict that follows from it"""
    for file in (file for file in results.files if file.name == "claims.parquet"):
        claims = results.table(file.relative_to(results.folder).with_suffix(""))
        synthetic = (results.record(file) or {}).get("synthetic", False)
        for name in claims.loc[claims["verdict"] != verdicts(claims, synthetic), "id"]:
            yield f"{file}: the verdict on {name} does not follow from its values"
        for study, rows in claims.groupby("study"):
            found = results.table(f"{study}/findings").set_index("id")["reproduced"]
            if not rows.set_index("id")["reproduced"].equals(found.reindex(rows["id"])):
                yield f"{file} does not show the values in {study}/findings.parquet"
