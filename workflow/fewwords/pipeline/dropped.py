"""The files that users drop into a folder.

They reach a rule as a digest in its params, not as inputs: Snakemake would read braces and angle
brackets in their names as wildcards, and would miss an edit that kept an old date.
"""

import hashlib
from pathlib import Path

from fewwords.files import checksum


def dropped_files(folder: str | Path) -> list[Path]:
    """Every file under ``folder`` but notes, hidden files and office programs' lock files."""

    def is_data(path: Path) -> bool:
        hidden = any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        aside = path.suffix.lower() == ".md" or path.name.lower() in ("thumbs.db", "desktop.ini")
        return path.is_file() and not hidden and not aside

    return sorted(filter(is_data, Path(folder).rglob("*")))


def dropped_digest(folder: str | Path) -> str:
    """Changes when a file is added, removed, renamed or edited."""
    files = [(str(path.relative_to(folder)), checksum(path)) for path in dropped_files(folder)]
    return hashlib.sha256(ascii(files).encode()).hexdigest()[:16]
