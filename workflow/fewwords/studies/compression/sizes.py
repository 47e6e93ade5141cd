"""Prediction is compression: real files beside the predictor's cross-entropy."""

import bz2
import lzma
import zlib
from collections.abc import Callable
from io import BytesIO

import pandas as pd

from fewwords.compression import container
from fewwords.compression.predictor import Predictor
from fewwords.studies.compression.corpora import raw_files
from fewwords.tables import Table

PEERS: dict[str, tuple[Callable[[bytes], bytes], Callable[[bytes], bytes]]] = {
    "gzip -9": (lambda text: zlib.compress(text, 9, 31), lambda code: zlib.decompress(code, 31)),
    "xz -9": (lambda text: lzma.compress(text, preset=9), lzma.decompress),
    "bzip2 -9": (bz2.compress, bz2.decompress),
}
SIZES = Table(
    "One text under one compressor.",
    text="the text",
    compressor="the compressor; predictor is the built-in one",
    bytes="the original's size [bytes]",
    compressed="the whole compressed file's size [bytes]",
    information="the predictor's summed −log₂ p over the text; null for other compressors [bits]",
    restored="whether decompressing gave the original back",
)


def round_trip(text: bytes, new_model: Callable[[], container.Model]) -> tuple[int, bool]:
    """The compressed file's size, and whether it gives ``text`` back."""
    packed = b"".join(container.compress(BytesIO(text), new_model()))
    restored = b"".join(container.decompress(BytesIO(packed), lambda _: new_model()))
    return len(packed), restored == text


def sizes_of(name: str, text: bytes) -> pd.DataFrame:
    """A row for each peer, and one for the built-in predictor."""
    rows: list[tuple[str, int, bool, float | None]] = []
    for peer, (compress, decompress) in PEERS.items():
        code = compress(text)
        rows.append((peer, len(code), decompress(code) == text, None))
    rows.append(("predictor", *round_trip(text, Predictor), Predictor().learn(text).sum()))
    table = pd.DataFrame(rows, columns=["compressor", "compressed", "restored", "information"])
    return table.assign(text=name, bytes=len(text))


def compare(sources: pd.DataFrame, novels: list[str]) -> pd.DataFrame:
    """The novels' files, byte for byte, under each compressor."""
    files = raw_files(sources, novels)
    return SIZES(pd.concat(sizes_of(name, path.read_bytes()) for name, path in files.items()))
