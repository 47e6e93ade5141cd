"""Blahut's bound along the color frontiers."""

import numpy as np
import pandas as pd

from fewwords.core.optimality import optimality_bounds
from fewwords.naming.columns import NEED_NAME
from fewwords.naming.stored_model import StoredModel
from fewwords.tables import Table

OPTIMALITY = Table(
    "One check of a stored optimal encoder. It rests on a local search, so it is not a proof.",
    need=NEED_NAME,
    beta="the trade-off β",
    bound="the most by which any encoder's F/β can be lower [bits]",
    own_bound="the same from the encoder's own normalizers alone, which can be looser [bits]",
)


def check_optimality(model: StoredModel, checks: int) -> pd.DataFrame:
    """The bound at evenly many of the traced β."""
    frontier = model.frontier
    betas = frontier.beta[np.unique(np.linspace(0, len(frontier.beta) - 1, checks).astype(int))]
    own, tightest = np.transpose(
        [optimality_bounds(frontier.domain, frontier.encoder(beta), beta) for beta in betas]
    )
    return OPTIMALITY({"need": model.need_name, "beta": betas, "bound": tightest, "own_bound": own})


def join_checks(checks: pd.DataFrame) -> pd.DataFrame:
    """Every need's checks in one table."""
    return OPTIMALITY(checks)
