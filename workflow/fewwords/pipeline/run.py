"""Carrying out one job: read its inputs, call its function, write its outputs.

A step is a plain function. Its parameters are the rule's named inputs and settings. An input
annotated ``pd.DataFrame`` arrives as a table (several files, joined), ``Path`` as a path and
``list[Path]`` as paths. It returns a table, a text or a figure, or a dict of them by output
name. A directory output takes (file name, content) pairs.
"""

import json
import logging
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, get_type_hints

import pandas as pd

from fewwords import __version__
from fewwords.errors import InputError
from fewwords.files import checksum, replacing
from fewwords.tables import read_table, write_table

SYNTHETIC_MARK = "SYNTHETIC DATA: a demonstration, not a finding"


def _argument(files: list[str], annotation: object) -> object:
    paths = [Path(file) for file in files]
    if annotation == list[Path]:
        return paths
    if annotation in (Path, Path | None):
        return paths[0]
    tables = [read_table(path) for path in paths]
    return tables[0] if len(tables) == 1 else pd.concat(tables, ignore_index=True)


def _write(content: Any, path: Path, provenance: dict[str, Any], dpi: int | None) -> None:
    synthetic = provenance["synthetic"]
    if isinstance(content, pd.DataFrame):
        write_table(content, path, provenance)
    elif isinstance(content, str):
        with replacing(path) as draft:
            mark = f"**{SYNTHETIC_MARK}**\n\n" if synthetic and path.suffix == ".md" else ""
            draft.write_text(mark + content, encoding="utf-8")
    elif hasattr(content, "savefig"):
        # Imported by name, so that plotting code is in no table's code digest.
        save = import_module("fewwords.plotting").save
        save(content, path, dpi, SYNTHETIC_MARK * synthetic, provenance)
    else:
        path.mkdir(parents=True, exist_ok=True)
        for name, member in content:
            _write(member, path / name, provenance, dpi)


def run(step: dict[str, Any], files: dict[str, dict[str, list[str]]]) -> None:
    """Carry out a job that ``fewwords.pipeline.jobs`` described."""
    module, _, name = step["step"].partition(":")
    function = getattr(import_module(f"fewwords.{module}"), name)
    hints = get_type_hints(function)
    inputs = {name: _argument(paths, hints[name]) for name, paths in files["inputs"].items()}
    checksums = {path: checksum(Path(path)) for paths in files["inputs"].values() for path in paths}
    provenance = step | {"inputs": checksums, "version": __version__}
    settings = dict(step["settings"])
    dpi = settings.pop("dpi", None)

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
    sys.exit(main(*sys.argv[1:]))
