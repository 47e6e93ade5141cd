"""Small problems for the tests of the mathematics."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st

from fewwords.core.domain import Domain

seeds = st.integers(0, 2**32 - 1)


def distributions(rng, rows, columns, zeros=0.25):
    weights = rng.dirichlet(np.full(columns, 0.7), rows) * (rng.random((rows, columns)) >= zeros)
    weights[np.arange(rows), rng.integers(columns, size=rows)] += 0.05
    return weights / weights.sum(axis=1, keepdims=True)


def random_domain(seed, most=7):
    """Rectangular, with zeros in the need and in the meanings."""
    rng = np.random.default_rng(seed)
    meanings, states = rng.integers(1, most + 1, size=2)
    return Domain(distributions(rng, 1, meanings)[0], distributions(rng, meanings, states))


def random_encoder(seed, domain):
    rng = np.random.default_rng([seed, 1])
    return distributions(rng, len(domain.need), rng.integers(1, 6))


def ring(count, width, unevenness):
    """Nearly symmetric, so that several branches of solutions compete."""
    points = np.arange(count) + unevenness * np.sin(6 * np.pi * np.arange(count) / count)
    distance = np.abs(points[:, None] - points)
    beliefs = np.exp(-(np.minimum(distance, count - distance) ** 2) / (2 * width**2))
    return Domain(np.full(count, 1 / count), beliefs / beliefs.sum(axis=1, keepdims=True))


def all_partitions(count):
    """Every partition of ``count`` items, as rows of labels."""
    rows = [[0]]
    for _ in range(count - 1):
        rows = [[*row, label] for row in rows for label in range(max(row) + 2)]
    return np.array(rows)


HOURS = pd.DataFrame(
    {"hour": [0, 1, 2, 4, 5, 6, 8, 9]},
    ["dawn", "morning", "forenoon", "noon", "afternoon", "dusk", "evening", "night"],
)


def spoken(languages, speakers, seed, noise=1.0):
    """Invented responses to HOURS: each speaker gives the term whose focus seems nearest."""
    rng, parts = np.random.default_rng(seed), []
    for number in range(languages):
        foci = np.linspace(1, 8, 2 + number % 3)
        seen = HOURS["hour"].to_numpy() + noise * rng.normal(size=(speakers, len(HOURS)))
        terms = np.abs(seen[..., None] - foci).argmin(axis=-1)
        part = {
            "language": f"L{number + 1}",
            "speaker": np.repeat(np.arange(speakers) + 1, len(HOURS)),
            "meaning": np.tile(HOURS.index, speakers),
            "term": [f"t{term}" for term in terms.ravel()],
        }
        parts.append(pd.DataFrame(part))
    return pd.concat(parts, ignore_index=True)
