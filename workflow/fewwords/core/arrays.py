"""Array types, and the checks on arrays that users pass in."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fewwords.errors import InputError

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Booleans = NDArray[np.bool_]

# Admits single precision and tables printed to five decimals, but not counts or percentages.
SUM_TOLERANCE = 1e-4


def normalized(weights: NDArray[Any], axis: int = -1) -> Floats:
    """``weights`` scaled to sum to one along ``axis``. Slices of zeros stay zero."""
    total = weights.sum(axis=axis, keepdims=True)
    return np.asarray(weights / np.where(total > 0, total, 1))


def renormalized(weights: Floats) -> Floats:
    """A copy whose rows sum to one. If they do already, no digit changes.

    So a model that is stored and read back has the same frontier, to the last digit.
    """
    copy = np.array(weights, order="C")
    return copy if np.abs(copy.sum(axis=-1) - 1).max() < 1e-13 else normalized(copy)


def one_hot(labels: Integers, size: int) -> Floats:
    """The hard encoder, (..., M, size), that gives each meaning its label."""
    return np.asarray(labels[..., None] == np.arange(size), float)


def renumbered(labels: Integers) -> Integers:
    """The same groups, numbered from 0 by first appearance."""
    _, first, group = np.unique(labels, return_index=True, return_inverse=True)
    return first.argsort().argsort()[group]


def checked_numbers(values: ArrayLike, name: str, ndim: int | None) -> Floats:
    """``values`` as a non-empty float64 array of finite numbers with ``ndim`` axes."""
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be an array of numbers: {error}") from None
    if ndim not in (None, array.ndim) or array.size == 0:
        kind = {1: "vector", 2: "matrix"}.get(ndim or 0, "array")
        raise InputError(f"{name} must be a non-empty {kind}, but has shape {array.shape}")
    if not np.isfinite(array).all():
        _refuse(np.isnan(array), name, "is NaN")
        _refuse(np.isinf(array), name, "is infinite")
    return array


def checked_distribution(
    values: ArrayLike, name: str, ndim: int, rows: int | None = None
) -> Floats:
    """``values`` as a distribution, or as a matrix with one for each of ``rows`` meanings.

    A single distribution may come as a column, (M, 1).
    """
    array = checked_numbers(values, name, None)
    is_column = ndim == 1 and array.shape[1:] == (1,)
    array = checked_numbers(array[:, 0] if is_column else array, name, ndim)
    if rows is not None and len(array) != rows:
        raise InputError(
            f"shapes do not match: {name} has shape {array.shape}, "
            f"but needs one row for each of the need's {rows} meanings"
        )
    _refuse(array < 0, name, "is negative")
    totals = np.atleast_1d(array.sum(axis=-1))
    if (wrong := np.abs(totals - 1) > SUM_TOLERANCE).any():
        row = wrong.argmax()
        what = name if ndim == 1 else f"row {row} of {name}"
        raise InputError(f"{what} must sum to one, but sums to {totals[row]:.6g}")
    return renormalized(array)


def _refuse(faulty: Booleans, name: str, fault: str) -> None:
    if faulty.any():
        raise InputError(f"{name}{np.argwhere(faulty)[0].tolist()} {fault}")
