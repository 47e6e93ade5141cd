"""A parcel in one of four lockers, a noisy scanner, and a few words."""

import numpy as np
import pandas as pd

from fewwords.core.information import kl_divergence
from fewwords.core.solver import frontier
from fewwords.studies.toy.measures import dependence, entropy_areas, noisy_word
from fewwords.studies.toy.models import HARD_ENCODERS, LOCKERS, first_split
from fewwords.studies.toy.tidy import (
    CURVE,
    PLANE,
    cells,
    expected_kl,
    frontier_tables,
    placed,
    stacked,
)
from fewwords.tables import Table

_ENCODER = "one_word, adjacent, alternating or four_words"
_WORD = "the word, numbered from 1"
_HEARD = {"word": _WORD, "locker": "the locker, 1 to 4", "probability": "p(u|w)"}
HARD = Table("One hard encoder of the lockers.", encoder=_ENCODER, **PLANE)
MIXTURES = Table(
    "The listener's belief in one locker, under a hard encoder.", encoder=_ENCODER, **_HEARD
).summing_to_one("probability", within=["encoder", "word"])
FRONTIER = Table(
    "One optimal encoder of the lockers.",
    **CURVE,
    intercept="−F/β, where its supporting line of slope 1/β meets the accuracy axis [bits]",
)
ENCODERS = Table(
    "One entry of an optimal encoder of the lockers.",
    beta=CURVE["beta"],
    reading="the scanner's reading, 1 to 4",
    word=_WORD,
    probability="q(w|m)",
).summing_to_one("probability", within=["beta", "reading"])
LISTENERS = Table(
    "The listener's belief in one locker, at one β.", beta=CURVE["beta"], **_HEARD
).summing_to_one("probability", within=["beta", "word"])
DECODERS = Table(
    "A listener of the adjacent pairs who mixes the two readings' beliefs in some proportion.",
    weight="the share of the outer reading, 1 or 4; the Bayesian listener's is 0.5",
    expected_kl=PLANE["expected_kl"],
    mismatch="the mean KL from the Bayesian listener's belief to this one's [bits]",
)


def solve(seed: int) -> dict[str, pd.DataFrame]:
    """Every table of the lockers."""
    # Two more values bracket the first split.
    betas = np.append(np.geomspace(1, 200, 300), first_split(LOCKERS) + np.array([-1e-3, 1e-3]))
    traced = frontier(LOCKERS.need, LOCKERS.meanings, betas, seed=seed)
    soft = frontier_tables(traced, "reading", "locker")
    curve = soft["frontier"]
    curve["intercept"] = curve["accuracy"] - curve["complexity"] / curve["beta"]
    mixtures = {
        name: cells("word", "locker", probability=LOCKERS.decoder(encoder))
        for name, encoder in HARD_ENCODERS.items()
    }
    return {
        "entropy": entropy_areas(),
        "noisy_word": noisy_word(),
        "dependence": dependence(),
        "lockers": HARD(
            placed(LOCKERS, HARD_ENCODERS.values()).assign(encoder=list(HARD_ENCODERS))
        ),
        "lockers_mixtures": MIXTURES(stacked("encoder", mixtures)),
        "lockers_decoders": DECODERS(_other_listeners()),
        "lockers_frontier": FRONTIER(curve),
        "lockers_encoders": ENCODERS(soft["encoders"]),
        "lockers_listeners": LISTENERS(soft["listeners"]),
    }


def _other_listeners() -> pd.DataFrame:
    pairs, weights = HARD_ENCODERS["adjacent"], np.arange(51) / 50
    outer, inner = LOCKERS.meanings[[0, 3]], LOCKERS.meanings[[1, 2]]
    decoders = inner + weights[:, None, None] * (outer - inner)
    return pd.DataFrame(
        {
            "weight": weights,
            "expected_kl": [expected_kl(LOCKERS, pairs, decoder) for decoder in decoders],
            "mismatch": kl_divergence(LOCKERS.decoder(pairs), decoders) @ (LOCKERS.need @ pairs),
        }
    )
