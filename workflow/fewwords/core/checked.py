"""The measures as users get them: each checks its input. Inner loops use the unchecked ones."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fewwords.core import information
from fewwords.core.arrays import Floats, checked_distribution, checked_numbers
from fewwords.core.domain import Domain
from fewwords.core.labels import aligned, positions_of
from fewwords.errors import InputError


def _distributions(values: ArrayLike, name: str, axes: int) -> Floats:
    """Distributions over the last ``axes`` axes, after any batch axes."""
    array = checked_numbers(values, name, ndim=None)
    if array.ndim < axes:
        raise InputError(f"{name} needs at least {axes} axes, but has shape {array.shape}")
    flat = (
        array.reshape(-1, int(np.prod(array.shape[-axes:]))) if array.ndim > axes else array.ravel()
    )
    return checked_distribution(flat, name, flat.ndim).reshape(array.shape)


def entropy(distribution: ArrayLike) -> Floats:
    """H = −Σ p log₂ p of distributions of shape (..., X).

    >>> float(entropy([0.5, 0.25, 0.25, 0]))
    1.5
    """
    return information.entropy(_distributions(distribution, "distribution", 1))


def kl_divergence(first: ArrayLike, second: ArrayLike) -> Floats:
    """KL[p‖q] = Σ p log₂(p/q) of distributions (..., X); infinite if q rules out what p allows.

    >>> float(kl_divergence([1, 0], [0.25, 0.75]))
    2.0
    """
    p = _distributions(first, "first", 1)
    q = _distributions(_with_axes_of(first, second), "second", 1)
    batches = zip(p.shape[-2::-1], q.shape[-2::-1], strict=False)
    if p.shape[-1] != q.shape[-1] or any(1 != a != b != 1 for a, b in batches):
        raise InputError(f"shapes do not match: {p.shape} and {q.shape}")
    return information.kl_divergence(p, q)


def _with_axes_of(first: Any, second: Any) -> Any:
    """``second`` in the order of ``first`` along every axis on which both have labels."""
    axes = [reversed(getattr(table, "axes", [])) for table in (first, second)]
    for back, (wanted, given) in enumerate(zip(*axes, strict=False), start=1):
        # A single row is compared with every row of the other table, whatever its label.
        if back == 1 or min(len(wanted), len(given)) > 1:
            second = second.take(positions_of(wanted, given, "second"), axis=second.ndim - back)
    return second


def mutual_information(joint: ArrayLike) -> Floats:
    """I(X;Y) = Σ p(x,y) log₂ [p(x,y) / p(x)p(y)] of tables (..., X, Y) that sum to one.

    >>> float(mutual_information([[0.5, 0], [0, 0.5]]))
    1.0
    """
    return information.mutual_information(_distributions(joint, "joint", 2))


def complexity(encoder: ArrayLike, need: ArrayLike) -> float:
    """I(M;W) of an encoder q(w|m), (M, words), under a need (M,).

    >>> complexity([[1, 0], [1, 0], [0, 1]], [0.25, 0.25, 0.5])
    1.0
    """
    _, (need, encoder) = aligned(need=need, encoder=encoder)
    weights = checked_distribution(need, "need", ndim=1)
    system = checked_distribution(encoder, "encoder", ndim=2, rows=len(weights))
    return float(information.mutual_information(weights[:, None] * system))


def accuracy(encoder: ArrayLike, need: ArrayLike, meanings: ArrayLike) -> float:
    """I(W;U) of an encoder q(w|m), (M, words), under a need (M,) and meanings p(u|m), (M, U).

    >>> round(accuracy([[1, 0], [0, 1]], [0.5, 0.5], [[0.9, 0.1], [0.1, 0.9]]), 3)
    0.531
    """
    _, (need, meanings, encoder) = aligned(need=need, meanings=meanings, encoder=encoder)
    domain = Domain.checked(need, meanings)
    return float(domain.accuracy(checked_distribution(encoder, "encoder", 2, len(domain.need))))
