"""The controls of a domain's languages."""

import pandas as pd

from fewwords.naming.columns import FIT_COLUMNS, LANGUAGE
from fewwords.naming.control_systems import KINDS, controls
from fewwords.naming.stored_data import StoredNaming
from fewwords.naming.stored_model import StoredModel
from fewwords.tables import Table

_KINDS = ("permuted", "prototypes")
CONTROLS = Table(
    "One control for one language, under the domain's first need.",
    language=LANGUAGE["language"],
    control="; ".join(f"{kind}: {KINDS[kind]}" for kind in _KINDS),
    draw="the draw, from 1",
    **FIT_COLUMNS,
)


def score_controls(model: StoredModel, naming: StoredNaming, draws: int) -> pd.DataFrame:
    """Score ``draws`` controls of each kind for each language."""
    drawn = [controls(model, naming, kind, draws).assign(control=kind) for kind in _KINDS]
    return CONTROLS(pd.concat(drawn).drop(columns="coverage"))
