"""Generated inputs of any size. Nothing in fewwords was tuned on them."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

SEED = 2027


class Size(NamedTuple):
    """The usual size of a study."""

    languages: int = 10
    speakers: int = 10
    meanings: int = 30

    def tenfold(self, dimension: str) -> "Size":
        return self._replace(**{dimension: 10 * getattr(self, dimension)})


def points(count: int) -> pd.DataFrame:
    """Meanings in the unit square."""
    coordinates = np.random.default_rng(SEED).random((count, 2))
    return pd.DataFrame(coordinates, columns=["x", "y"]).add_prefix("m", axis=0)


def responses(
    places: pd.DataFrame, languages: int, speakers: int, noise: float = 0.1
) -> pd.DataFrame:
    """Each language has 3 to 8 prototypes, and its speakers mostly name the nearest.

    ``noise`` blurs their sense of distance, as a share of the mean distance between meanings.
    """
    rng, apart = np.random.default_rng(SEED), cdist(places, places)
    terms = []
    for _ in range(languages):
        distance = apart[:, rng.permutation(len(places))[: rng.integers(3, 9)]] / apart.mean()
        terms.append((distance - rng.gumbel(0, noise, (speakers, *distance.shape))).argmin(axis=-1))
    language, speaker, meaning = np.indices(np.shape(terms)).reshape(3, -1)
    return pd.DataFrame(
        {
            "language": np.char.add("L", language.astype(str)),
            "speaker": np.char.add("s", speaker.astype(str)),
            "generation": np.where(speaker % 2, "older", "younger"),
            "meaning": places.index[meaning],
            "term": np.char.add("t", np.ravel(terms).astype(str)),
        }
    )


def needs(meanings: pd.Index, languages: int) -> pd.DataFrame:
    """A need for each language of :func:`responses`."""
    weights = np.random.default_rng(SEED).dirichlet(np.full(len(meanings), 2.0), languages)
    return pd.DataFrame(weights.T, meanings).add_prefix("L")


def colors(count: int) -> pd.DataFrame:
    """Distinct colors as r, g and b, labelled by their hex codes."""
    numbers = np.random.default_rng(SEED).choice(2**24, count, replace=False)
    channels = {"r": numbers >> 16, "g": numbers >> 8 & 255, "b": numbers & 255}
    return pd.DataFrame(channels, [f"#{number:06x}" for number in numbers])


def counts(rows: int, columns: int) -> pd.DataFrame:
    """Counts with eight noisy groups of rows."""
    rng = np.random.default_rng(SEED)
    profiles = rng.dirichlet(np.full(columns, 0.3), 8)[rng.integers(8, size=rows)]
    table = rng.poisson(rng.gamma(5, 60, (rows, 1)) * (profiles + 0.2 / columns))
    return pd.DataFrame(table).add_prefix("c").add_prefix("r", axis=0)


def prose(size: int, language: int = 0) -> str:
    """Zipf-distributed words of random letters."""
    rng = np.random.default_rng([SEED, language])
    letters = rng.permutation(list("abcdefghijklmnopqrstuvwxyz"))
    words = ["".join(rng.choice(letters[:18], rng.integers(2, 9))) for _ in range(3000)]
    return " ".join(words[rank % 3000] for rank in rng.zipf(1.2, size // 4))[:size]
