"""Making the working folder ready for a run."""

import atexit
import os
import shutil
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from fewwords.errors import InputError
from fewwords.locks import LockedError, locked


def check_writable(folder: Path) -> None:
    """Refuse a folder that cannot be written to or, if it is new, made."""
    existing = next(path for path in (folder, *folder.parents) if path.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise InputError(f"cannot write in {existing.resolve()}; choose a folder that is writable")


def claim(results: Path, outdated: Iterable[Path]) -> None:
    """Lock ``results`` until this process ends, however it ends, and clear earlier runs' litter."""
    held = ExitStack()
    atexit.register(held.close)
    try:
        held.enter_context(locked(results, wait=False))
    except LockedError:
        raise InputError(f"another run is writing to {results}; wait for it to end") from None
    # The demo's folder has a lock of its own.
    drafts = (path for path in results.rglob(".writing-*") if results / "demo" not in path.parents)
    for path in [*drafts, *outdated]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
