"""The entropy of English by counting and by guessing (Shannon 1951), and distillation."""

import numpy as np
import pandas as pd

from fewwords.compression.coder import Decoder, Encoder, cumulative_counts
from fewwords.compression.guessing import rank_of, shannon_bounds
from fewwords.compression.zipping import zipped_bits
from fewwords.core.arrays import Floats, Integers, normalized, one_hot
from fewwords.core.information import entropy
from fewwords.errors import InputError
from fewwords.studies.compression.corpora import author_of, raw_files
from fewwords.studies.compression.ngrams import (
    SIZE,
    NgramModel,
    contexts_at,
    count_grams,
    spelled,
    symbols_of,
)
from fewwords.studies.compression.prefix import huffman_code
from fewwords.tables import Table

START = 10_000  # past the title page and the preface
LONGEST = 5
CODED_N = STUDENT_N = 3
REDUCED_SYMBOLS = 2_000

NGRAMS = Table(
    "What n − 1 symbols of context tell about the next, in 27-symbol English.",
    n="the length of the n-grams",
    entropy="F_n, from the raw frequencies in all novels [bits per symbol]",
    cross_entropy="the smoothed model's loss on the test passage [bits per symbol]",
    lower="Shannon's lower bound, for an ideal guesser with this context [bits per symbol]",
    upper="Shannon's upper bound, the entropy of the guesses [bits per symbol]",
)
GUESSES = Table(
    "How often the model finds the test passage's next symbol at a given guess.",
    n="the length of the model's n-grams",
    rank="the guess, from 1",
    share="the share of symbols found at that guess",
).summing_to_one("share", within=["n"])
REDUCED = Table(
    "One symbol from the start of the test passage, in the guessing game with 5-grams.",
    position="its place in the passage, from 0",
    symbol="the original symbol",
    rank="the guess that found it: the reduced text",
    restored="the symbol that a twin of the model finds from the ranks alone",
)
LETTER_CODES = Table(
    "The test passage under one code.",
    code="ascii, huffman (for single letters), deflate, or arithmetic (with the 3-gram model)",
    symbols="the passage's length",
    bits="the coded length [bits]",
    restored="whether decoding gave the passage back; null if it was not decoded",
)
DISTILLATION = Table(
    "A 3-gram student of the 5-gram model, or of the text itself.",
    symbols="the length of the student's text",
    observed="its test loss when it counts the observed symbols [bits per symbol]",
    distilled="its test loss when it counts the teacher's distributions [bits per symbol]",
    teacher="the teacher's test loss [bits per symbol]",
)


def measure(
    sources: pd.DataFrame,
    test_novel: str,
    test_symbols: int,
    student_novel: str,
    student_symbols: list[int],
    smoothing: float,
) -> dict[str, pd.DataFrame]:
    """Train on the novels by every other author, and test on a passage of ``test_novel``."""
    raw_files(sources, [test_novel, student_novel])
    if student_novel == test_novel:
        raise InputError("compression.student_novel must not be the test_novel")
    books = {
        name: symbols_of(path.read_bytes().decode()) for name, path in raw_files(sources).items()
    }
    held_out = {name for name in books if author_of(name) == author_of(test_novel)}
    counts, joint_entropies = [], [0.0]
    for n in range(1, LONGEST + 1):
        counts.append(count_grams((books[name] for name in books if name not in held_out), n))
        everything = counts[-1] + count_grams((books[name] for name in held_out), n)
        joint_entropies.append(float(entropy(normalized(everything[everything > 0]))))
    models = {n: NgramModel(counts[:n], smoothing) for n in range(1, LONGEST + 1)}
    contexts, test = _passage(books, test_novel, test_symbols)

    rows, guesses = [], []
    for n, model in models.items():
        predicted = model.predict(contexts)
        ranks = rank_of(predicted, test)
        shares = normalized(np.bincount(ranks - 1, minlength=SIZE))
        gain = joint_entropies[n] - joint_entropies[n - 1]
        rows.append((n, gain, _loss(predicted, test), *shannon_bounds(shares)))
        guesses.append(pd.DataFrame({"n": n, "rank": np.arange(SIZE) + 1, "share": shares}))
    lessons = [_passage(books, student_novel, length) for length in sorted(student_symbols)]
    return {
        "ngrams": NGRAMS(pd.DataFrame(rows, columns=list(NGRAMS.columns))),
        "guesses": GUESSES(pd.concat(guesses)),
        "reduced": _reduce(models[LONGEST], contexts[:REDUCED_SYMBOLS], test[:REDUCED_SYMBOLS]),
        "letter_codes": _letter_codes(models[CODED_N], contexts, test),
        "distillation": _distil(models[LONGEST], lessons, contexts, test),
    }


def _passage(books: dict[str, Integers], name: str, length: int) -> tuple[Integers, Integers]:
    """Each symbol's context, and the symbols."""
    book, stop = books[name], START + length
    if len(book) < stop:
        raise InputError(f"{name} has {len(book):,} symbols, but the settings need {stop:,}")
    return contexts_at(book, START, stop, LONGEST), book[START:stop]


def _loss(predicted: Floats, symbols: Integers) -> float:
    return float(-np.log2(predicted[np.arange(len(symbols)), symbols]).mean())


def _reduce(model: NgramModel, contexts: Integers, symbols: Integers) -> pd.DataFrame:
    ranks = rank_of(model.predict(contexts), symbols)
    return REDUCED(
        {
            "position": np.arange(len(symbols)),
            "symbol": list(spelled(symbols)),
            "rank": ranks,
            "restored": list(spelled(model.restore(ranks, int(contexts[0])))),
        }
    )


def _letter_codes(model: NgramModel, contexts: Integers, test: Integers) -> pd.DataFrame:
    known = len(model.counts[-1])
    cumulative = cumulative_counts(model.predict(np.arange(known)))
    encoder = Encoder(SIZE.bit_length() * len(test))
    for context, symbol in zip(contexts % known, test, strict=True):
        encoder.write(cumulative[context], symbol)
    code = encoder.finish()
    decoder, context, decoded = Decoder(code), contexts[0] % known, []
    for _ in test:
        decoded.append(decoder.read(cumulative[context]))
        context = (context * SIZE + decoded[-1]) % known

    text = spelled(test).encode("ascii")
    lengths = np.array([len(word) for word in huffman_code(model.counts[0][0])])
    return LETTER_CODES(
        {
            "code": ["ascii", "huffman", "deflate", "arithmetic"],
            "symbols": len(test),
            "bits": [8 * len(text), lengths[test].sum(), zipped_bits(text), 8 * len(code)],
            "restored": pd.array([None, None, None, decoded == test.tolist()], "boolean"),
        }
    )


def _distil(
    teacher: NgramModel,
    lessons: list[tuple[Integers, Integers]],
    contexts: Integers,
    test: Integers,
) -> pd.DataFrame:
    def student_loss(seen: Integers, targets: Floats) -> float:
        student = NgramModel.taught(seen, targets, STUDENT_N, teacher.smoothing)
        return _loss(student.predict(contexts), test)

    return DISTILLATION(
        {
            "symbols": [len(symbols) for _, symbols in lessons],
            "observed": [student_loss(seen, one_hot(symbols, SIZE)) for seen, symbols in lessons],
            "distilled": [student_loss(seen, teacher.predict(seen)) for seen, _ in lessons],
            "teacher": _loss(teacher.predict(contexts), test),
        }
    )
