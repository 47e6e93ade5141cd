"""The published texts: the Declaration of Human Rights, and English novels."""

import html
import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

import pandas as pd

from fewwords.compression.texts import plain
from fewwords.errors import InputError
from fewwords.pipeline.fetch import raw_file


def raw_files(sources: pd.DataFrame, names: Iterable[str] | None = None) -> dict[str, Path]:
    """A collection's files, or those named, by their names without suffix."""
    files = {PurePosixPath(file).stem: file for file in sorted(sources["file"])}
    names = list(files if names is None else names)
    if unknown := [name for name in names if name not in files]:
        raise InputError(f"the settings name {unknown[0]!r}, which is not among {', '.join(files)}")
    return {name: raw_file(sources, files[name]) for name in names}


def declarations(sources: pd.DataFrame) -> dict[str, str]:
    """The plain text of each translation's paragraphs, by its file's name."""

    def paragraphs(path: Path) -> str:
        found = re.findall(r"<p>(.*?)</p>", path.read_text(encoding="utf-8"), re.S)
        return plain(html.unescape(" ".join(found)))

    return {name: paragraphs(path) for name, path in raw_files(sources).items()}


def novels(sources: pd.DataFrame, names: Iterable[str] | None = None) -> dict[str, str]:
    """The plain text of each novel, by its name, Author_Title_Year."""
    files = raw_files(sources, names)
    return {name: plain(path.read_bytes().decode()) for name, path in files.items()}


def author_of(novel: str) -> str:
    return novel.partition("_")[0]
