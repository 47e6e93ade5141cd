"""Codes, cross-entropy and the logarithmic loss, on distributions that need no data."""

from collections.abc import Callable
from functools import reduce

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats, normalized
from fewwords.core.information import entropy, kl_divergence
from fewwords.studies.compression.prefix import decode, encode, huffman_code
from fewwords.tables import Table

COMMANDS = ["up", "down", "left", "right"]
PLANS = {"original": np.array([4, 2, 1, 1]) / 8, "changed": np.array([1, 1, 2, 4]) / 8}
# Not powers of two, so that no code for single symbols reaches their entropy.
BLOCK_SOURCES = {(0.9, 0.1): 10, (0.7, 0.2, 0.1): 7}
TRUE_DISTRIBUTIONS = [(0.5, 0.3, 0.2), (0.4, 0.3, 0.2, 0.1)]
LOSSES: dict[str, Callable[[Floats], Floats]] = {
    "−log q": lambda q: -np.log2(q),
    "1 − q": lambda q: 1 - q,
    "(1 − q)²": lambda q: (1 - q) ** 2,
    "1 − √q": lambda q: 1 - np.sqrt(q),
    "1 / q": lambda q: 1 / q,
}
_STEPS = 100

CODE = Table(
    "One of the rover's commands, in the optimal prefix code for the original plan.",
    command="the command",
    probability="its probability under the original plan",
    changed_probability="its probability after the change of plan",
    codeword="its codeword",
    length="the codeword's length [bits]",
    share="the share of all bit strings that start with the codeword",
).summing_to_one("probability", within=[])
MESSAGES = Table(
    "One random message, encoded and decoded with the code for the original plan.",
    plan="original or changed: where the commands were drawn from",
    commands="the number of commands",
    entropy="the plan's entropy [bits per command]",
    expected="the mean codeword length under the plan [bits per command]",
    spent="the encoded message's length [bits per command]",
    restored="whether decoding gave the message back",
    ones="the share of ones in the output",
    output_entropy="the entropy of the output's bytes; 1 for noise [bits per bit]",
)
BLOCKS = Table(
    "The optimal prefix code for blocks of independent symbols.",
    source="the symbols' probabilities",
    block="the symbols in a block",
    expected="the mean codeword length [bits per symbol]",
    entropy="the source's entropy [bits per symbol]",
)
CROSS_ENTROPY = Table(
    "Two outcomes that follow P, in a code made for Q.",
    p="the first outcome's true probability",
    q="its probability in the code",
    cross_entropy="H(P, Q) [bits]",
    entropy="H(P) [bits]",
    kl="KL[P‖Q] [bits]",
)
LOSS_MINIMA = Table(
    "One outcome of the forecast with the least expected loss, among all forecasts in hundredths.",
    loss="the loss, as a function of the probability q given to what happened",
    outcomes="the number of outcomes",
    outcome="the outcome, from 1",
    true="its true probability",
    best="its probability in the best forecast",
)


def demonstrate(commands: int, seed: int) -> dict[str, pd.DataFrame]:
    """All the tables that need no download."""
    code = huffman_code(PLANS["original"])
    lengths = np.array([len(word) for word in code])
    columns = {
        "command": COMMANDS,
        "probability": PLANS["original"],
        "changed_probability": PLANS["changed"],
        "codeword": code,
        "length": lengths,
        "share": 0.5**lengths,
    }
    random = np.random.default_rng(seed)
    messages = [_message(plan, code, commands, random) for plan in PLANS]
    return {
        "code": CODE(columns),
        "messages": MESSAGES(pd.DataFrame(messages)),
        "blocks": _blocks(),
        "cross_entropy": _cross_entropies(),
        "losses": _loss_minima(),
    }


def _mean_length(distribution: Floats, code: list[str]) -> float:
    return float(distribution @ [len(word) for word in code])


def _message(
    plan: str, code: list[str], commands: int, random: np.random.Generator
) -> dict[str, object]:
    message = random.choice(len(code), commands, p=PLANS[plan]).tolist()
    bits = encode(message, code)
    ones = np.array(list(bits)) == "1"
    whole_bytes = np.packbits(ones)[: len(bits) // 8]
    return {
        "plan": plan,
        "commands": commands,
        "entropy": entropy(PLANS[plan]),
        "expected": _mean_length(PLANS[plan], code),
        "spent": len(bits) / commands,
        "restored": decode(bits, code) == message,
        "ones": ones.mean(),
        "output_entropy": entropy(normalized(np.bincount(whole_bytes))) / 8,
    }


def _blocks() -> pd.DataFrame:
    rows = []
    for source, longest in BLOCK_SOURCES.items():
        for block in range(1, longest + 1):
            joint = reduce(np.kron, [np.array(source)] * block)
            expected = _mean_length(joint, huffman_code(joint)) / block
            rows.append((", ".join(map(str, source)), block, expected, entropy(source)))
    return BLOCKS(pd.DataFrame(rows, columns=list(BLOCKS.columns)))


def _cross_entropies() -> pd.DataFrame:
    p, q = (np.indices((_STEPS - 1, _STEPS - 1)).reshape(2, -1) + 1) / _STEPS
    true, coded = np.column_stack([p, 1 - p]), np.column_stack([q, 1 - q])
    floor, waste = entropy(true), kl_divergence(true, coded)
    return CROSS_ENTROPY(
        {"p": p, "q": q, "cross_entropy": floor + waste, "entropy": floor, "kl": waste}
    )


def _loss_minima() -> pd.DataFrame:
    rows = []
    for true in TRUE_DISTRIBUTIONS:
        free = np.indices((_STEPS,) * (len(true) - 1)).reshape(len(true) - 1, -1).T + 1
        free = free[free.sum(axis=1) < _STEPS]
        forecasts = np.column_stack([free, _STEPS - free.sum(axis=1)]) / _STEPS
        for name, loss in LOSSES.items():
            best = forecasts[np.argmin(loss(forecasts) @ true)]
            rows += [(name, len(true), i + 1, p, best[i]) for i, p in enumerate(true)]
    return LOSS_MINIMA(pd.DataFrame(rows, columns=list(LOSS_MINIMA.columns)))
