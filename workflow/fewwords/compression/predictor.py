"""The built-in predictor: logistic mixing of counts from several contexts, one bit at a time.

It follows the design of Mahoney's PAQ compressors. Every step is in signed 64-bit integers that
never overflow, so every machine predicts alike. **Stored files depend on each constant and each
operation here.** A better predictor needs a new module and a new identity, beside this one.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fewwords.compression.coder import CERTAIN, Bytes, Decoder, Encoder, State, code_bit
from fewwords.core.arrays import Floats, Integers
from fewwords.core.compiled import compiled

IDENTITY = "mix-1"
TABLE_BITS = 21  # 64 MiB

# The slots, of which the last stays empty and stands in for what was never seen.
Table = NDArray[np.int16]
# The last six bytes, and hashes of the word so far and of the word before it.
Past = tuple[int, int, int]
# No UTF-8 text holds the byte 255, so the contexts of this past were never seen.
_UNKNOWN_PAST = ((1 << 48) - 1, 255, 255)

# The last 0, 1, 2, 3, 4 and 6 bytes; the word so far; that and the word before it.
_CONTEXTS = 8
_ORDER_MASKS = np.array([(1 << 8 * order) - 1 for order in (0, 1, 2, 3, 4, 6)])
_ORDERS = len(_ORDER_MASKS)
# A slot serves one context for half a byte: a check value, then a binary tree of 15 counters.
_SLOT = 16
# A counter holds P(1) − ½ in its upper 13 bits, and in the lower 3 how often it was used, up to 7.
_STEPS = np.array([65536 * 10 // tenths for tenths in (13, 25, 35, 45, 60, 80, 120, 280)])
# At each level of use, a logit this large marks a counter that has seen only one outcome.
_UNANIMOUS = np.array([1, 1, 600, 700, 760, 820, 860, 900])
_KINDS = 2 * len(_STEPS)
_FIRST_WEIGHT = 16000  # of 65,536
_LAST_RATE = 1
_EXTRA_RATE = 8
_RATE_HALF_LIFE = 16384  # bytes
_MAX_WEIGHT = 1 << 22
_MAX_LOGIT = 2815  # in 256ths of a nat
_LEARN, _ENCODE, _DECODE = range(3)
# A separate text is read this many bytes at a time.
_STRETCH = 256


def _logistic_table() -> NDArray[np.int32]:
    """CERTAIN / (1 + exp(−x / 256)) for each logit x, without a platform's floating point."""
    one, decay = 1 << 32, 4278222805  # exp(−1/256), in units of 2⁻³²
    power, upper = one, []
    for _ in range(_MAX_LOGIT + 1):
        upper.append(CERTAIN * one // (one + power))
        power = power * decay >> 32
    return np.array([CERTAIN - chance for chance in upper[:0:-1]] + upper, np.int32)


_LOGISTIC = _logistic_table()
_LOGIT = (np.searchsorted(_LOGISTIC, np.arange(4, CERTAIN, 8)) - _MAX_LOGIT).astype(np.int16)
# Only for reporting costs. No prediction depends on it.
_BITS = -np.log2(_LOGISTIC / CERTAIN)


def _readings() -> NDArray[np.int32]:
    """What each counter says, indexed by its 16 bits: 256 × its logit + its kind."""
    counter = np.arange(1 << 16).astype(np.int16)
    logit, level = _LOGIT[(counter >> 3) + 4096].astype(np.int32), counter & 7
    return logit << 8 | 2 * level + (abs(logit) >= _UNANIMOUS[level])


_READINGS = _readings()


@compiled(inline="always")
def _hash(value: int, salt: int) -> int:
    """32 mixed bits from a value of up to 48. Multipliers stay under 2³¹, against overflow."""
    mixed = ((value & 0xFFFFFF) * 0x2F0B4C47 + (value >> 24) * 0x5BD1E995 + salt * 0x1B873593) >> 3
    mixed = ((mixed ^ mixed >> 29) & 0xFFFFFFFF) * 0x45D9F3B5
    return (mixed ^ mixed >> 32) & 0xFFFFFFFF


# Indices are cast to unsigned, which spares Numba's test for negative ones.
_at = np.uint64
# Numba gives `int` the width of its argument, so small types are widened with this.
_wide: Any = np.int64


@compiled(inline="always")
def _context(i: int, past: Past) -> int:
    history, word, last_word = past
    if i < _ORDERS:
        return history & _ORDER_MASKS[i]
    if i == _ORDERS:
        return word if word else history & 255
    return word << 16 ^ last_word


@compiled(inline="always")
def _after(byte: int, past: Past) -> Past:
    history, word, last_word = past
    history = (history & 0xFFFFFFFFFF) << 8 | byte
    if 97 <= byte | 32 <= 122 or byte >= 128:
        return history, _hash(word, byte | 32 if byte < 128 else byte), last_word
    return history, 0, word if word else last_word


@compiled(inline="always")
def _address(hashed: int, partial: int, table: Table) -> tuple[int, int]:
    """A context's first choice of slot, given the byte's bits so far after a 1, and its check."""
    return (_hash(hashed, partial) & len(table) // _SLOT - 2) * _SLOT, hashed >> 17 | 1


@compiled(inline="always")
def _weight(known: int, i: int, reading: int) -> np.uint64:
    """A counter's weight depends on its kind, and on how many contexts were here before."""
    return _at((known * _CONTEXTS + i) * _KINDS + (reading & 255))


@compiled(inline="always")
def _mixed(total: int) -> int:
    return min(max(total >> 16, -_MAX_LOGIT), _MAX_LOGIT)


@compiled(inline="always")
def _cost(logit: int, bit: int) -> float:
    return _BITS[_at((2 * bit - 1) * logit + _MAX_LOGIT)]


@compiled(error_model="numpy")
def _run(
    table: Table,
    weights: NDArray[np.int32],
    readings: NDArray[np.int32],
    memory: NDArray[np.int64],
    text: Bytes,
    costs: Floats,
    state: State,
    code: Bytes,
    mode: int,
) -> State:
    """Predict each bit of ``text``, code it or note its cost, then learn from it."""
    past, seen = (memory[0], memory[1], memory[2]), memory[3]
    hashes, slots = np.empty(_CONTEXTS, np.int64), np.empty(_CONTEXTS, np.int64)
    checks, found = np.empty(_CONTEXTS, np.int64), np.empty(_CONTEXTS, np.int64)
    counters, logits = np.empty(_CONTEXTS, np.int64), np.empty(_CONTEXTS, np.int64)
    picked = np.empty(_CONTEXTS, np.int64)

    for place in range(len(text)):
        for i in range(_CONTEXTS):
            hashes[i] = _hash(_context(i, past), i)
        rate = _LAST_RATE + _EXTRA_RATE * _RATE_HALF_LIFE // (_RATE_HALF_LIFE + seen)
        byte, partial, node, cost = _wide(text[place]), 1, 1, 0.0

        for shift in range(7, -1, -1):
            if shift & 3 == 3:
                node = 1
                # Loading all check values before testing any lets their cache misses overlap.
                for i in range(_CONTEXTS):
                    slots[i], checks[i] = _address(hashes[i], partial, table)
                    found[i] = table[_at(slots[i])]
                for i in range(_CONTEXTS):
                    if found[i] == checks[i]:
                        continue
                    slot, other = slots[i], slots[i] ^ _SLOT
                    if table[_at(other)] == checks[i]:
                        slot = other
                    else:
                        if table[_at(other + 1)] & 7 < table[_at(slot + 1)] & 7:
                            slot = other
                        for entry in range(_SLOT):
                            table[_at(slot + entry)] = 0
                        table[_at(slot)] = checks[i]
                    slots[i] = slot

            known = total = 0
            for i in range(_CONTEXTS):
                counters[i] = table[_at(slots[i] + node)]
                known += counters[i] & 7 != 0
            for i in range(_CONTEXTS):
                reading = _wide(readings[_at(counters[i] & 0xFFFF)])
                logits[i], picked[i] = reading >> 8, _weight(known, i, reading)
                total += logits[i] * weights[_at(picked[i])]
            logit = _mixed(total)
            chance = _wide(_LOGISTIC[_at(logit + _MAX_LOGIT)])

            bit = byte >> shift & 1
            if mode != _LEARN:
                state, bit = code_bit(state, code, chance, bit, mode == _DECODE)
            else:
                cost += _cost(logit, bit)

            error = (bit * CERTAIN - chance) * rate
            target = 4095 if bit else -4096
            for i in range(_CONTEXTS):
                estimate, level = counters[i] >> 3, counters[i] & 7
                weight = _at(picked[i])
                moved = weights[weight] + (logits[i] * error + (1 << 17) >> 18)
                weights[weight] = min(max(moved, -_MAX_WEIGHT), _MAX_WEIGHT)
                estimate += (target - estimate) * _STEPS[_at(level)] + 32768 >> 16
                table[_at(slots[i] + node)] = estimate << 3 | min(level + 1, 7)
            partial, node = 2 * partial + bit, 2 * node + bit

        byte = partial & 255
        if mode == _DECODE:
            text[place] = byte
        elif mode != _ENCODE:
            costs[place] = cost
        past, seen = _after(byte, past), seen + 1

    (memory[0], memory[1], memory[2]), memory[3] = past, seen
    return state


@compiled(error_model="numpy")
def _find_slots(
    table: Table, contexts: Integers, text: Bytes, shift: int, slots: NDArray[np.uint32]
) -> None:
    """Each context's slot for the half of each byte that lies ``shift`` bits up."""
    checks, empty = np.empty(len(text), np.int16), len(table) - _SLOT
    for i in range(_CONTEXTS):
        for place in range(len(text)):
            hashed, partial = _hash(contexts[i, place], i), (_wide(text[place]) | 256) >> shift + 4
            slots[i, place], checks[place] = _address(hashed, partial, table)
        for place in range(len(text)):
            slot, other = _wide(slots[i, place]), _wide(slots[i, place]) ^ _SLOT
            fallback = other if table[_at(other)] == checks[place] else empty
            slots[i, place] = slot if table[_at(slot)] == checks[place] else fallback


@compiled(error_model="numpy")
def _read(
    table: Table, weights: NDArray[np.int32], readings: NDArray[np.int32], text: Bytes
) -> Floats:
    """The bits of each byte, with nothing learned.

    No prediction then waits for the one before, so the slots of a whole stretch are found at once.
    That hashes with vector instructions and lets the cache misses overlap.
    """
    past, costs, counters = _UNKNOWN_PAST, np.zeros(len(text)), table.view(np.uint16)
    contexts = np.empty((_CONTEXTS, _STRETCH), np.int64)
    slots = np.empty((_CONTEXTS, _STRETCH), np.uint32)
    for first in range(0, len(text), _STRETCH):
        stretch = text[first : first + _STRETCH]
        for place in range(len(stretch)):
            for i in range(_CONTEXTS):
                contexts[i, place] = _context(i, past)
            past = _after(_wide(stretch[place]), past)
        for shift in (4, 0):
            _find_slots(table, contexts, stretch, shift, slots)
            for place in range(len(stretch)):
                path, cost = _wide(stretch[place]) >> shift & 15 | 16, costs[first + place]
                for depth in range(4):
                    node, known, total = path >> 4 - depth, 0, 0
                    for i in range(_CONTEXTS):
                        known += counters[_at(slots[i, place] + node)] & 7 != 0
                    for i in range(_CONTEXTS):
                        reading = _wide(readings[counters[_at(slots[i, place] + node)]])
                        total += (reading >> 8) * weights[_weight(known, i, reading)]
                    cost += _cost(_mixed(total), path >> 3 - depth & 1)
                costs[first + place] = cost
    return costs


class Predictor:
    """Starts knowing nothing, and learns from each byte that it reads, encodes or decodes.

    >>> predictor = Predictor(table_bits=12)
    >>> first, again = (predictor.learn(b"few words").sum() for _ in range(2))
    >>> bool(again < first / 2)
    True
    """

    identity = IDENTITY
    block_bytes = 1 << 20

    def __init__(self, table_bits: int = TABLE_BITS) -> None:
        self._table = np.zeros(((1 << table_bits) + 1) * _SLOT, np.int16)
        self._weights = np.full((_CONTEXTS + 1) * _CONTEXTS * _KINDS, _FIRST_WEIGHT, np.int32)
        self._memory = np.zeros(4, np.int64)

    def learn(self, text: bytes) -> Floats:
        """The information of each byte, in bits, given all that came before."""
        costs = np.empty(len(text))
        self._run(_array(text), Encoder(0), _LEARN, costs)
        return costs

    def information(self, text: bytes) -> Floats:
        """The bits of each byte of a separate text, of unknown context. Nothing is learned."""
        return _read(self._table, self._weights, _READINGS, _array(text))

    def encode(self, text: bytes) -> bytes:
        encoder = Encoder(8 * len(text))
        self._run(_array(text), encoder, _ENCODE, np.empty(0))
        return encoder.finish()

    def decode(self, code: bytes, length: int) -> bytes:
        decoder, text = Decoder(code), np.zeros(length, np.uint8)
        self._run(text, decoder, _DECODE, np.empty(0))
        decoder.finish()
        return text.tobytes()

    def _run(self, text: Bytes, coder: Encoder | Decoder, mode: int, costs: Floats) -> None:
        model = (self._table, self._weights, _READINGS, self._memory)
        coder.state = _run(*model, text, costs, coder.state, coder.code, mode)


def _array(text: bytes) -> Bytes:
    # Writable, because a read-only array would make Numba compile everything a second time.
    return np.frombuffer(bytearray(text), np.uint8)
