"""The compressed file: a header, checked blocks and a checksum. docs/compression.md defines it."""

import hashlib
import struct
import zlib
from collections.abc import Callable, Iterator
from typing import BinaryIO, Protocol

from fewwords.errors import InputError

MAGIC = b"\x89FWZ"
VERSION = 1
MAX_BLOCK = 1 << 20
# A byte is eight decisions, and a decision adds at most five bytes to the code.
MAX_CODE = 41 * MAX_BLOCK
_LENGTHS = struct.Struct(">II")
_DIGEST_BYTES = 16


class Model(Protocol):
    """What turns blocks into codes and back. It may learn from one block for the next."""

    identity: str
    block_bytes: int

    def encode(self, text: bytes) -> bytes: ...
    def decode(self, code: bytes, length: int) -> bytes: ...


def compress(source: BinaryIO, model: Model) -> Iterator[bytes]:
    """The pieces of the compressed file. ``model`` must be fresh."""
    crc = 0
    for record in _records(source, model):
        crc = zlib.crc32(record, crc)
        yield record + crc.to_bytes(4)


def _records(source: BinaryIO, model: Model) -> Iterator[bytes]:
    identity = model.identity.encode("ascii", "replace")[:255]
    yield MAGIC + bytes([VERSION, len(identity)]) + identity
    digest = hashlib.sha256()
    while block := source.read(model.block_bytes):
        digest.update(block)
        code = model.encode(block)
        yield _LENGTHS.pack(len(block), len(code)) + code
    yield _LENGTHS.pack(0, _DIGEST_BYTES) + digest.digest()[:_DIGEST_BYTES]


def decompress(source: BinaryIO, model_for: Callable[[str], Model]) -> Iterator[bytes]:
    """The pieces of the original. Trust them only once the iteration has ended without an error.

    ``model_for`` makes a fresh model of the identity that the file names, or refuses.
    """
    if source.seekable():
        # Decoding is slow, so look for damage in the whole file first.
        start = source.tell()
        for _ in _Reader(source).blocks():
            pass
        source.seek(start)
    reader = _Reader(source)
    model, digest = model_for(reader.identity), hashlib.sha256()
    for length, code in reader.blocks():
        if length > model.block_bytes:
            raise InputError("the file is damaged: a block is too long for its predictor")
        block = model.decode(code, length)
        digest.update(block)
        yield block
    if digest.digest()[:_DIGEST_BYTES] != reader.digest:
        raise InputError("the decoded bytes do not match the original's checksum")


class _Reader:
    """Hands out only what has passed its CRC."""

    def __init__(self, source: BinaryIO) -> None:
        if source.read(len(MAGIC)) != MAGIC:
            raise InputError("this file was not made by `fewwords compress`")
        self._source, self._crc, self.digest = source, zlib.crc32(MAGIC), b""
        version, length = self._read(2)
        if version != VERSION:
            raise InputError(
                f"the file has format version {version}, and this release reads version "
                f"{VERSION}; it is damaged, or needs a newer fewwords"
            )
        self.identity = self._read(length).decode("ascii", "replace")
        self._check()

    def blocks(self) -> Iterator[tuple[int, bytes]]:
        """Each block's original length and its code."""
        while True:
            length, size = _LENGTHS.unpack(self._read(_LENGTHS.size))
            if length > MAX_BLOCK or size > MAX_CODE:
                raise InputError("the file is damaged: a block has an impossible length")
            code = self._read(size)
            self._check()
            if not length:
                break
            yield length, code
        self.digest = code
        if self._source.read(1):
            raise InputError("the file is damaged: other data follows its end")

    def _read(self, size: int) -> bytes:
        if len(content := self._source.read(size)) < size:
            raise InputError("the file is cut off or damaged: it ends too early")
        self._crc = zlib.crc32(content, self._crc)
        return content

    def _check(self) -> None:
        expected = self._crc
        if int.from_bytes(self._read(4)) != expected:
            raise InputError("the file is damaged: a checksum does not match")
        self._crc = expected
