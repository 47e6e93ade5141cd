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


def of_folds(languages: int, folds: int) -> str:
    """Cross-validation of the need."""
    return (
        f"We split the {languages:,} included languages into {folds} folds, and scored each fold "
        "under the least informative need of the languages in the others, with its own frontier."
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


def paragraphs_of(*results: pd.DataFrame | pd.Series) -> list[str]:
    """The paragraphs that some results carry, each once."""
    if not all("methods" in getattr(result, "attrs", {}) for result in results):
        raise InputError("methods takes tables as the library returned them, before any join")
    return list(dict.fromkeys(text for result in results for text in result.attrs["methods"]))


def methods(*results: pd.DataFrame | pd.Series) -> str:
    """The methods behind some results of this library, from the settings that they really had.

    What several results share is said once.
    """
    return "\n\n".join(paragraphs_of(*results))
