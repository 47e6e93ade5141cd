"""Archives of the form ``…/<group>/<number>``, read as a stream and never extracted."""

import hashlib
import lzma
import re
import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path

FOLDER = "20_newsgroups"
# Ten times the collection, so that a foreign archive cannot unpack without end.
MAX_UNPACKED_BYTES = 500_000_000
_STRAY_CR = re.compile(rb"\r(?!\n)")


def archived_messages(path: Path) -> Iterator[tuple[str, bytes]]:
    """Each ``<group>/<number>`` in the newsgroups folder with its bytes, in any packing of tar."""
    with tarfile.open(path) as archive:
        for member in archive:
            if member.offset_data + member.size > MAX_UNPACKED_BYTES:
                raise tarfile.ReadError("the archive unpacks to too much")
            parts = member.name.split("/")
            is_message = member.isfile() and parts[-3:-2] == [FOLDER]
            if is_message and (file := archive.extractfile(member)):
                yield "/".join(parts[-2:]), _with_lf(file.read())


def _with_lf(message: bytes) -> bytes:
    """Convert CRLF as Git does, which spares a file with any other CR, so that copies agree."""
    return message if _STRAY_CR.search(message) else message.replace(b"\r\n", b"\n")


def content_checksum(path: Path) -> str:
    """The SHA-256 of the messages' sorted ``sha256sum`` lines; empty for an unreadable archive."""
    try:
        digests = sorted(
            (name.encode(errors="surrogateescape"), hashlib.sha256(content).hexdigest().encode())
            for name, content in archived_messages(path)
        )
    except (tarfile.TarError, lzma.LZMAError, zlib.error, EOFError, OSError):
        return ""
    return hashlib.sha256(b"".join(b"%s  %s\n" % (sha, name) for name, sha in digests)).hexdigest()
