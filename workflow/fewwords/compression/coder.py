"""A binary arithmetic coder in integers. It is part of the stored format: see docs/compression.md.

The same function encodes and decodes, so the two directions cannot drift apart.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fewwords.core.compiled import compiled
from fewwords.errors import InputError

Bytes = NDArray[np.uint8]
# The interval's two ends, the decoder's window on the code, and the position in the code.
State = tuple[int, int, int, int]

PROBABILITY_BITS = 16
CERTAIN = 1 << PROBABILITY_BITS
WIDTH = 5  # bytes in each end of the interval, and so the most that one decision can emit
_MASK = (1 << 8 * WIDTH) - 1
_TOP = 8 * (WIDTH - 1)


@compiled(inline="always")
def code_bit(state: State, code: Bytes, chance: int, bit: int, decoding: bool) -> tuple[State, int]:
    """Write ``bit``, or read it, given that it is 1 with probability ``chance / CERTAIN``."""
    low, high, window, position = state
    middle = low + ((high - low) * chance >> PROBABILITY_BITS)
    if decoding:
        bit = 1 if window <= middle else 0
    low, high = (low, middle) if bit else (middle + 1, high)
    while low >> _TOP == high >> _TOP:
        if not decoding:
            code[position] = low >> _TOP
        elif position < len(code):
            window = (window << 8 & _MASK) | code[position]
        low, high = low << 8 & _MASK, (high << 8 & _MASK) | 255
        position += 1
    return (low, high, window, position), bit


@compiled()
def _code_symbol(
    state: State, code: Bytes, cumulative: NDArray[Any], symbol: int, decoding: bool
) -> tuple[State, int]:
    first, stop = 0, len(cumulative) - 1
    while stop - first > 1:
        middle = (first + stop) // 2
        upper, whole = cumulative[stop] - cumulative[middle], cumulative[stop] - cumulative[first]
        chance = min(max((upper * CERTAIN + whole // 2) // whole, 1), CERTAIN - 1)
        state, bit = code_bit(state, code, chance, 1 if symbol >= middle else 0, decoding)
        first, stop = (middle, stop) if bit else (first, middle)
    return state, first


def cumulative_counts(probabilities: NDArray[Any]) -> NDArray[np.int64]:
    """Distributions as running totals of integer counts, from 0, with no symbol ruled out."""
    counts = (probabilities * 2.0**40).astype(np.int64) + 1
    return np.cumulative_sum(counts, axis=-1, include_initial=True)


class Encoder:
    """A code being written, with room for so many binary decisions."""

    def __init__(self, decisions: int) -> None:
        self.code: Bytes = np.empty(WIDTH * decisions, np.uint8)
        self.state: State = (0, _MASK, 0, 0)

    def write(self, cumulative: NDArray[np.int64], symbol: int) -> None:
        """Code one of many symbols, by halving the alphabet until one is left."""
        self.state, _ = _code_symbol(self.state, self.code, cumulative, int(symbol), False)

    def finish(self) -> bytes:
        low, _, _, position = self.state
        return self.code[:position].tobytes() + low.to_bytes(WIDTH)


class Decoder:
    """A code being read."""

    def __init__(self, code: bytes) -> None:
        self.code: Bytes = np.frombuffer(bytearray(code), np.uint8)
        self.state: State = (0, _MASK, int.from_bytes(code[:WIDTH]), WIDTH)

    def read(self, cumulative: NDArray[np.int64]) -> int:
        self.state, symbol = _code_symbol(self.state, self.code, cumulative, 0, True)
        return symbol

    def finish(self) -> None:
        """Check that the code ends exactly as its encoder would have ended it."""
        low, _, window, position = self.state
        if position != len(self.code) or window != low:
            raise InputError("its code does not fit the predictor")
