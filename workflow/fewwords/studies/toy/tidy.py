"""Arrays and frontiers as tidy tables."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats
from fewwords.core.domain import Domain
from fewwords.core.frontier import Frontier
from fewwords.core.information import kl_divergence

PLANE = {
    "complexity": "I(M;W) [bits]",
    "accuracy": "I(W;U) [bits]",
    "expected_kl": "the mean KL from the speaker's belief to the listener's [bits]",
}
CURVE = {
    "beta": "the trade-off β",
    **PLANE,
    "words": "the number of distinct words in use",
    "converged": "whether the solver met its tolerance",
}


def cells(row: str, column: str, **matrices: Floats) -> pd.DataFrame:
    """One row per cell of equally shaped matrices, whose rows and columns are numbered from 1."""
    rows, columns = np.indices(next(iter(matrices.values())).shape).reshape(2, -1) + 1
    values = {name: matrix.ravel() for name, matrix in matrices.items()}
    return pd.DataFrame({row: rows, column: columns, **values})


def stacked(
    key: str, tables: Mapping[str, pd.DataFrame] | Mapping[float, pd.DataFrame]
) -> pd.DataFrame:
    """The tables as one, with their keys in the column ``key``."""
    keys = np.repeat(list(tables), [len(table) for table in tables.values()])
    return pd.concat(tables.values(), ignore_index=True).assign(**{key: keys})


def expected_kl(domain: Domain, encoder: Floats, decoder: Floats) -> float:
    """Σ p(m) q(w|m) KL[m‖r_w], for a listener who takes word w to mean row w of ``decoder``."""
    used = (joint := domain.word_meaning(encoder)) > 0
    return float(joint[used] @ kl_divergence(domain.meanings, decoder[:, None])[used])


def placed(domain: Domain, encoders: Iterable[Floats]) -> pd.DataFrame:
    """Each encoder's complexity, accuracy and expected KL."""
    return pd.DataFrame(
        [
            (domain.complexity(q), domain.accuracy(q), expected_kl(domain, q, domain.decoder(q)))
            for q in encoders
        ],
        columns=list(PLANE),
    )


def frontier_tables(traced: Frontier, meaning: str, state: str) -> dict[str, pd.DataFrame]:
    """A frontier's curve, encoders and listeners. Words are numbered by their likeliest meaning."""
    encoders = {}
    for beta in traced.beta.tolist():
        encoder = traced.encoder(beta)
        encoders[beta] = encoder[:, np.argsort(encoder.round(9).argmax(axis=0), kind="stable")]
    decoders = {beta: traced.domain.decoder(encoder) for beta, encoder in encoders.items()}
    curve = placed(traced.domain, encoders.values())
    return {
        "frontier": curve.assign(beta=traced.beta, words=traced.words, converged=traced.settled),
        "encoders": stacked(
            "beta", {beta: cells(meaning, "word", probability=q) for beta, q in encoders.items()}
        ),
        "listeners": stacked(
            "beta", {beta: cells("word", state, probability=r) for beta, r in decoders.items()}
        ),
    }
