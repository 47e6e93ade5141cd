"""The grid of costs and priors, whole and averaged."""

import pandas as pd

from fewwords.studies.demonstratives.tables import COST_GRID
from fewwords.tables import Table

GRID_MEANS = Table(
    "The average over a group of the cost grid's cells.",
    by="prior, or costs",
    group="the prior; or where place lies, and which orientation is farther from it",
    cells="how many cells the group has",
    mean_gnid="the mean of their mean gNID",
)


def cost_class(grid: pd.DataFrame) -> pd.Series:
    """Each cell's class of costs, such as ``between_source``."""
    return grid["place_between"].map({True: "between_", False: "outside_"}) + grid["farther"]


def join_grid(parts: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The whole grid from its shares, and its means by prior and by class of costs."""
    grid = parts.sort_values(["prior", "goal", "source"])
    means = [
        grid.groupby(groups.rename("group"))["mean_gnid"]
        .agg(cells="size", mean_gnid="mean")
        .reset_index()
        .sort_values("mean_gnid")
        .assign(by=by)
        for by, groups in (("prior", grid["prior"]), ("costs", cost_class(grid)))
    ]
    return {"grid": COST_GRID(grid), "means": GRID_MEANS(pd.concat(means))}
