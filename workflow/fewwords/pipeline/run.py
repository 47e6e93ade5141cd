"""Carrying out one job: read its inputs, call its function, write its outputs.

A step is a plain function. Its parameters are the rule's named inputs and settings. An input
annotated ``pd.DataFrame`` arrives as a table (several files, joined), ``Path`` as a path and
``list[Path]`` as paths. An ``Annotated[T, build]`` arrives as ``build(*paths)``. The step
returns a table, text, bytes or a figure, or a dict of them by output name. A directory output takes
(file name, content) pairs.

Two settings never reach the function: ``dpi``, and ``digest``, which stands for files that the step
finds for itself, so that Snakemake reruns the job when they change.
"""

import json
import logging
import os
import sys
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import pandas as pd

from fewwords import __version__
from fewwords.errors import InputError
from fewwords.files import replacing
from fewwords.pipeline.records import verified_checksum, write_record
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


def _write(content: Any, path: Path, provenance: dict[str, Any], dpi: int | None) -> None:
    mark = SYNTHETIC_MARK * provenance["synthetic"]
    if isinstance(content, pd.DataFrame):
        write_table(content, path, provenance)
    elif isinstance(content, str | bytes):
        if isinstance(content, str):
            content = (f"**{mark}**\n\n" * (bool(mark) and path.suffix == ".md") + content).encode()
        with replacing(path) as draft:
            draft.write_bytes(content)
    elif hasattr(content, "savefig"):
        # Imported by name, so that plotting code is in no table's code digest.
        import_module("fewwords.plotting").save(content, path, dpi, mark)
    else:
        path.mkdir(parents=True, exist_ok=True)
        for name, member in content:
            _write(member, path / name, provenance, dpi)
        return
    write_record(path, provenance)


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

    result = function(**inputs, **settings)
    for name, paths in files["outputs"].items():
        for path in paths:
            _write(result[name] if name else result, Path(path), provenance, dpi)


def main(step: str, files: str, log: str) -> int:
    """Run a job, with its messages both on the terminal and in its log."""
    handlers: list[logging.Handler] = [
        logging.StreamHandler(),
        logging.FileHandler(log, "w", encoding="utf-8"),
    ]
    logging.basicConfig(format="%(message)s", handlers=handlers)
    logging.getLogger("fewwords").setLevel(logging.INFO)
    logging.captureWarnings(True)
    # On a full disk the log cannot be written either, and the terminal must do.
    logging.raiseExceptions = False
    try:
        run(json.loads(step), json.loads(files))
    except (InputError, OSError) as error:
        logging.error("fewwords: %s", error)
        return 1
    except Exception:
        logging.exception("This is a fault in fewwords; please report it.")
        return 1
    return 0


if __name__ == "__main__":
    status = main(*sys.argv[1:])
    # Unloading pandas and Matplotlib takes a quarter of a small job's time, and all is written.
    logging.shutdown()
    sys.stdout.flush()
    os._exit(status)
