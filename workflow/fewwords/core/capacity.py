"""The least informative need of an encoder: the one that achieves its capacity."""

import numpy as np

from fewwords.core.arrays import Floats
from fewwords.core.information import entropy


def capacity_achieving_need(encoder: Floats, gap_nats: float = 1e-4) -> Floats:
    """The need, (M,), that maximizes I(M;W) for ``encoder``, (M, words), by Blahut–Arimoto.

    The maximizer is not unique, so the method is part of the definition: plain updates from the
    uniform need, until the upper bound on capacity is within ``gap_nats`` of I(M;W).

    >>> capacity_achieving_need(np.array([[1.0, 0], [1, 0], [0, 1]])).round(3).tolist()
    [0.25, 0.25, 0.5]
    """
    encoder = np.asfortranarray(encoder[:, encoder.any(axis=0)])
    negentropy = -entropy(encoder) * np.log(2)
    need = np.full(len(encoder), 1 / len(encoder))
    while True:
        divergence = negentropy - encoder @ np.log(need @ encoder)
        if divergence.max() - need @ divergence < gap_nats:
            return need
        need *= np.exp(divergence)
        need /= need.sum()
        # Subnormal numbers are slow, and a need this small is zero for every purpose.
        np.maximum(need, 1e-200, out=need)
