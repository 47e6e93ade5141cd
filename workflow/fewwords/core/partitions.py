"""Hard partitions: all of them, or the most accurate with so many categories (RKK+)."""

import numpy as np

from fewwords.core.arrays import Integers
from fewwords.core.domain import Domain
from fewwords.core.subsets import MAX_EXACT_MEANINGS, block_terms, cheapest_partition


def all_partitions(size: int) -> Integers:
    """Every partition of ``size`` things, as labels numbered by first appearance; one group first.

    >>> all_partitions(3).tolist()
    [[0, 0, 0], [0, 0, 1], [0, 1, 0], [0, 1, 1], [0, 1, 2]]
    """
    labels = np.zeros((1, 1), int)
    for _ in range(size - 1):
        parent, label = np.nonzero(np.arange(size) <= labels.max(axis=1, keepdims=True) + 1)
        labels = np.column_stack([labels[parent], label])
    return labels


def prototype_cells(domain: Domain, prototypes: Integers) -> Integers:
    """Label each meaning by its nearest prototype in KL: (..., categories) gives (..., M)."""
    beliefs = np.log(np.maximum(domain.meanings[prototypes], np.finfo(float).tiny))
    labels: Integers = (beliefs @ domain.meanings.T).argmax(axis=-2)
    return labels


def best_partition(domain: Domain, categories: int, restarts: int = 64, seed: int = 0) -> Integers:
    """Labels, (M,), of the partition into at most ``categories`` with the highest I(W;U) found.

    Up to 16 meanings it is the best of all. Beyond that, each restart begins with the cells around
    random meanings, because random labels get stuck.
    """
    meanings = len(domain.need)
    if categories >= meanings:
        return np.arange(meanings)
    if meanings <= MAX_EXACT_MEANINGS:
        return cheapest_partition(-block_terms(domain.joint)[1], categories)
    rng = np.random.default_rng([seed, categories])
    # The largest Gumbel-perturbed log needs are a sample by need, without replacement.
    draws = np.log(domain.need + 1e-300) + rng.gumbel(size=(restarts, meanings))
    labels = prototype_cells(domain, np.argsort(-draws, axis=1)[:, :categories])
    # Numba is slow to import, and most users of this module do not need it.
    from fewwords.core.partition_search import best_improved

    return best_improved(domain, labels, categories)
