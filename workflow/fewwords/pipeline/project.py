"""Where the library and the shipped workflow are."""

from pathlib import Path
from typing import Any

import yaml

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the Snakefile, rules and defaults inside the package; a checkout, around it.
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parent.parent


def read_yaml(path: Path) -> Any:
    """A YAML file's content, by the quick parser where there is one."""
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
