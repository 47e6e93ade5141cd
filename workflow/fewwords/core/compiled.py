"""The one way to declare a function that Numba compiles."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(**options: Any) -> Callable[[Function], Function]:
    """Like ``njit(**options)``, with the machine code kept on disk where that is possible.

    Numba renews kept code only when the function's own file changes, so a compiled function should
    call no compiled function of another file.
    """

    def declare(function: Function) -> Function:
        try:
            return cast(Function, njit(cache=True, **options)(function))
        except RuntimeError:
            # No folder for the cache is writable, so each process compiles for itself.
            return cast(Function, njit(**options)(function))

    return declare
