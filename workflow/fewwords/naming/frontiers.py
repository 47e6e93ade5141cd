"""A frontier as tables, and back."""

from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats, Integers
from fewwords.core.domain import Domain
from fewwords.core.frontier import Frontier
from fewwords.naming.columns import NEED_NAME, STIMULUS, labelled
from fewwords.naming.entries import SMALLEST_KEPT
from fewwords.tables import Table

CURVE_COLUMNS = {
    "beta": "the trade-off β",
    "complexity": "I(M;W) [bits]",
    "accuracy": "I(W;U) [bits]",
    "words": "the number of distinct words in use",
    "converged": "whether the solver met its tolerance",
}
FRONTIER = Table("One optimal encoder's place on the plane.", need=NEED_NAME, **CURVE_COLUMNS)
OPTIMAL_ENCODERS = Table(
    f"One entry of an optimal encoder. Entries under {SMALLEST_KEPT:g} have no row. An encoder "
    "holds from its β up to the next β in this table.",
    beta="the lowest traced β at which this encoder is the optimum",
    word="the word, numbered from 0 within this β",
    **STIMULUS,
    probability="q(w|m)",
).summing_to_one("probability", within=["beta", *STIMULUS])


def beta_grid(stretches: list[dict[str, Any]] | None) -> Floats | None:
    """The values of a ``betas`` setting; None leaves them to the solver."""
    if stretches is None:
        return None
    spaced: dict[str, Any] = {"linear": np.linspace, "log": np.geomspace}
    return np.concatenate(
        [spaced[part["spacing"]](part["start"], part["stop"], part["steps"]) for part in stretches]
    )


def spaced_by_complexity(traced: Frontier, highest_beta: float, count: int) -> Integers:
    """Indices of at most ``count`` traced β up to ``highest_beta``, in even steps of complexity."""
    rising = np.maximum.accumulate(
        traced.complexity[traced.beta <= max(highest_beta, traced.beta[0])]
    )
    return np.unique(np.searchsorted(rising, np.linspace(0, rising[-1], count)))


def curve_of(traced: Frontier) -> pd.DataFrame:
    """The frontier's points."""
    return pd.DataFrame(
        {
            "beta": traced.beta,
            "complexity": traced.complexity,
            "accuracy": traced.accuracy,
            "words": traced.words,
            "converged": traced.settled,
        }
    )


def encoders_of(traced: Frontier, labels: pd.Index) -> pd.DataFrame:
    """The frontier's distinct encoders, without their negligible entries."""
    betas, cells, probabilities, previous = [], [], [], None
    for index, beta in enumerate(traced.beta):
        if (weights := traced.weights_at(index)) is not previous:
            betas.append(beta)
            cells.append(np.flatnonzero(weights >= SMALLEST_KEPT).astype(np.int32))
            probabilities.append(weights.ravel()[cells[-1]].astype(np.float32))
        previous = weights
    words, rows = np.divmod(np.concatenate(cells), len(labels))
    return OPTIMAL_ENCODERS(
        {
            "beta": np.repeat(betas, [len(kept) for kept in cells]),
            "word": words,
            str(labels.name): labelled(rows, labels),
            "probability": np.concatenate(probabilities),
        }
    )


def frontier_tables(traced: Frontier, labels: pd.Index) -> dict[str, pd.DataFrame]:
    """A model's frontier as two tables: its points, and its encoders."""
    return {"curve": FRONTIER(curve_of(traced)), "encoders": encoders_of(traced, labels)}


def frontier_from(
    domain: Domain, labels: pd.Index, curve: pd.DataFrame, encoders: pd.DataFrame
) -> Frontier:
    """The inverse of :func:`frontier_tables`. An encoder is unpacked when it is asked for."""
    beta, words = curve["beta"].to_numpy(), curve["words"].to_numpy()
    stored, word = encoders["beta"].to_numpy(), encoders["word"].to_numpy()
    stimulus, probability = encoders[labels.name].array, encoders["probability"].to_numpy()

    @lru_cache(maxsize=512)
    def weights_at(index: int) -> Floats:
        stop = np.searchsorted(stored, beta[index], side="right")
        entries = slice(np.searchsorted(stored, stored[stop - 1]), stop)
        weights = np.zeros((words[index], len(labels)), np.float32)
        columns = labels.get_indexer(pd.Index(stimulus[entries]))
        weights[word[entries], columns] = probability[entries]
        return weights

    return Frontier(
        domain,
        beta=beta,
        complexity=curve["complexity"].to_numpy(),
        accuracy=curve["accuracy"].to_numpy(),
        words=words,
        settled=curve["converged"].to_numpy(),
        weights_at=weights_at,
    )
