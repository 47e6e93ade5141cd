"""The one way to declare a function that Numba compiles."""

import hashlib
import inspect
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit
from numba.extending import is_jitted

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(**options: Any) -> Callable[[Function], Function]:
    """Like ``njit(**options)``, with the machine code kept on disk where that is possible."""

    def declare(function: Function) -> Function:
        function.__qualname__ += _mark_of_callees(function)
        try:
            return cast(Function, njit(cache=True, **options)(function))
        except RuntimeError:
            # No folder for the cache is writable, so each process compiles for itself.
            return cast(Function, njit(**options)(function))

    return declare


def _mark_of_callees(function: Callable[..., Any]) -> str:
    """A checksum of the files whose compiled functions this one calls, at any depth.

    Numba files kept code under a function's name, and renews it only when the function's own file
    changes. With this mark in the name, a change to a callee renews it too.
    """
    named: Any = (function.__globals__.get(name) for name in function.__code__.co_names)
    callees = [callee.py_func for callee in named if is_jitted(callee)]
    sources = "".join(
        callee.__qualname__ + inspect.getsource(sys.modules[callee.__module__])
        for callee in callees
    )
    return f"_{hashlib.sha256(sources.encode()).hexdigest()[:8]}" if callees else ""


_FAST = {"fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}
kernel = compiled(**_FAST)
"""For loops over finite numbers, which the compiler may reorder to use vector instructions."""
inner = compiled(**_FAST, no_cpython_wrapper=True, forceinline=True)
"""A kernel that only other kernels may call. It compiles sooner.

It is inlined, since its caller would otherwise run one copy of it when freshly compiled and
another, which rounds differently, when loaded from the cache.
"""
