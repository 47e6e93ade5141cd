"""Unchecked information measures, in bits. Leading axes are batch axes, and 0 log 0 is 0."""

import numpy as np
from numpy.typing import ArrayLike

from fewwords.core.arrays import Floats


def _floats(values: ArrayLike) -> Floats:
    array = np.asarray(values)
    return array if array.dtype == np.float32 else array.astype(float, copy=False)


def _positive(values: Floats) -> Floats:
    return np.maximum(values, np.finfo(values.dtype).tiny)


def entropy(distribution: ArrayLike) -> Floats:
    """H = −Σ p log₂ p over the last axis."""
    p = _floats(distribution)
    bits: Floats = 0.0 - np.vecdot(p, np.log2(_positive(p)))
    return bits


def entropy_terms(probabilities: Floats) -> Floats:
    """−p log₂ p of each number."""
    terms: Floats = np.log2(_positive(probabilities))
    terms *= probabilities
    return np.negative(terms, out=terms)


def spread(rows: Floats) -> Floats:
    """Each row's term of H(Y|X), for rows p(x, ·) of a joint table."""
    return entropy(rows) - entropy(rows.sum(axis=-1, keepdims=True))


def kl_divergence(first: ArrayLike, second: ArrayLike) -> Floats:
    """KL[p‖q] = Σ p log₂(p/q) over the last axis; infinite if q rules out what p allows."""
    p, q = _floats(first), _floats(second)
    bits = np.vecdot(p, np.log2(_positive(p)) - np.log2(_positive(q)))
    return np.where(((p > 0) & (q == 0)).any(axis=-1), np.inf, bits)[()]


def mutual_information(joint: ArrayLike) -> Floats:
    """I(X;Y) = Σ p(x,y) log₂ [p(x,y) / p(x)p(y)] of tables of shape (..., X, Y) that sum to one."""
    p = _floats(joint)
    # Two divisions, because the product of two small marginals can underflow.
    ratio = p / _positive(p.sum(axis=-1, keepdims=True))
    ratio /= _positive(p.sum(axis=-2, keepdims=True))
    np.log(np.maximum(ratio, np.finfo(p.dtype).tiny, out=ratio), out=ratio)
    bits: Floats = np.maximum(np.vecdot(p, ratio).sum(axis=-1, dtype=float), 0) / np.log(2)
    return bits
