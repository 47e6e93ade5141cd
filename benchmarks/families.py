"""Seeded families of problems for the solver. Each function gives a need and meanings.

They use NumPy alone, so that any version of ``fewwords`` can be given the same problems.
"""

import numpy as np


def _rows(weights):
    return weights / weights.sum(axis=-1, keepdims=True)


def _zipf(count):
    return _rows(1 / np.arange(1, count + 1))


def plane(count, seed):
    """Gaussian meanings around random points of a square, with a random need."""
    rng = np.random.default_rng([count, seed])
    points = rng.random((count, 2)) * np.sqrt(count)
    distances = ((points[:, None] - points) ** 2).sum(axis=-1)
    return rng.dirichlet(np.full(count, 2.0)), _rows(np.exp(-distances / rng.uniform(0.5, 3)))


def line(count, seed):
    """Evenly spaced meanings with a Zipf need, as numerals have."""
    width = np.random.default_rng([count, seed]).uniform(0.7, 2.5)
    steps = np.arange(count)
    return _zipf(count), _rows(np.exp(-((steps[:, None] - steps) ** 2) / (2 * width**2)))


def features(count, seed):
    """Meanings that are alike as far as they share features, as pronouns and kin terms are."""
    rng = np.random.default_rng([count, seed])
    values = rng.integers(3, size=(count, 5))
    distances = (values[:, None] != values) @ rng.uniform(0.5, 2, 5)
    return rng.permutation(_zipf(count)), _rows(np.exp(-distances))


def table(count, seed):
    """Meanings with no structure."""
    rng = np.random.default_rng([count, seed])
    return rng.dirichlet(np.full(count, 2.0)), rng.dirichlet(np.full(count, 0.3), count)


def wide(count, seed):
    """Sparse meanings over 200 to 600 states with a Zipf need. Their frontiers jump."""
    rng = np.random.default_rng([count, seed])
    states, sparsity = rng.choice([200, 400, 600]), rng.choice([0.05, 0.1, 0.2, 0.5])
    return _zipf(count), rng.dirichlet(np.full(states, sparsity), count)
