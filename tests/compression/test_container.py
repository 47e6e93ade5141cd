import hashlib
import struct
import subprocess
import sys
import zlib
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewwords.compression import container
from fewwords.compression.archiving import compress_file, decompress_file, matching_model
from fewwords.compression.coder import Decoder, Encoder, cumulative_counts
from fewwords.compression.predictor import Predictor
from fewwords.errors import InputError
from support import ROOT, fewwords

HERE = Path(__file__).parent
# Written by format version 1. Never make it again: every release must open this very file.
SAMPLE = HERE / "sample-v1.fwz"
TEXT = (
    "The rover kept a diary in as few words as it could.\r\n"
    "Monday: up, up, down, up, left. Tuesday: up, up, down, up, right.\n"
    "Wednesday: a stone, naïve and grey (灰色), and then up, up, down again.\n"
).encode() + bytes(range(256))


def small(block_bytes=64):
    predictor = Predictor(table_bits=6)
    predictor.block_bytes = block_bytes
    return predictor


def pack(text, model):
    return b"".join(container.compress(BytesIO(text), model))


def unpack(packed, model_for=lambda _: small()):
    return b"".join(container.decompress(BytesIO(packed), model_for))


def sealed(*records):
    """A file with valid CRCs around any content."""
    return b"".join(
        record + zlib.crc32(b"".join(records[: i + 1])).to_bytes(4)
        for i, record in enumerate(records)
    )


def babble(size):
    """Made-up words, the same with every version of every library."""
    noise = hashlib.shake_128(b"few words").digest(size)
    return noise.translate((b"  eettaoinshrd,\n" * 16)[:256])


@given(st.binary(max_size=400), st.integers(1, 20), st.integers(1, 300))
def test_any_bytes_come_back(text, repeats, block_bytes):
    packed = pack(text * repeats, small(block_bytes))
    assert unpack(packed, lambda _: small(block_bytes)) == text * repeats


@given(st.lists(st.floats(0, 1), min_size=1, max_size=40), st.data())
def test_the_coder_restores_even_impossible_symbols(weights, data):
    cumulative = cumulative_counts(np.array(weights) / max(sum(weights), 1))
    symbols = data.draw(st.lists(st.integers(0, len(weights) - 1), max_size=100))
    encoder = Encoder(6 * len(symbols))
    for symbol in symbols:
        encoder.write(cumulative, symbol)
    decoder = Decoder(encoder.finish())
    assert [decoder.read(cumulative) for _ in symbols] == symbols
    decoder.finish()


@pytest.mark.parametrize(
    "text",
    [b"", bytes(50_000), babble(50_000), hashlib.shake_128().digest(50_000)],
    ids=["empty", "zeros", "words", "noise"],
)
def test_a_file_is_as_long_as_its_information(text):
    ideal = Predictor(14).learn(text).sum() / 8
    assert ideal <= len(pack(text, Predictor(14))) <= 1.001 * ideal + 61


def test_a_frozen_predictor_gives_a_distribution_and_learns_nothing():
    predictor = Predictor(14)
    predictor.learn(TEXT)
    bits = np.array([predictor.information(b"up, u" + bytes([byte]))[-1] for byte in range(256)])
    assert (2**-bits).sum() == pytest.approx(1)
    assert bits.argmin() == ord("p")
    assert predictor.information(b"up, up")[-1] == bits[ord("p")]


def test_a_frozen_predictor_charges_a_passage_the_same_wherever_it_stands():
    predictor = Predictor(14)
    predictor.learn(TEXT)
    passage = b"up, up and away, "
    bits = predictor.information(passage * 100).reshape(100, len(passage))
    assert (bits[1:] == bits[1]).all()
    assert (bits[0] != bits[1]).any()


def test_the_stored_sample_opens(tmp_path):
    decompress_file(SAMPLE, tmp_path / "diary")
    assert (tmp_path / "diary").read_bytes() == TEXT


def test_the_format_is_unchanged_over_two_blocks_and_a_full_table():
    packed = pack(babble(1_100_000), Predictor())
    assert hashlib.sha256(packed).hexdigest()[:16] == "b360a7659466e5f7"


def test_every_flipped_bit_and_every_cut_is_refused():
    packed = pack(TEXT[:150], small())
    for place in range(len(packed)):
        with pytest.raises(InputError):
            unpack(packed[:place])
        for bit in range(8):
            with pytest.raises(InputError):
                unpack(packed[:place] + bytes([packed[place] ^ 1 << bit]) + packed[place + 1 :])


HEADER = b"\x89FWZ\x01\x05mix-1"
EMPTY_END = struct.pack(">II", 0, 16) + hashlib.sha256().digest()[:16]


def test_the_layout_is_as_documented():
    assert pack(b"", small()) == sealed(HEADER, EMPTY_END)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not made by"),
        (zlib.compress(TEXT), "not made by"),
        (b"\x89FWZ\x02\x00", "version 2"),
        (sealed(b"\x89FWZ\x01\x05mix-9", EMPTY_END), "newer fewwords"),
        (sealed(b"\x89FWZ\x01\x08lm-1 a/b", EMPTY_END), "'a/b'; pass it as --model"),
        (sealed(HEADER, EMPTY_END) + b"\n", "other data follows"),
        (sealed(HEADER, struct.pack(">II", 2**32 - 1, 0)), "impossible length"),
        (sealed(HEADER, struct.pack(">II", 9, 1) + b"x", EMPTY_END), "does not fit"),
        (sealed(HEADER, EMPTY_END[:-1] + b"?"), "original's checksum"),
    ],
)
def test_a_refused_file_leaves_nothing_and_replaces_nothing(tmp_path, content, message):
    source, kept = tmp_path / "in", tmp_path / "kept"
    source.write_bytes(content)
    kept.write_text("precious")
    for target in (tmp_path / "out", kept):
        with pytest.raises(InputError, match=message):
            decompress_file(source, target, force=True)
    assert sorted(tmp_path.iterdir()) == [source, kept]
    assert kept.read_text() == "precious"


def test_the_built_in_predictor_needs_no_named_model():
    assert isinstance(matching_model("mix-1", "unused"), Predictor)


def test_files_are_replaced_only_when_asked(tmp_path):
    source, target = tmp_path / "in", tmp_path / "out"
    source.write_bytes(TEXT)
    source.chmod(0o600)
    target.write_text("precious")
    assert "--force" in fewwords("compress", source, target, succeeds=False)
    assert target.read_text() == "precious"
    with pytest.raises(InputError, match="also an input"):
        compress_file(source, source, force=True)
    assert "bits per byte" in fewwords("compress", source, target, "--force")
    assert target.read_bytes() == SAMPLE.read_bytes()
    assert target.stat().st_mode == source.stat().st_mode


@pytest.mark.skipif(sys.platform != "linux", reason="the caps need Linux")
def test_the_decoder_survives_fuzzing_under_caps():
    fuzzer = ROOT / "benchmarks" / "compression_fuzz.py"
    done = subprocess.run([sys.executable, fuzzer, "300"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "does not fit" in done.stdout
