"""Getting raw files. Whatever its origin, a file is used only when its checksum matches."""

import logging
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cached_property
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import pandas as pd

from fewwords.errors import InputError
from fewwords.files import checksum
from fewwords.locks import locked
from fewwords.pipeline.archives import content_checksum
from fewwords.pipeline.rows import rows_checksum
from fewwords.pipeline.sources import read_sources
from fewwords.tables import Table

if TYPE_CHECKING:
    from fewwords.pipeline.downloads import Downloader

Source = Mapping[str, Any]
Folders = Iterable[str | Path]

RAW = Path("data/raw")
_DEMO_ADVICE = "The demo needs no download: fewwords run --configfile config/demo.yaml"
_DRAFT = ".fetching-"
CHECKSUMS: dict[str, Callable[[Path], str]] = {
    "file": checksum,
    "content": content_checksum,
    "rows": rows_checksum,
}

SOURCES = Table(
    "One raw file, found and checked.",
    collection="the group of files that is fetched together",
    file="its path under data/raw",
    addresses="its public addresses, best first",
    sha256="its checksum",
    checksum_of="what the checksum covers: the file, the content of an archive, or a table's rows",
    bytes="its size [bytes]",
    licence="its owner and terms of use",
)

log = logging.getLogger(__name__)


class _MissingFileError(InputError):
    """No origin gave a file. Its message says what each one did, and what to do."""

    def __init__(self, source: Source, target: Path, failures: list[str]) -> None:
        self.file = source["file"]
        self.account = [
            f"no source gave {self.file} (SHA-256 {source['sha256']}).",
            *(f"  {failure}" for failure in failures),
            f"Put a copy at {target}, or in a folder of the mirrors setting, and run again.",
        ]
        super().__init__("\n".join([*self.account, _DEMO_ADVICE]))


def fetch_collection(
    table: str, collection: str, raw: Path = RAW, mirrors: Folders = ()
) -> pd.DataFrame:
    """Fetch every file of a collection that can be had, as :func:`fetch` does."""
    sources = read_sources(Path(table), collection)
    for source in sources:
        _check_row(source, table)
    missing = []
    with _Fetcher(raw, mirrors) as fetcher:
        for source in sources:
            try:
                fetcher.fetch(source)
            except _MissingFileError as error:
                missing.append(error)
    if missing:
        lines, others = missing[0].account, [error.file for error in missing[1:]]
        if others:
            shown = ", ".join(others[:5]) + (", …" if len(others) > 5 else "")
            lines.append(f"Also missing ({len(others)}): {shown}. Their addresses are in {table}.")
        raise InputError("\n".join([*lines, _DEMO_ADVICE]))
    return SOURCES(pd.DataFrame(sources).astype({"bytes": int}))


def _check_row(source: Source, table: str) -> None:
    row = f"{table}, the row for {source.get('file')}"
    columns = set(SOURCES.columns)
    if set(source) | {"licence"} != columns or None in source.values():
        raise InputError(f"{row}: the cells must be {', '.join(SOURCES.columns)}")
    if source["checksum_of"] not in CHECKSUMS:
        raise InputError(f"{row}: checksum_of must be one of {', '.join(CHECKSUMS)}")
    if not source["bytes"].isdecimal():
        raise InputError(f"{row}: bytes must be a whole number")


def raw_file(sources: pd.DataFrame, file: str, raw: Path = RAW) -> Path:
    """The path of a fetched file. It is checked again, and replaced if it was lost or damaged."""
    source = sources[sources["file"] == file].iloc[0]
    return fetch({str(column): value for column, value in source.items()}, raw)


def fetch(source: Source, raw: Path = RAW, mirrors: Folders = ()) -> Path:
    """Look in ``raw``, then in the folders ``mirrors``, then at each address.

    If FEWWORDS_MIRRORS is set, its folders take the place of ``mirrors``.
    """
    with _Fetcher(raw, mirrors) as fetcher:
        return fetcher.fetch(source)


class _Fetcher(ExitStack):
    """Brings files into ``raw``. They share one downloader, which learns which hosts are down."""

    def __init__(self, raw: Path, mirrors: Folders) -> None:
        super().__init__()
        if "FEWWORDS_MIRRORS" in os.environ:
            mirrors = os.environ["FEWWORDS_MIRRORS"].split(os.pathsep)
        self._raw = raw
        self._mirrors = [Path(folder).expanduser() for folder in mirrors if folder]

    @cached_property
    def _downloader(self) -> "Downloader":
        from fewwords.pipeline.downloads import Downloader  # Most jobs download nothing.

        return self.enter_context(Downloader())

    def fetch(self, source: Source) -> Path:
        target: Path = self._raw / source["file"]
        if not _matches(target, source):
            with _sole_use(target.parent):
                # Another job may have brought it meanwhile.
                if not _matches(target, source):
                    self._replace(target, source)
        return target

    def _replace(self, target: Path, source: Source) -> None:
        failures = [f"{target}: wrong checksum"] if target.exists() else []
        for origin in self._origins(source):
            with TemporaryDirectory(dir=target.parent, prefix=_DRAFT) as folder:
                draft = Path(folder, target.name)
                failure = self._bring(origin, draft)
                if not failure and _matches(draft, source):
                    _set_aside(target)
                    draft.replace(target)
                    return
            failures.append(f"{origin}: {failure or 'wrong checksum'}")
        raise _MissingFileError(source, target, failures)

    def _origins(self, source: Source) -> Iterator[Path | str]:
        yield from filter(Path.is_file, (folder / source["file"] for folder in self._mirrors))
        yield from self._downloader.ranked(source["addresses"].split())

    def _bring(self, origin: Path | str, draft: Path) -> str | None:
        """Copy or download. A fault of the origin is returned; one of this disk, raised."""
        if isinstance(origin, str):
            return self._downloader.download(origin, draft)
        if not os.access(origin, os.R_OK):
            return "not readable"
        shutil.copyfile(origin, draft)
        return None


def _matches(path: Path, source: Source) -> bool:
    return path.exists() and CHECKSUMS[source["checksum_of"]](path) == source["sha256"]


@contextmanager
def _sole_use(folder: Path) -> Iterator[None]:
    """Wait for other jobs that fetch into ``folder``, and clear what killed ones left there."""
    with locked(folder):
        for draft in folder.glob(f"{_DRAFT}*"):
            shutil.rmtree(draft)
        yield


def _set_aside(target: Path) -> None:
    """Keep a file that failed its checksum: someone may have edited it on purpose."""
    if target.exists():
        names = (target.with_name(f"{target.name}.mismatch{number}") for number in count(1))
        kept = target.rename(next(name for name in names if not name.exists()))
        log.warning("%s had the wrong checksum, and is kept as %s", target, kept.name)
