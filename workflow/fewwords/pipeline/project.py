"""Where the library and the shipped workflow are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the Snakefile, rules and defaults inside the package; a checkout, around it.
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parent.parent
