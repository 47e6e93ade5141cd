"""What a probe costs after a reference (Benedetto, Caglioti and Loreto 2002), and distances."""

import zlib
from collections.abc import Callable, Sequence
from copy import deepcopy

import numpy as np

from fewwords.core.arrays import Floats
from fewwords.progress import progress_bar

# DEFLATE looks back 32 KiB. A window of reference and a piece of probe fit in that together.
WINDOW, PIECE = 28_000, 4_000
ROUNDS = 10


def _compressor() -> "zlib._Compress":
    return zlib.compressobj(9, wbits=-15)


def zipped_bits(text: bytes) -> int:
    """The length of ``text`` under raw DEFLATE."""
    compressor = _compressor()
    return 8 * len(compressor.compress(text) + compressor.flush())


def deflate_costs(reference: bytes, probes: Sequence[bytes]) -> Floats:
    """Δ = z(reference + probe) − z(reference), in bits, for probes of up to PIECE bytes.

    DEFLATE would forget the start of a long reference. So that is cut into windows, and each
    probe is charged what it costs after the window that suits it best.
    """
    last = max(len(reference) - WINDOW, 0)
    costs = []
    for start in [*range(0, last, WINDOW - PIECE), last]:
        primed = _compressor()
        primed.compress(reference[start : start + WINDOW])
        sizes = []
        for probe in [b"", *probes]:
            compressor = primed.copy()
            sizes.append(len(compressor.compress(probe) + compressor.flush()))
        costs.append(np.subtract(sizes[1:], sizes[0]))
    return 8.0 * np.min(costs, axis=0)


def predictor_costs(reference: bytes, probes: Sequence[bytes]) -> Floats:
    """Each probe's information, in bits, to the built-in predictor trained on the reference."""
    from fewwords.compression.predictor import TABLE_BITS, Predictor

    # A byte can claim 16 slots. A table no larger than needed stays in the processor's cache.
    predictor = Predictor(min((16 * len(reference) + 16).bit_length(), TABLE_BITS))
    predictor.learn(reference)
    return np.array([predictor.information(probe).sum() for probe in probes])


def adaptive_costs(reference: bytes, probes: Sequence[bytes]) -> Floats:
    """Δ with the built-in predictor as the zipper: like DEFLATE, it learns within each probe."""
    from fewwords.compression.predictor import TABLE_BITS, Predictor

    # The table is copied for each probe, so it is kept small at the price of some forgetting.
    primed = Predictor(min((2 * (len(reference) + PIECE)).bit_length(), TABLE_BITS))
    primed.learn(reference)
    return np.array([deepcopy(primed).learn(probe).sum() for probe in probes])


METHODS: dict[str, Callable[[bytes, Sequence[bytes]], Floats]] = {
    "deflate": deflate_costs,
    "predictor": predictor_costs,
    "adaptive": adaptive_costs,
}


def cost_matrix(references: Sequence[bytes], probes: Sequence[bytes], method: str) -> Floats:
    """Bits, of shape (probes, references)."""
    columns = []
    with progress_bar("references", len(references)) as bar:
        for reference in references:
            columns.append(METHODS[method](reference, probes))
            bar.update()
    return np.column_stack(columns)


def spread_pieces(text: bytes, most: int) -> list[bytes]:
    """The text in pieces of PIECE bytes; of a long text, ``most`` evenly spaced pieces."""
    starts = range(0, len(text), PIECE)
    chosen = np.linspace(0, len(starts) - 1, min(most, len(starts))).round().astype(int)
    return [text[starts[index] : starts[index] + PIECE] for index in chosen]


def distances(texts: Sequence[str], method: str) -> Floats:
    """D(A,B) = [Δ(A,b) − Δ(B,b)] / Δ(B,b) + [Δ(B,a) − Δ(A,a)] / Δ(A,a).

    Each tenth of a text in turn gives the probe (its first PIECE bytes), and the rest is the
    reference. Δ is summed over the ten rounds.
    """
    costs = np.zeros((len(texts), len(texts)))
    with progress_bar("rounds", ROUNDS) as bar:
        for k in range(ROUNDS):
            cuts = [(t, k * len(t) // ROUNDS, (k + 1) * len(t) // ROUNDS) for t in texts]
            references = [(text[:start] + text[stop:]).encode() for text, start, stop in cuts]
            probes = [text[start:stop].encode()[:PIECE] for text, start, stop in cuts]
            costs += cost_matrix(references, probes, method)
            bar.update()
    own = np.diag(costs)[:, None]
    # After itself, a text of one repeated letter can cost nothing.
    excess = (costs - own) / np.maximum(own, 1)
    return excess + excess.T


def credit(costs: Floats, right: np.ndarray) -> Floats:
    """For each probe, the share of its cheapest references that are right."""
    cheapest = costs == costs.min(axis=-1, keepdims=True)
    return (cheapest & right).sum(axis=-1) / cheapest.sum(axis=-1)
