"""Progress bars that appear only on a terminal, and only for work that takes a while."""

from typing import NoReturn

from tqdm import tqdm


def progress_bar(what: str, total: int, shown: bool = True) -> "tqdm[NoReturn]":
    """A bar to use in a ``with`` block and advance with ``update``."""
    return tqdm(desc=what, total=total, delay=3, leave=False, disable=None if shown else True)
