"""Refusing a setting that is no count, or a problem that is too large."""

from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from fewwords.core.arrays import Floats, checked_numbers
from fewwords.errors import InputError

MAX_BETA = 1e12
MAX_BETAS = 100_000
MAX_ENCODER_CELLS = 1_000_000_000


def check_counts(least: int, /, **counts: int | None) -> None:
    """Refuse a setting that is given, and is not a whole number of at least ``least``."""
    for name, count in counts.items():
        if count is not None and (not isinstance(count, Integral) or count < least):
            raise InputError(f"{name} must be a whole number of at least {least}, not {count!r}")


def check_size(what: str, size: int, limit: int, remedy: str) -> None:
    """Refuse a size above its limit."""
    if size > limit:
        raise InputError(f"too large: {what} is {size:,}, and the limit is {limit:,}; {remedy}")


def check_positive(**numbers: float) -> None:
    """Refuse a setting that is not a positive, finite number."""
    for name, number in numbers.items():
        if not isinstance(number, Real) or not 0 < float(number) < float("inf"):
            raise InputError(f"{name} must be a positive number, not {number!r}")


def checked_betas(betas: ArrayLike) -> Floats:
    """The distinct ``betas``, rising."""
    grid = np.unique(checked_numbers(np.atleast_1d(betas), "betas", ndim=1))
    if grid[0] < 0 or grid[-1] > MAX_BETA:
        raise InputError(f"betas must be between 0 and {MAX_BETA:g}")
    check_size("the number of β", len(grid), MAX_BETAS, "use fewer β")
    return grid
