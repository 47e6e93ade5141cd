"""A language model reads a sentence and a passage, plays the guessing game, and compresses."""

import numpy as np
import pandas as pd

from fewwords.compression.guessing import grouped_upper_bound
from fewwords.compression.language_model import LanguageModel
from fewwords.studies.compression.corpora import novels
from fewwords.studies.compression.english import START
from fewwords.studies.compression.sizes import SIZES, round_trip, sizes_of
from fewwords.tables import Table

TOKENS = Table(
    "One token, as the language model predicts it from those before.",
    position="its place in the text, from 0",
    token="its text; part of a character shows as �",
    information="−log₂ of its probability [bits]",
    rank="the guess at which the model finds it",
)
SUMMARY = Table(
    "The language model on a passage of the test novel, with its capitals and punctuation.",
    model="the model's identity: a digest of its weights and vocabulary, and its name",
    characters="the passage's length",
    tokens="its number of tokens",
    cross_entropy="the model's loss [bits per character]",
    first_guess="the share of tokens found at the first guess",
    upper="the guessing game's upper bound, with ranks grouped by doubling [bits per character]",
    twin_restores="whether the model finds the passage again from the ranks alone",
)


def _read(reader: LanguageModel, text: str) -> pd.DataFrame:
    tokens = reader.tokens(text)
    information, ranks = reader.read(tokens)
    return TOKENS(
        {
            "position": np.arange(len(tokens)),
            "token": [reader.text([token]) for token in tokens],
            "information": information,
            "rank": ranks,
        }
    )


def read_sentence(model: str, sentence: str) -> pd.DataFrame:
    """The information of each token of a sentence."""
    return _read(LanguageModel(model), sentence)


def read_passage(
    sources: pd.DataFrame, model: str, novel: str, characters: int
) -> dict[str, pd.DataFrame]:
    """Cross-entropy, the guessing game and a real round trip."""
    passage = novels(sources, [novel])[novel][START : START + characters]
    reader, text = LanguageModel(model), passage.encode()
    tokens = _read(reader, passage)
    bits, ranks = tokens["information"].sum(), tokens["rank"].tolist()
    summary = {
        "model": reader.identity,
        "characters": len(passage),
        "tokens": len(tokens),
        "cross_entropy": bits / len(passage),
        "first_guess": ranks.count(1) / len(ranks),
        "upper": grouped_upper_bound(ranks) * len(ranks) / len(passage),
        "twin_restores": reader.restore(ranks) == passage,
    }
    size, restored = round_trip(text, lambda: reader)
    own = {"compressor": "language model", "compressed": size, "restored": restored}
    row = pd.DataFrame([own]).assign(information=bits, text=novel, bytes=len(text))
    return {
        "tokens": tokens,
        "summary": SUMMARY(pd.DataFrame([summary])),
        "sizes": SIZES(pd.concat([sizes_of(novel, text), row])),
    }
