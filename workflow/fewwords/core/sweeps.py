"""Annealing with a fixed number of plain updates at each β."""

import numpy as np

from fewwords.core.arrays import Booleans, Floats
from fewwords.core.compiled import kernel
from fewwords.core.domain import Domain
from fewwords.core.frontier import Frontier
from fewwords.core.update import Bottleneck, admissible, listen, prepared, speak

_ROUNDING = 1e-13


def sweep(domain: Domain, betas: Floats, updates: int, rest: float = 0.0) -> Frontier:
    """Descend through the rising ``betas`` from the identity.

    Each β starts from the encoder above it and gets ``updates`` Blahut–Arimoto updates, whether or
    not that converges; fewer if one moves no probability by more than ``rest``. This reproduces
    studies that did the same, while ``fewwords.frontier`` finds the optimum. Words are never
    merged, so every encoder has one per meaning.

    >>> domain = Domain.checked([0.5, 0.5], [[0.9, 0.1], [0.1, 0.9]])
    >>> sweep(domain, np.array([1.0, 100.0]), updates=50).complexity.round(6).tolist()
    [0.0, 1.0]
    """
    count = len(domain.need)
    weights, settled = np.empty((len(betas), count, count)), np.empty(len(betas), bool)
    problem, identity = prepared(domain.need, domain.meanings), admissible(np.eye(count))
    _descend(problem, identity, betas, updates, max(rest, _ROUNDING), weights, settled)
    return Frontier(
        domain,
        beta=betas,
        complexity=domain.complexity(weights.mT),
        accuracy=domain.accuracy(weights.mT),
        words=np.full(len(betas), count),
        settled=settled,
        weights_at=weights.__getitem__,
    )


@kernel
def _descend(
    problem: Bottleneck,
    encoder: Floats,
    betas: Floats,
    updates: int,
    rest: float,
    encoders: Floats,
    settled: Booleans,
) -> None:
    """Fill in ``encoders`` and ``settled`` for each β."""
    for index in range(len(betas) - 1, -1, -1):
        for _ in range(updates):
            listener, before = listen(problem, encoder), encoder.ravel()
            encoder = speak(listener.affinity, listener.mass, betas[index])[0]
            after, kept, moved = encoder.ravel(), encoders[index].ravel(), 0
            for cell in range(len(after)):
                moved += abs(after[cell] - before[cell]) > rest
                kept[cell] = after[cell]
            settled[index] = moved == 0
            if settled[index]:
                break
