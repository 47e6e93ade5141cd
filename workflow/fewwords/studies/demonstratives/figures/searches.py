"""The languages' fit by costs, by prior and by decay."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from fewwords.plotting import BLUE, GRAY, as_typed, new_figure
from fewwords.studies.demonstratives.summaries import cost_class

_FIT = "Mean gNID (lower is better)"
_PLACE = {"between": "Place between", "outside": "Place not between"}


def draw(
    cost_grid: pd.DataFrame, grid_means: pd.DataFrame, searches: pd.DataFrame
) -> dict[str, Figure]:
    """The figures, by name."""
    return {
        "cost_grid": _cost_grid(cost_grid),
        "priors": _priors(cost_grid, grid_means),
        "decay": _decay(searches),
    }


def _prior(name: str) -> str:
    return name.replace("_", ", ") + "\n(attested)" * (name == "place_goal_source")


def _costs(name: str) -> str:
    place, farther = name.split("_")
    return f"{_PLACE[place]},\n{farther} farther"


def _cost_grid(grid: pd.DataFrame) -> Figure:
    figure = new_figure(
        3.6,
        caption="The languages' mean gNID as goal and source move along a line with place at 0. "
        "A panel's title says whose counts place, goal and source get. Stars mark its best cells.",
    )
    panels = figure.subplots(2, 4, sharex=True, sharey=True)
    low, high = grid["mean_gnid"].min(), grid["mean_gnid"].max()
    for axes, (prior, cells) in zip(panels.flat, grid.groupby("prior"), strict=True):
        table = cells.pivot(index="source", columns="goal", values="mean_gnid")
        mesh = axes.pcolormesh(
            table.columns, table.index, table, cmap="viridis_r", vmin=low, vmax=high
        )
        best = cells[cells["mean_gnid"] <= cells["mean_gnid"].min() + 1e-9]
        axes.plot(best["goal"], best["source"], "k*", ms=5)
        axes.set_title(_prior(str(prior)), fontsize=7.5)
        axes.set(xlabel="Goal", ylabel="Source")
        axes.label_outer()
    figure.colorbar(mesh, ax=panels, label=_FIT, shrink=0.8)
    return figure


def _priors(grid: pd.DataFrame, means: pd.DataFrame) -> Figure:
    figure = new_figure(
        3.4,
        caption="The cost grid's cells by prior and by class of costs, best first. Gray marks are "
        "cells, and diamonds are their means.",
    )
    panels = (
        ("prior", grid["prior"], _prior, "Whose counts place, goal\nand source get"),
        ("costs", cost_class(grid), _costs, "Where goal and source lie\nrelative to place"),
    )
    for axes, (by, groups, label, title) in zip(figure.subplots(1, 2), panels, strict=True):
        ranked = means[means["by"] == by]
        rank = {group: place for place, group in enumerate(ranked["group"])}
        axes.plot(grid["mean_gnid"], groups.map(rank), "|", color=GRAY, alpha=0.25, ms=8)
        axes.plot(ranked["mean_gnid"], np.arange(len(ranked)), "D", color=BLUE, ms=5)
        axes.set_yticks(range(len(ranked)), map(label, ranked["group"]))
        axes.set(xlabel=_FIT, title=title, ylim=(len(ranked) - 0.5, -0.5))
    return figure


def _decay(searches: pd.DataFrame) -> Figure:
    figure = new_figure(
        2.6, caption="The languages' fit as μ changes, and under other frequency lists or fills."
    )
    left, right = figure.subplots(1, 2, width_ratios=[3, 2])
    decays, others = searches.query("search == 'decay'"), searches.query("search != 'decay'")
    left.plot(decays["decay"], decays["mean_gnid"], "o-", ms=3)
    left.set(xlabel="Decay, μ", ylabel=_FIT, xlim=(0, 1))
    fills = others["search"] == "fill"
    names = others["value"].mask(fills, others["value"] + " fill").map(as_typed)
    right.bar_label(right.barh(names, others["mean_gnid"]), fmt="%.3f", padding=2)
    right.set(xlabel=_FIT, xmargin=0.2)
    right.invert_yaxis()
    return figure
