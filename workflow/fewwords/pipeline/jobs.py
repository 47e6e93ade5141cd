"""Describing a job, on Snakemake's side, for ``fewwords.pipeline.run`` to carry out."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from fewwords.files import checksum
from fewwords.pipeline.code import code_digest
from fewwords.printing import ERROR_MARK

LOG_HEAD = "This is the log of a fewwords job."
# Snakemake asks for a job's params more than once, and several jobs may share a file.
_checksum = cache(checksum)


class UserFiles(list[Path]):
    """Files that reach a step through its params, for the reasons in ``pipeline.dropped``."""


def describe_step(function: str, arguments: dict[str, Any], results: str, synthetic: bool) -> str:
    """Everything but other jobs' results that decides a job's own."""
    given = {name: value for name, value in arguments.items() if isinstance(value, UserFiles)}
    return json.dumps(
        {
            "step": function,
            "settings": {name: value for name, value in arguments.items() if name not in given},
            "user_files": {name: list(map(str, paths)) for name, paths in given.items()},
            "user_checksums": {
                str(path): _checksum(path) for paths in given.values() for path in paths
            },
            "code": code_digest(function.partition(":")[0]),
            "results": results,
            "synthetic": synthetic,
        }
    )


def describe_files(inputs: Any, outputs: Any) -> str:
    """A job's files by name. An only output needs none."""

    def listed(files: str | Iterable[str]) -> list[str]:
        return [str(files)] if isinstance(files, str) else [str(file) for file in files]

    named_outputs = dict(outputs.items()) or {"": outputs}
    return json.dumps(
        {
            "inputs": {name: listed(files) for name, files in inputs.items()},
            "outputs": {name: listed(files) for name, files in named_outputs.items()},
        }
    )


@dataclass(frozen=True, eq=False)
class Job:
    """A job of the plan, as :func:`describe_step` and :func:`describe_files` gave it."""

    rule: str
    step: dict[str, Any]
    files: dict[str, dict[str, list[str]]]
    log: Path

    @cached_property
    def inputs(self) -> list[Path]:
        return [Path(file) for files in self.files["inputs"].values() for file in files]

    @cached_property
    def outputs(self) -> list[Path]:
        return [Path(file) for files in self.files["outputs"].values() for file in files]

    def error(self) -> str:
        """What the job told the user as it failed; empty if it could not."""
        told = self.log.read_text("utf-8", errors="replace") if self.log.is_file() else ""
        _, mark, message = f"\n{told}".rpartition(f"\n{ERROR_MARK}")
        return message.strip() if mark else ""
