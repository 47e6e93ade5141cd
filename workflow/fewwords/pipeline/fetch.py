"""Getting raw files. Whatever its origin, a file is used only when its checksum matches."""

import logging
import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from fewwords.errors import InputError
from fewwords.files import checksum
from fewwords.locks import locked
from fewwords.pipeline.archives import content_checksum
from fewwords.pipeline.sources import read_sources
from fewwords.tables import Table

RAW = Path("data/raw")
STALL_SECONDS = 30.0
_DRAFT = ".fetching-"
CHECKSUMS: dict[str, Callable[[Path], str]] = {"file": checksum, "content": content_checksum}

SOURCES = Table(
    "One raw file, found and checked.",
    collection="the group of files that is fetched together",
    file="its path under data/raw",
    addresses="its public addresses, best first",
    sha256="its checksum",
    checksum_of="what the checksum covers: the file, or the content of an archive",
    bytes="its size [bytes]",
    licence="its owner and terms of use",
)

log = logging.getLogger(__name__)


def fetch_collection(table: str, collection: str, raw: Path = RAW) -> pd.DataFrame:
    """Fetch every file of a collection."""
    sources = read_sources(Path(table), collection)
    missing: list[str] = []
    for source in sources:
        try:
            # Once one download has failed, the others would only wait for the same dead network.
            fetch(source | {"addresses": ""} if missing else source, raw)
        except InputError as error:
            missing.append(source["file"] if missing else str(error))
    if missing:
        first, advice = missing[0].rsplit("\n", 1)
        shown = ", ".join(missing[1:6]) + (", …" if len(missing) > 6 else "")
        others = f"Also missing ({len(missing) - 1}): {shown}. Their addresses are in {table}.\n"
        raise InputError(f"{first}\n{others if missing[1:] else ''}{advice}")
    return SOURCES(pd.DataFrame(sources).astype({"bytes": int}))


def raw_file(sources: pd.DataFrame, file: str, raw: Path = RAW) -> Path:
    """The path of a fetched file. It is checked again, and replaced if it was lost or damaged."""
    source = sources[sources["file"] == file].iloc[0]
    return fetch({str(column): value for column, value in source.items()}, raw)


def fetch(source: Mapping[str, Any], raw: Path = RAW) -> Path:
    """Look in ``raw``, then in the folders of FEWWORDS_MIRRORS, then at each address."""
    target: Path = raw / source["file"]
    if not _matches(target, source):
        with _sole_use(target.parent):
            # Another job may have brought it meanwhile.
            if not _matches(target, source):
                _replace(target, source)
    return target


def _matches(path: Path, source: Mapping[str, Any]) -> bool:
    return path.exists() and CHECKSUMS[source["checksum_of"]](path) == source["sha256"]


@contextmanager
def _sole_use(folder: Path) -> Iterator[None]:
    """Wait for other jobs that fetch into ``folder``, and clear what killed ones left there."""
    with locked(folder):
        for draft in folder.glob(f"{_DRAFT}*"):
            shutil.rmtree(draft)
        yield


def _replace(target: Path, source: Mapping[str, Any]) -> None:
    failures = [f"{target}: wrong checksum"] if target.exists() else []
    folders = filter(None, os.environ.get("FEWWORDS_MIRRORS", "").split(os.pathsep))
    copies = [Path(folder).expanduser() / source["file"] for folder in folders]
    for origin in [*filter(Path.is_file, copies), *source["addresses"].split()]:
        with TemporaryDirectory(dir=target.parent, prefix=_DRAFT) as folder:
            draft = Path(folder, target.name)
            failure = _bring(origin, draft)
            if not failure and _matches(draft, source):
                _set_aside(target)
                draft.replace(target)
                return
        failures.append(f"{origin}: {failure or 'wrong checksum'}")

    raise InputError(
        "\n".join(
            [
                f"no source gave {source['file']} (SHA-256 {source['sha256']}).",
                *(f"  {failure}" for failure in failures),
                f"Put a copy at {target}, or in a folder of the mirrors setting, and run again.",
                "The demo needs no download: fewwords run --configfile config/demo.yaml",
            ]
        )
    )


def _bring(origin: Path | str, draft: Path) -> str | None:
    """Copy or download ``origin``. A fault of the origin is returned; one of this disk, raised."""
    if isinstance(origin, Path):
        if not os.access(origin, os.R_OK):
            return "not readable"
        shutil.copyfile(origin, draft)
        return None

    import pooch
    import requests

    try:
        pooch.HTTPDownloader(timeout=STALL_SECONDS, chunk_size=1 << 16)(origin, str(draft), None)
    except requests.HTTPError as error:
        return f"the server answered {error.response.status_code}"
    except requests.RequestException as error:
        return f"no complete answer ({type(error).__name__})"
    return None


def _set_aside(target: Path) -> None:
    """Keep a file that failed its checksum: someone may have edited it on purpose."""
    if target.exists():
        names = (target.with_name(f"{target.name}.mismatch{number}") for number in count(1))
        kept = target.rename(next(name for name in names if not name.exists()))
        log.warning("%s had the wrong checksum, and is kept as %s", target, kept.name)
