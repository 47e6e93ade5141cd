"""The report of a run in which some studies could not be finished."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from fewwords.errors import InputError
from fewwords.pipeline.outcome import Outcome
from fewwords.pipeline.studies import title_of


def write_partial_report(outcome: Outcome) -> list[str]:
    """Run the report's job on the finished sections, and return the titles of the others.

    Snakemake never starts a job that lacks an input. The record of this report names what is
    missing, so that the next run finds it stale.
    """
    job = next((job for job in outcome.unfinished if job.rule == "build_report"), None)
    if job is None:
        return []
    results, sections = outcome.results, job.step["settings"]["sections"]
    current, missing = set(outcome.current()), {}
    for name, files in sections.items():
        if lacking := [results / file for file in files if results / file not in current]:
            cause = next(filter(None, map(outcome.cause, lacking)), "Its jobs did not finish.")
            missing[name] = cause.splitlines()[0]
    if len(missing) in (0, len(sections)):
        return []
    kept = {results / file for name in sections.keys() - missing for file in sections[name]}
    inputs = {"files": [file for file in job.files["inputs"]["files"] if Path(file) in kept]}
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
    return [title_of(name) for name in missing]
