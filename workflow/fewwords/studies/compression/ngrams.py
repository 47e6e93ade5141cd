"""Count models of 27-symbol text: the space is 0, and a to z are 1 to 26."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from fewwords.compression.guessing import guess_at
from fewwords.core.arrays import Floats, Integers

ALPHABET = " abcdefghijklmnopqrstuvwxyz"
SIZE = len(ALPHABET)


def symbols_of(text: str) -> Integers:
    """The runs of a to z in the lower-cased text, with one space between them."""
    codes = np.frombuffer(text.lower().encode(), np.uint8)
    letter = (codes >= ord("a")) & (codes <= ord("z"))
    kept = letter | np.append(False, letter[:-1])
    return np.trim_zeros(((codes & 31) * letter)[kept])


def spelled(symbols: Iterable[int] | Integers) -> str:
    return "".join(ALPHABET[symbol] for symbol in symbols)


def grams(symbols: Integers, n: int) -> Integers:
    """Each run of ``n`` symbols, as a number in base 27."""
    numbers = np.zeros(max(len(symbols) - n + 1, 0), np.int32)
    for offset in range(n):
        numbers *= SIZE
        numbers += symbols[offset : offset + len(numbers)]
    return numbers


def count_grams(books: Iterable[Integers], n: int) -> Integers:
    """Counts of shape (contexts, 27). No n-gram spans two books."""
    counts = np.zeros(SIZE**n, np.int64)
    for book in books:
        np.add.at(counts, grams(book, n), 1)
    return counts.reshape(-1, SIZE)


def contexts_at(symbols: Integers, start: int, stop: int, n: int) -> Integers:
    """The n − 1 symbols before each place from ``start`` to ``stop``, as numbers."""
    return grams(symbols[start - n + 1 : stop], n) // SIZE


@dataclass(frozen=True)
class NgramModel:
    """P_n(x|c) = [N(c,x) + s P_{n−1}(x|c′)] / [N(c) + s], where c′ drops c's oldest symbol."""

    counts: list[Integers] | list[Floats]  # for 1-grams, 2-grams and so on
    smoothing: float

    @classmethod
    def taught(cls, contexts: Integers, targets: Floats, n: int, smoothing: float) -> Self:
        """The model that counts, in each context, a whole distribution over the next symbol."""
        counts = [np.zeros((SIZE**length, SIZE)) for length in range(n)]
        for table in counts:
            np.add.at(table, contexts % len(table), targets)
        return cls(list(counts), smoothing)

    def predict(self, contexts: Integers | int) -> Floats:
        """The next symbol's distribution. Contexts may be longer than the model needs."""
        distribution = np.full(SIZE, 1 / SIZE)
        for table in self.counts:
            seen = table[contexts % len(table)]
            total = seen.sum(axis=-1, keepdims=True)
            distribution = (seen + self.smoothing * distribution) / (total + self.smoothing)
        return distribution

    def restore(self, ranks: Integers, context: int) -> list[int]:
        """Shannon's identical twin: the text, from the number of guesses that each symbol took."""
        symbols = []
        for rank in ranks:
            symbols.append(guess_at(self.predict(context), rank))
            context = (context * SIZE + symbols[-1]) % len(self.counts[-1])
        return symbols
