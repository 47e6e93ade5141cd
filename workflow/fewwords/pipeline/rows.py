"""Text tables whose rows begin with a number, and whose copies differ in what surrounds them."""

import hashlib
from pathlib import Path


def data_rows(path: Path) -> bytes:
    """The rows, each ending in LF, without blank lines or a first line of headers or comment."""
    lines = [line for line in path.read_bytes().splitlines() if line]
    if lines and not lines[0][:1].isdigit():
        del lines[0]
    return b"".join(line + b"\n" for line in lines)


def rows_checksum(path: Path) -> str:
    """The SHA-256 of :func:`data_rows`."""
    return hashlib.sha256(data_rows(path)).hexdigest()
