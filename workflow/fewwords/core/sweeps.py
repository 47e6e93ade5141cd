"""Annealing many small problems at once, with a fixed number of plain updates at each β."""

import numpy as np

from fewwords.core.arrays import Booleans, Floats, normalized
from fewwords.core.domain import Domain
from fewwords.core.frontier import Frontier
from fewwords.core.update import Bottleneck

# An update that moves no probability by more than this many rounding units has changed nothing.
_AT_REST = 8


def sweep(
    domains: list[Domain], betas: Floats, updates: int, single_precision: bool = False
) -> list[Frontier]:
    """Descend through the rising ``betas`` from the identity, in domains of one shape.

    Each β starts from the encoder above it and gets ``updates`` Blahut–Arimoto updates, whether or
    not that converges. This reproduces studies that did the same; ``fewwords.frontier`` finds the
    optimum. Words are never merged, so every encoder has one per meaning.

    >>> domain = Domain.checked([0.5, 0.5], [[0.9, 0.1], [0.1, 0.9]])
    >>> sweep([domain], np.array([1.0, 100.0]), updates=50)[0].complexity.round(6).tolist()
    [0.0, 1.0]
    """
    dtype = np.float32 if single_precision else np.float64
    needs = np.stack([domain.need for domain in domains])
    problem = Bottleneck(needs, np.stack([domain.meanings for domain in domains]), dtype)
    count, meanings = needs.shape
    encoder = problem.admissible(np.tile(np.eye(meanings), (count, 1, 1)))
    encoders = np.empty((count, len(betas), meanings, meanings), dtype)
    settled = np.empty((count, len(betas)), bool)
    for index in reversed(range(len(betas))):
        settled[:, index] = _advance(problem, encoder, float(betas[index]), updates)
        encoders[:, index] = encoder
    return [_frontier(betas, *one) for one in zip(domains, encoders, settled, strict=True)]


def _advance(problem: Bottleneck, encoders: Floats, beta: float, updates: int) -> Booleans:
    """Update ``encoders`` in place, and tell which came to rest. Those leave the batch early."""
    rounding = _AT_REST * np.finfo(problem.dtype).eps
    moving, encoder = np.arange(len(encoders)), encoders
    for done in range(1, updates + 1):
        before = encoder
        encoder, _ = problem.speak(problem.listen(encoder), beta)
        # Looking costs half an update.
        if done % 4 == 1 or done == updates:
            moved = (np.abs(encoder - before) > rounding).any(axis=(1, 2))
            encoders[moving] = encoder
            moving, encoder, problem = moving[moved], encoder[moved], problem.members(moved)
            if not len(moving):
                break
    at_rest = np.ones(len(encoders), bool)
    at_rest[moving] = False
    return at_rest


def _frontier(betas: Floats, domain: Domain, weights: Floats, settled: Booleans) -> Frontier:
    # Double precision, because a fit compares nearly equal values of F.
    encoders = normalized(weights.astype(float), axis=-2).mT
    return Frontier(
        domain,
        beta=betas,
        complexity=domain.complexity(encoders),
        accuracy=domain.accuracy(encoders),
        words=np.full(len(betas), len(domain.need)),
        settled=settled,
        weights_at=weights.__getitem__,
    )
