"""The rule for a file that a command is asked to write.

What is there already is replaced only with ``--force``, unless nothing can be lost: the file is
empty, or it is recognizably an earlier output that the same command can make again.
"""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from fewwords.errors import InputError

FIGURE_CREATOR = "fewwords"
_MOST_BYTES_OF_AN_OUTPUT = 100_000_000

# A figure must begin as Matplotlib begins it, so that one that an editor has saved since, or a
# paper that embeds it, does not count. Then it names us as its creator or, if the first release
# drew it, has that release's traits: no date or caption, and the plane's hatching or label.
_CREATOR = FIGURE_CREATOR.encode()
_PNG = rb"\x89PNG.{33}tEXtSoftware\0"
_PDF = rb"%PDF-1\.4\n%\xac\xdc \xab\xba\n(?!.*%%EOF.*%%EOF)"
_PDF_END = rb"\s/Producer \(Matplotlib[^)]*\) >>\nendobj\nxref"
_SVG = rb"<\?xml[^>]*>\s*<!DOCTYPE[^>]*>\s*<svg xmlns:xlink[^>]*>\s*<metadata>"
_FIGURES = [
    _PNG + _CREATOR,
    _PDF + rb".*<< /Creator \(" + _CREATOR + rb"\)" + _PDF_END,
    _SVG + rb".{,600}<dc:title>" + _CREATOR + rb"</dc:title>",
    _PNG + rb"Matplotlib.{,80}\0\0\0\x0ctEXtDescription\0",
    _PDF + rb"(?=.*/CIDFontType2)(?=.*/PatternType 1).*<< /Creator \([^)]*\)" + _PDF_END,
    _SVG + rb"(?!.*<dc:date>).*<!-- Complexity, I\(M;W\) \(bits\) -->",
]


def is_our_figure(path: Path) -> bool:
    """Whether ``plotting.save`` wrote this file."""
    content = path.read_bytes()
    return any(re.match(pattern, content, re.DOTALL) for pattern in _FIGURES)


def check_output(
    path: Path,
    inputs: Iterable[Path],
    *,
    force: bool,
    suffixes: tuple[str, ...] = (),
    is_ours: Callable[[Path], bool] = lambda _: False,
) -> None:
    """Refuse, before any long work, a path that must not or cannot be written."""
    if suffixes and path.suffix.lower() not in suffixes:
        raise InputError(f"{path}: the name must end in {' or '.join(suffixes)}")
    if path.exists() and any(file.exists() and path.samefile(file) for file in inputs):
        raise InputError(f"{path} is also an input; choose another name")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is a folder or a device; name a file")
    if not (force or _nothing_to_lose(path, is_ours)):
        raise InputError(f"{path} already exists; choose another name, or pass --force")


def _nothing_to_lose(path: Path, is_ours: Callable[[Path], bool]) -> bool:
    if path.is_symlink():
        return False
    size = path.stat().st_size if path.exists() else 0
    return size == 0 or (size <= _MOST_BYTES_OF_AN_OUTPUT and is_ours(path))
