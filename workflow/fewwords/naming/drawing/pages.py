"""Figures that combine the library's pictures, for the workflow and for `fewwords score`."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure, SubFigure

from fewwords import plot
from fewwords.color.maps import SLICE_ROW
from fewwords.color.models import ChipModel
from fewwords.naming.data import Naming
from fewwords.naming.drawing.plane import draw_legend
from fewwords.naming.drawing.swatches import swatches_size
from fewwords.naming.model import Model
from fewwords.plotting import PAGE_WIDTH, as_typed, new_figure

PLANE_HEIGHT = 3.9
MOST_MAPS = 6
_COLUMNS = 3
_VIEWS: dict[Literal["modes", "contours", "row"], str] = {
    "modes": "Mode map",
    "contours": "Contours",
    "row": f"Row {SLICE_ROW}",
}


class Panel(NamedTuple):
    """One language, its fitted optimum, and its scores with its ``name``."""

    language: Naming
    optimum: pd.DataFrame
    scores: Mapping[Any, Any]


def draw_planes(
    figure: Figure | SubFigure,
    model: Model,
    scores: Mapping[str, pd.DataFrame],
    controls: Mapping[str, pd.DataFrame] | None = None,
    named: Iterable[str] | None = None,
    hard: pd.DataFrame | None = None,
) -> None:
    """The whole plane beside a zoom on the languages. ``scores`` are tables by their labels."""
    whole, zoom = figure.subplots(1, 2, width_ratios=[1, 1.15])
    shown = {label: table for label, table in scores.items() if len(table)}
    both: dict[str, Any] = {
        "labels": list(shown),
        "controls": controls,
        "hard": hard,
        "legend": False,
    }
    plot.plane(model, *shown.values(), named=[], ax=whole, **both)
    plot.plane(model, *shown.values(), named=named, zoom=True, ax=zoom, **both)
    (left, right), (bottom, top) = zoom.get_xlim(), zoom.get_ylim()
    whole.indicate_inset((left, bottom, right - left, top - bottom), edgecolor="black", lw=0.6)
    draw_legend(zoom, under=figure)


def maps_height(model: Model, shown: list[Panel], width: float) -> float:
    """The inches that :func:`draw_maps` needs."""
    if isinstance(model, ChipModel):
        return -(-len(shown) // _COLUMNS) * (1.7 * width / min(len(shown), _COLUMNS) + 1.2)
    return sum(map(_swatches_height, shown))


def _swatches_height(panel: Panel) -> float:
    return max(swatches_size(table)[1] for table in (panel.language.encoder(), panel.optimum))


def draw_maps(figure: Figure | SubFigure, model: Model, shown: list[Panel]) -> None:
    """Each language's map with that of its fitted optimum."""
    if isinstance(model, ChipModel):
        _draw_on_chips(figure, model, shown)
        return
    heights = list(map(_swatches_height, shown))
    rows = figure.subplots(len(shown), 2, squeeze=False, height_ratios=heights)
    for (left, right), panel in zip(rows, shown, strict=True):
        plot.naming_map(model, panel.language, ax=left).set_title(_title(model, panel), size=8)
        plot.naming_map(model, panel.optimum, ax=right).set_title("Its fitted optimum", size=8)


def _draw_on_chips(figure: Figure | SubFigure, model: Model, shown: list[Panel]) -> None:
    """A column for each language: three pairs of rows, with data above and optimum below."""
    columns = min(len(shown), _COLUMNS)
    blocks = figure.subfigures(-(-len(shown) // columns), 1, squeeze=False).ravel()
    grid = np.array([block.subplots(6, columns, squeeze=False).T for block in blocks])
    for place, column in enumerate(grid.reshape(-1, 6)):
        if place >= len(shown):
            for axes in column:
                axes.set_axis_off()
            continue
        systems = {"data": shown[place].language, "IB": shown[place].optimum}
        pictures = [(view, kind) for view in _VIEWS for kind in systems]
        for axes, (view, kind) in zip(column, pictures, strict=True):
            plot.naming_map(model, systems[kind], view, ax=axes)
            if place % columns == 0:
                axes.set_ylabel(f"{_VIEWS[view]}\n{kind}", size=7)
        column[0].set_title(_title(model, shown[place]), size=8)
        column[-1].set_xlabel("Hue column", size=7)
    figure.align_ylabels()


def _title(model: Model, panel: Panel) -> str:
    scores = panel.scores
    coverage = "" if scores["coverage"] == 1 else f" ({scores['coverage']:.0%} of {model.noun}s)"
    gnid = "no gNID" if pd.isna(scores["gnid"]) else f"gNID = {scores['gnid']:.2f}"
    return (
        f"{as_typed(scores['name'])}{coverage}\n"
        f"β = {scores['beta']:.3f}, ε = {scores['epsilon']:z.2f}, {gnid}"
    )


def placement(model: Model, naming: Naming, scores: pd.DataFrame, survey: Naming | None) -> Figure:
    """The plane, above the maps of the first few languages."""
    sets = {"Your languages": scores.drop(columns="included")}
    if survey is not None:
        backdrop = model.score(survey[survey.languages["coverage"] == 1])
        sets = {"The survey": backdrop.drop(columns="included")} | sets
    shown = [
        Panel(naming[name], model.optimum(naming[name]), {**row, "name": name})
        for name, row in zip(naming, scores.head(MOST_MAPS).to_dict("records"), strict=False)
    ]
    # One language's maps would be outsized at the full width.
    share = 0.62 if len(shown) == 1 and isinstance(model, ChipModel) else 1
    heights = [PLANE_HEIGHT, maps_height(model, shown, share * PAGE_WIDTH)]
    figure = new_figure(sum(heights))
    above, below = figure.subfigures(2, 1, height_ratios=heights, squeeze=False).ravel()
    draw_planes(above, model, sets)
    if share < 1:
        below = below.subfigures(1, 3, width_ratios=[1 - share, 2 * share, 1 - share])[1]
    draw_maps(below, model, shown)
    return figure
