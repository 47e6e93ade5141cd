"""Set up a folder for `fewwords run`, with settings and examples to edit.

Nothing that is already there is overwritten.
"""

import argparse
import shutil
from pathlib import Path

from fewwords.pipeline.project import PROJECT

_COPIED = ("config/*.yaml", "profiles/slurm/*", "data/*/README.md", "examples/**/*.*")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path)


def run(arguments: argparse.Namespace) -> None:
    for shipped in (path for pattern in _COPIED for path in sorted(PROJECT.glob(pattern))):
        target = arguments.folder / shipped.relative_to(PROJECT)
        if target.exists() or target.is_symlink():
            print(f"kept     {target}")
        else:
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(shipped, target)
            print(f"created  {target}")
    print("In that folder, `fewwords run color` reproduces the color naming study.")
