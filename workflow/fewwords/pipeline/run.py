"""Carrying out one job: read its inputs, call its function, write its outputs.

A step is a plain function. Its parameters are the rule's named inputs and settings. An input
annotated ``pd.DataFrame`` arrives as a table (several files, joined), ``Path`` as a path and
``list[Path]`` as paths. An ``Annotated[T, build]`` arrives as ``build(*paths)``. The step
returns a table, text, bytes or a figure, or a dict of them by output name. A directory output takes
(file name, content) pairs.

Two settings never reach the function: ``dpi``, and ``digest``, which stands for files that the step
finds for itself, so that Snakemake reruns the job when they change.

What the library logs during a job, at INFO or above, is a note for the user. It is kept in the
records, and shown when the run ends.
"""

import io
import json
import logging
import re
import sys
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import pandas as pd

from fewwords import __version__
from fewwords.errors import InputError
from fewwords.pipeline.records import Record, recorded, verified_checksum, write_record
from fewwords.printing import ERROR_MARK
from fewwords.tables import read_table, write_table

SYNTHETIC_MARK = "SYNTHETIC DATA: a demonstration, not a finding"


def _argument(files: list[str], annotation: object) -> object:
    paths = [Path(file) for file in files]
    if annotation == list[Path]:
        return paths
    if annotation in (Path, Path | None):
        return paths[0]
    if get_origin(annotation) is Annotated:
        return get_args(annotation)[1](*paths)
    tables = [read_table(path) for path in paths]
    return tables[0] if len(tables) == 1 else pd.concat(tables, ignore_index=True)


def _without_drafts(message: str) -> str:
    """A message about a file that is being written, under the name that the file will have."""
    return re.sub(r"\.writing-\w{8}[/\\]", "", message)


class _Notes(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.taken: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        record.msg, record.args = _without_drafts(record.getMessage()), ()
        self.taken.append(record.msg)


def _write(content: Any, path: Path, provenance: Record, dpi: int | None, notes: list[str]) -> None:
    mark = SYNTHETIC_MARK * provenance["synthetic"]
    record = provenance | {"notes": notes}
    # Two modules are imported by name, so that their code is in no table's digest.
    if isinstance(content, pd.DataFrame):
        headline = import_module("fewwords.pipeline.headlines").headline(path.stem, content)
        with recorded(path, record | {"headline": headline}) as draft:
            write_table(content, draft, provenance)
    elif isinstance(content, str | bytes):
        if isinstance(content, str):
            content = (f"**{mark}**\n\n" * (bool(mark) and path.suffix == ".md") + content).encode()
        with recorded(path, record) as draft:
            draft.write_bytes(content)
    elif hasattr(content, "savefig"):
        with recorded(path, record) as draft:
            import_module("fewwords.plotting").save(content, draft, dpi, mark)
    else:
        path.mkdir(parents=True, exist_ok=True)
        members = []
        for name, member in content:
            _write(member, path / name, provenance, dpi, notes)
            members.append(name)
        write_record(path, record | {"sha256": None, "members": members})


def run(step: dict[str, Any], files: dict[str, dict[str, list[str]]]) -> None:
    """Carry out a job that ``fewwords.pipeline.jobs`` described."""
    module, _, name = step["step"].partition(":")
    function = getattr(import_module(f"fewwords.{module}"), name)
    hints = get_type_hints(function, include_extras=True)
    results, sources = Path(step["results"]), files["inputs"] | step["user_files"]
    checksums = {path: verified_checksum(results, Path(path)) for path in chain(*sources.values())}
    inputs = {name: _argument(paths, hints[name]) for name, paths in sources.items()}
    provenance = {key: step[key] for key in ("step", "settings", "code", "results", "synthetic")}
    provenance |= {"inputs": checksums, "version": __version__}
    settings = dict(step["settings"])
    dpi = settings.pop("dpi", None)
    settings.pop("digest", None)

    logging.getLogger("fewwords").addHandler(notes := _Notes())
    result = function(**inputs, **settings)
    for name, paths in files["outputs"].items():
        for path in paths:
            _write(result[name] if name else result, Path(path), provenance, dpi, notes.taken)


def main(step: str, files: str) -> int:
    """Run a job. Standard error is its log, which ends with the cause if it fails."""
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("fewwords").setLevel(logging.INFO)
    logging.captureWarnings(True)
    logging.raiseExceptions = False
    try:
        run(json.loads(step), json.loads(files))
    except (InputError, OSError) as error:
        cause = _without_drafts(str(error))
    except MemoryError:
        cause = f"{json.loads(step)['step']} ran out of memory"
    except Exception as error:
        logging.exception("")
        where = f"{json.loads(step)['step']} ({type(error).__name__})"
        cause = f"this is a fault in fewwords, in {where}; please report it, with the job's log"
    else:
        return 0
    try:
        print(f"{ERROR_MARK}{cause}", file=sys.stderr, flush=True)
    except OSError:
        # On a full disk the log cannot be written either, and the terminal must do.
        print(f"{ERROR_MARK}{cause}")
    return 1
