"""Describing a job, on Snakemake's side, for ``fewwords.pipeline.run`` to carry out."""

import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from fewwords.files import checksum
from fewwords.pipeline.code import code_digest

ERROR_MARK = "fewwords: "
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
            "user_checksums": [_checksum(path) for paths in given.values() for path in paths],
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


def failure_message(run_logs: Iterable[str]) -> str:
    """What the failed jobs of a run told the user, to repeat after Snakemake's own account."""
    account = "".join(Path(log).read_text(errors="replace") for log in run_logs)
    logs = sorted(set(re.findall(r"log: (.*?) \(check log file", account)))
    texts = (Path(log).read_text(encoding="utf-8") for log in logs if Path(log).is_file())
    told = (text[text.index(ERROR_MARK) :].strip() for text in texts if ERROR_MARK in text)
    # Advice that several jobs give is said once, at the end.
    lines = "\n".join(told).splitlines()
    return "\n".join(reversed(dict.fromkeys(reversed(lines))))
