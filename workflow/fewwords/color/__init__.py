"""Color naming: the World Color Survey, other color stimuli, and maps."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fewwords.color.loading import model, survey

__all__ = ["model", "survey"]


def __getattr__(name: str) -> object:
    # Imported on first use, since most of the workflow's jobs need only the palette.
    if name in __all__:
        return getattr(import_module("fewwords.color.loading"), name)
    raise AttributeError(f"module 'fewwords.color' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
