"""Pictures of models and naming systems. Each is drawn into ``ax``, or else into a new figure."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fewwords.color import maps
from fewwords.color.models import ChipModel, ColorModel
from fewwords.errors import InputError
from fewwords.naming.data import Naming
from fewwords.naming.drawing import plane as planes
from fewwords.naming.drawing.glyphs import draw_glyph, label_glyph, laid_out
from fewwords.naming.drawing.swatches import draw_swatches, swatches_size
from fewwords.naming.entries import word_name
from fewwords.naming.layout import letters_in
from fewwords.naming.model import Model
from fewwords.naming.systems import language_of
from fewwords.plotting import PAGE_WIDTH, as_typed, draw_frontier

__all__ = ["glyph", "glyphs", "naming_map", "plane"]
_MOST_GLYPHS = 24


def _axes(ax: Axes | None, size: tuple[float, float]) -> Axes:
    if ax is not None:
        return ax
    # Through pyplot, so that a notebook shows the figure.
    from matplotlib import pyplot

    return pyplot.subplots(figsize=size, layout="constrained")[1]


def plane(
    model: Model,
    *scores: pd.DataFrame,
    labels: Sequence[str] = (),
    controls: pd.DataFrame | Mapping[str, pd.DataFrame] | None = None,
    hard: pd.DataFrame | None = None,
    named: Iterable[Any] | None = None,
    zoom: bool = False,
    legend: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """The information plane: the model's frontier, and a dot for each scored language.

    Languages with the same scores share a dot, whose area and number say how many they are.

    Args:
        scores: Tables from :meth:`Model.score` or :func:`fewwords.paradigms`, each in its color.
        labels: What the legend calls those tables.
        controls: A table of :func:`fewwords.controls`, or several by their labels, drawn in gray.
            Those of partly named languages are left out, since they belong to other frontiers.
        hard: The table of :func:`fewwords.hard_frontier`, drawn as a dashed line.
        named: The languages whose names are written. By default, those of every short table.
        zoom: Whether to show only the part of the plane where the languages lie.
        legend: Whether to draw the legend.
    """
    gray = {"Controls": controls} if isinstance(controls, pd.DataFrame) else controls or {}
    for table in (*scores, *gray.values()):
        if not isinstance(table, pd.DataFrame) or not {"complexity", "accuracy"} <= set(table):
            raise InputError("the plane takes tables of scores, such as those of model.score")
    if labels and len(labels) != len(scores):
        raise InputError(f"there are {len(labels)} labels for {len(scores)} tables of scores")
    axes, traced = _axes(ax, (5.2, 4.2)), model.frontier
    # A level stretch makes room for a dot at the end, where every meaning has its own word.
    complexity = np.append(traced.complexity, 1.05 * traced.complexity.max())
    draw_frontier(axes, complexity, np.append(traced.accuracy, traced.accuracy[-1]))
    if hard is not None:
        planes.draw_hard_frontier(axes, hard)
    planes.draw_controls(axes, gray)
    planes.draw_languages(axes, scores, labels, close=zoom or legend)
    if any(map(len, scores)):
        if zoom:
            planes.zoom_in(axes, pd.concat(scores), traced)
        planes.write_names(axes, planes.to_name(scores, named))
    if legend:
        planes.draw_legend(axes)
    return axes


def naming_map(
    model: Model,
    system: Any,
    view: Literal["modes", "contours", "row"] = "modes",
    *,
    ax: Axes | None = None,
) -> Axes:
    """How a system names the model's meanings.

    The survey's chips are drawn on their grid, where each word has the color of its centroid. Any
    other meanings stand side by side, with a row of bars for each word's probability; colors are
    drawn as swatches.

    Args:
        system: One language, as in ``survey["Culina"]``, or an encoder, such as ``model.optimum``
            gives.
        view: On the survey's grid, ``modes`` shows each chip's likeliest word, ``contours`` each
            word's probability, and ``row`` those probabilities along row F.
    """
    if isinstance(system, Naming):
        language = system.over(model.labels).only()
    else:
        language = language_of("", system, model.labels, model.stimuli)
    encoder, need = language.encoder, model.domain.need
    # An optimum's words have no names worth writing.
    labelled = isinstance(system, pd.DataFrame) and not (
        system.columns.name == "word" and pd.api.types.is_integer_dtype(system.columns)
    )
    spoken = labelled or isinstance(system, Naming)
    if isinstance(model, ChipModel):
        axes = _axes(ax, (7, 2.4))
        if view == "modes":
            maps.draw_mode_map(axes, model.palette, encoder, need)
        elif view == "contours":
            maps.draw_contours(axes, model.palette, encoder, need)
        elif view == "row":
            maps.draw_slice(axes, model.palette, encoder, need, language.terms if spoken else None)
        else:
            raise InputError(f"view must be modes, contours or row, not {view!r}")
    else:
        words = language.terms if spoken else [word_name(int(term)) for term in language.terms]
        table = pd.DataFrame(encoder, model.labels, words)
        axes = _axes(ax, swatches_size(table))
        draw_swatches(axes, table, model.colors if isinstance(model, ColorModel) else None)
    if ax is None:
        axes.set_title(as_typed(language.id))
    return axes


def glyph(model: Model, paradigm: str, *, labelled: bool = True, ax: Axes | None = None) -> Axes:
    """A paradigm of :func:`fewwords.paradigms` or :func:`fewwords.hard_frontier`, in letters.

    The letters stand on the meanings' grid, or in one row if the meanings form none.
    """
    if len(letters := letters_in(paradigm)) != len(model.labels):
        raise InputError(f"{paradigm!r} lacks one letter for each of {len(model.labels)} meanings")
    cells = laid_out(letters, model.labels, model.grid)
    axes = _axes(ax, (1 + 0.3 * cells.shape[1], 1 + 0.3 * len(cells)))
    draw_glyph(axes, cells.to_numpy())
    if labelled:
        label_glyph(axes, cells)
    return axes


def glyphs(model: Model, paradigms: pd.DataFrame, *, figure: Figure | None = None) -> Figure:
    """A :func:`glyph` for each of the first 24 rows of the table of :func:`fewwords.paradigms`."""
    shown = paradigms.head(_MOST_GLYPHS)
    height, width = laid_out([""] * len(model.labels), model.labels, model.grid).shape
    cell, across = min(0.22, 6 / width), int(np.clip(6.4 // max(0.22 * width + 0.2, 1.05), 1, 6))
    down = -(-len(shown) // across)
    if figure is None:
        from matplotlib import pyplot

        figure = pyplot.figure(layout="constrained")
    figure.set_size_inches(PAGE_WIDTH, 0.7 + down * (cell * height + 0.5))
    for place, (paradigm, row) in enumerate(shown.iterrows()):
        axes = figure.add_subplot(down, across, place + 1)
        glyph(model, str(paradigm), labelled=place == 0, ax=axes)
        count = f"{row['languages']:,} language{'s' * (row['languages'] > 1)}"
        axes.set_title(f"{count}\nε = {row['epsilon']:z.3f}", size=7, pad=3)
    return figure
