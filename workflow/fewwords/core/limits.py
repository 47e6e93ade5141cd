"""Refusing a setting that is no count, or a problem that is too large."""

from numbers import Integral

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
