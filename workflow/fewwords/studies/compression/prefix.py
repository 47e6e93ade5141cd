"""Optimal prefix codes."""

import heapq
from collections.abc import Iterable, Sequence

from fewwords.core.arrays import Floats


def huffman_code(probabilities: Iterable[float] | Floats) -> list[str]:
    """Codewords of the least mean length for two or more symbols, in canonical order.

    >>> huffman_code([0.5, 0.25, 0.125, 0.125])
    ['0', '10', '110', '111']
    """
    groups = sorted((float(p), [symbol]) for symbol, p in enumerate(probabilities))
    lengths = [0] * len(groups)
    while len(groups) > 1:
        (p, first), (q, second) = heapq.heappop(groups), heapq.heappop(groups)
        heapq.heappush(groups, (p + q, first + second))
        for symbol in first + second:
            lengths[symbol] += 1
    code, value, previous = [""] * len(lengths), 0, 0
    for length, symbol in sorted((length, symbol) for symbol, length in enumerate(lengths)):
        value <<= length - previous
        code[symbol], value, previous = f"{value:0{length}b}", value + 1, length
    return code


def encode(symbols: Iterable[int], code: Sequence[str]) -> str:
    return "".join(code[symbol] for symbol in symbols)


def decode(bits: str, code: Sequence[str]) -> list[int]:
    """Read bits until they form a codeword, again and again."""
    meaning = {word: symbol for symbol, word in enumerate(code)}
    symbols, word = [], ""
    for bit in bits:
        if (word := word + bit) in meaning:
            symbols.append(meaning[word])
            word = ""
    if word:
        raise ValueError("the bits end inside a codeword")
    return symbols
