"""The frontier of a domain under one need."""

from dataclasses import replace
from typing import Any

import pandas as pd

from fewwords.naming.frontiers import FRONTIER, beta_grid, frontier_tables
from fewwords.naming.stored_model import StoredModel


def trace_frontier(
    model: StoredModel, betas: list[dict[str, Any]] | None, max_words: int | None, seed: int
) -> dict[str, pd.DataFrame]:
    """The frontier's points, and its encoders."""
    model.solving = replace(model.solving, betas=beta_grid(betas), max_words=max_words, seed=seed)
    tables = frontier_tables(model.frontier, model.labels)
    return tables | {"curve": FRONTIER(tables["curve"].assign(need=model.need_name))}
