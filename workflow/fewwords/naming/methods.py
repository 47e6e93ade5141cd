"""Paragraphs that say how a result was made, ready to adapt for a paper."""

from typing import TYPE_CHECKING, TypeVar

import pandas as pd

from fewwords import __version__
from fewwords.errors import InputError

if TYPE_CHECKING:
    from fewwords.naming.model import Model

Result = TypeVar("Result", pd.DataFrame, pd.Series)

SCORES = (
    "Each language's responses were pooled over speakers into a naming distribution q(w|m). We "
    "fitted β by minimizing ΔF, the language's F less the optimum's, and report the gap ε = ΔF/β "
    "in bits and the generalized normalized information distance (gNID) from that optimum."
)
PARTLY_NAMED = (
    "A language that names only some meanings was scored against the frontier of those meanings."
)


def of_model(model: "Model") -> str:
    """The meanings, the need and the frontier."""
    return (
        f"We analysed the names of {len(model.labels):,} {model.noun}s in the information "
        f"bottleneck framework of Zaslavsky et al. (2018), with fewwords {__version__}. The "
        f"meanings were {model.meanings_text}, and the need was {model.need_text}. The optimal "
        "systems minimize F = I(M;W) − β I(W;U), and were traced at "
        f"{len(model.frontier.beta):,} values of β."
    )


def described(result: Result, *paragraphs: str) -> Result:
    """``result``, carrying the paragraphs that :func:`methods` gives back."""
    result.attrs = {"methods": [paragraph for paragraph in paragraphs if paragraph]}
    return result


def methods(*results: pd.DataFrame | pd.Series) -> str:
    """The methods behind some results of this library, from the settings that they really had.

    What several results share is said once.
    """
    paragraphs: list[str] = []
    for result in results:
        if "methods" not in getattr(result, "attrs", {}):
            raise InputError("methods takes tables as the library returned them, before any join")
        paragraphs += result.attrs["methods"]
    return "\n\n".join(dict.fromkeys(paragraphs))
