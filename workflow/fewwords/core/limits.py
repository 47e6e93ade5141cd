"""Refusing a setting that is no count, or a problem that is too large."""

from numbers import Integral, Real

from fewwords.errors import InputError

MAX_BETA = 1e12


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
