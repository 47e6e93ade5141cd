"""The conda environment that jobs run in under ``--sdm conda``."""

from pathlib import Path

import yaml

from fewwords.files import replacing
from fewwords.pipeline.project import PACKAGE, PROJECT

SHIPPED = PROJECT / "envs" / "fewwords.yaml"


def self_contained(folder: Path) -> Path:
    """Write the shipped environment into ``folder``, with the pinned versions spelled out.

    Snakemake copies an environment's file without the files that it names, and makes a new
    environment only when that one file changes.
    """
    environment = yaml.safe_load(SHIPPED.read_bytes())
    pins = SHIPPED.with_name("requirements.txt").read_text(encoding="utf-8").splitlines()
    environment["dependencies"][-1]["pip"] = pins
    path = folder.resolve() / SHIPPED.name
    with replacing(path) as draft:
        draft.write_text(yaml.safe_dump(environment), encoding="utf-8")
    return path


def library_alone(folder: Path) -> Path:
    """A folder for PYTHONPATH that holds this library, without the packages installed beside it."""
    link = folder.resolve() / "library" / PACKAGE.name
    if link.resolve() != PACKAGE:
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(PACKAGE)
    return link.parent
