"""Tables that are slow to make, kept on disk between calls."""

import hashlib
import logging
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

import pandas as pd
from platformdirs import user_cache_path

from fewwords.errors import InputError
from fewwords.pipeline.project import PACKAGE
from fewwords.tables import read_table, write_table

Tables = dict[str, pd.DataFrame]
log = logging.getLogger(__name__)


def cache_folder() -> Path:
    """FEWWORDS_CACHE, or this user's cache folder. It is safe to delete."""
    return Path(os.environ.get("FEWWORDS_CACHE") or user_cache_path("fewwords"))


@cache
def _library_digest() -> bytes:
    files = (path for part in ("core", "naming", "color") for path in (PACKAGE / part).glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(files))).digest()


def kept(what: str, key: object, names: list[str], make: Callable[[], Tables]) -> Tables:
    """The named tables, made anew unless this code has made them for this key before."""
    digest = hashlib.sha256(_library_digest() + repr((what, key)).encode()).hexdigest()
    folder = cache_folder() / digest[:20]

    def stored() -> Tables:
        return {name: read_table(folder / f"{name}.parquet") for name in names}

    try:
        return stored()
    except InputError:
        log.info("Preparing %s; later calls will reuse it.", what)
    made = make()
    try:
        for name, table in made.items():
            write_table(table, folder / f"{name}.parquet", {"holds": what})
    except InputError as error:
        raise InputError(f"{error}; set FEWWORDS_CACHE to a folder that is writable") from None
    return stored()
