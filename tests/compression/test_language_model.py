"""With the extra installed, these run a tiny model with random weights. Nothing is downloaded."""

import sys

import numpy as np
import pytest

from fewwords.compression.archiving import compress_file, decompress_file
from fewwords.compression.language_model import MAX_BYTES, LanguageModel
from fewwords.errors import InputError
from tiny_model import TEXT, save_model


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return save_model(tmp_path_factory.mktemp("tiny"), 0)


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(InputError, match=r"\[language-model\]"):
        LanguageModel("any")


def test_information_agrees_with_the_models_own_loss(model):
    import torch

    reader = LanguageModel(model)
    tokens = reader.tokens(TEXT)[:12]
    given = torch.tensor([[reader._start, *tokens]])
    nats = reader._network(given, labels=given).loss.item()
    assert np.mean(reader.read(tokens)[0]) == pytest.approx(nats / np.log(2), rel=1e-5)


def test_a_text_longer_than_the_context_comes_back(model):
    reader = LanguageModel(model)
    bits, ranks = reader.read(reader.tokens(TEXT))
    assert len(ranks) > 32
    assert reader.restore(ranks) == TEXT
    assert sum(bits) / 8 < len(reader.encode(TEXT.encode())) < sum(bits) / 8 + 10


def test_a_file_opens_with_its_own_model_only(model, tmp_path):
    source, packed, restored = (tmp_path / name for name in ("in", "packed", "out"))
    source.write_bytes(TEXT.encode())
    compress_file(source, packed, model=model)
    with pytest.raises(InputError, match="pass that same model"):
        decompress_file(packed, restored, model=save_model(tmp_path / "other", 1))
    decompress_file(packed, restored, model=model)
    assert restored.read_bytes() == TEXT.encode()


def test_what_a_language_model_cannot_take_is_refused(model):
    reader = LanguageModel(model)
    for content, message in [(b"\xff", "UTF-8"), (b"a" * (MAX_BYTES + 1), "at most")]:
        with pytest.raises(InputError, match=message):
            reader.encode(content)
