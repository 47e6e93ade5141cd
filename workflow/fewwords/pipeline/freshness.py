"""Whether a job's results are current, by their records alone.

Snakemake keeps its own account in ``.snakemake/``, which is often lost when a project is copied,
and without it compares only dates.
"""

import json
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path

from fewwords.pipeline.jobs import Job
from fewwords.pipeline.records import Record, read_record


def stale_jobs(results: Path, jobs: Iterable[Job]) -> list[Job]:
    """The jobs whose outputs were made by other code, or from other settings or inputs."""
    record_of = cache(partial(read_record, results))
    return [
        job
        for job in jobs
        if not all(_is_current(results, job, output, record_of) for output in job.outputs)
    ]


def _is_current(
    results: Path, job: Job, output: Path, record_of: Callable[[Path], Record | None]
) -> bool:
    record = record_of(output)
    if record is None or _recipe(record) != _recipe(job.step):
        return False
    if not all((output / member).is_file() for member in record.get("members", ())):
        return False
    now = {str(file): (record_of(file) or {}).get("sha256") for file in job.inputs}
    now |= job.step["user_checksums"]
    return _portable(now, results) == _portable(record["inputs"], Path(record["results"]))


def _recipe(described: Record) -> str:
    """As text, because the order of a setting's entries may matter."""
    return json.dumps([described.get(key) for key in ("step", "settings", "code", "synthetic")])


def _portable(checksums: dict[str, str | None], results: Path) -> list[tuple[Path, str | None]]:
    """Inputs in their order, named so that it does not matter what the results folder is called."""
    paths = {Path(name): sha256 for name, sha256 in checksums.items()}
    return [
        (path.relative_to(results) if path.is_relative_to(results) else path, sha256)
        for path, sha256 in paths.items()
    ]
