"""The report of a run in which some studies could not be finished."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from fewwords.errors import InputError
from fewwords.pipeline.outcome import Outcome


def write_partial_report(outcome: Outcome) -> list[str]:
    """Run the report's job on the finished studies, and return the titles of the others.

    Snakemake never starts a job that lacks an input. The record of this report names what is
    missing, so that the next run finds it stale.
    """
    job = next((job for job in outcome.unfinished if job.rule == "build_report"), None)
    if job is None:
        return []

    def study_of(file: str | Path) -> str:
        name = Path(file).relative_to(outcome.results)
        return name.stem if name.parts[0] == "explorers" else name.parts[0]

    current = set(outcome.current())
    missing = {
        study_of(file): (outcome.cause(file) or "Its jobs did not finish.").splitlines()[0]
        for file in job.inputs
        if file not in current
    }
    inputs = {
        name: [file for file in files if study_of(file) not in missing]
        for name, files in job.files["inputs"].items()
    }
    if not missing or not inputs["claims"]:
        return []
    step = job.step | {"settings": job.step["settings"] | {"missing": missing}}
    job = replace(job, step=step, files=job.files | {"inputs": inputs})
    for output in job.outputs:
        output.unlink(missing_ok=True)
    command = [sys.executable, "-P", "-m", "fewwords.pipeline.start"]
    job.log.parent.mkdir(parents=True, exist_ok=True)
    with job.log.open("wb") as log:
        status = subprocess.call([*command, json.dumps(step), json.dumps(job.files)], stderr=log)
    if status:
        raise InputError(job.error() or f"the report could not be written; see {job.log}")
    return [step["settings"]["sections"][study]["title"] for study in missing]
