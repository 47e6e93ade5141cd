"""Blahut's bound along the color frontiers."""

import numpy as np
import pandas as pd

from fewwords.naming.frontiers import frontier_from
from fewwords.naming.needs import NEED_NAME
from fewwords.tables import Table

OPTIMALITY = Table(
    "One check of a stored optimal encoder. It rests on a local search, so it is not a proof.",
    need=NEED_NAME,
    beta="the trade-off β",
    bound="the most by which any encoder's F/β can be lower [bits]",
)


def check_optimality(
    meanings: pd.DataFrame,
    need: pd.DataFrame,
    curve: pd.DataFrame,
    optimal_encoders: pd.DataFrame,
    checks: int,
) -> pd.DataFrame:
    """The bound at evenly many of the traced β."""
    frontier = frontier_from(need, meanings, curve, optimal_encoders)
    betas = frontier.beta[np.unique(np.linspace(0, len(curve) - 1, checks).astype(int))]
    bounds = [frontier.optimality(beta) for beta in betas]
    return OPTIMALITY({"need": need["need"].iloc[0], "beta": betas, "bound": bounds})


def join_checks(checks: pd.DataFrame) -> pd.DataFrame:
    """Every need's checks in one table."""
    return OPTIMALITY(checks)
