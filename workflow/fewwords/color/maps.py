"""Maps on the Munsell grid. An encoder here has a row for every chip; unnamed chips' are zero."""

import numpy as np
from matplotlib import patheffects
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.image import AxesImage

from fewwords.color.palette import HUES, ROWS, Palette
from fewwords.color.spaces import srgb
from fewwords.core.arrays import Floats
from fewwords.plotting import as_typed

SLICE_ROW = "F"
SOLID_LEVELS = (0.5, 0.6, 0.7, 0.8, 0.9)
DASHED_LEVELS = (0.4, 0.45)
_BACKDROP = "#f4f4f4"
_FAINTEST_CURVE, _FAINTEST_LABEL = 0.05, 0.15


def word_colors(palette: Palette, encoder: Floats, need: Floats) -> Floats:
    """Each word takes the color of its CIELAB centroid."""
    return srgb(palette.centroids(encoder, need))


def _frame(axes: Axes) -> None:
    axes.set(xlim=(-1, HUES + 1), ylim=(len(ROWS) - 0.3, -0.7), aspect=1.2)
    axes.set_xticks([0, 10, 20, 30, 40])
    axes.set_yticks(range(1, len(ROWS), 2), list(ROWS[1::2]))
    axes.tick_params(length=0, pad=1, labelsize=5)
    axes.spines[:].set_visible(False)


def draw_chips(axes: Axes, palette: Palette, values: Floats, **style: object) -> AxesImage:
    """One cell per chip, from colors (M, 3) or (M, 4), or from numbers (M,)."""
    grid = palette.on_grid(values)
    if values.ndim == 2:
        opacity = grid[..., 3] if values.shape[1] == 4 else ~np.isnan(grid[..., 0])
        grid = np.nan_to_num(np.dstack([grid[..., :3], opacity]))
    image = axes.imshow(grid, interpolation="none")
    image.set(**style)
    _frame(axes)
    return image


def draw_mode_map(axes: Axes, palette: Palette, encoder: Floats, need: Floats) -> None:
    """Each chip in the color of its likeliest word, with borders between words."""
    named, winner = encoder.any(axis=1), encoder.argmax(axis=1)
    draw_chips(axes, palette, np.column_stack([word_colors(palette, encoder, need)[winner], named]))
    axes.plot(palette.column[~named], palette.row[~named], ".", color="0.6", markersize=0.8)

    grid = np.pad(np.nan_to_num(palette.on_grid((winner + 1.0) * named)), 1)
    upright = [
        [(x - 0.5, y - 1.5), (x - 0.5, y - 0.5)] for y, x in np.argwhere(np.diff(grid, axis=1))
    ]
    level = [
        [(x - 1.5, y - 0.5), (x - 0.5, y - 0.5)] for y, x in np.argwhere(np.diff(grid, axis=0))
    ]
    axes.add_collection(LineCollection(upright + level, colors="0.15", linewidths=0.3))


def draw_contours(axes: Axes, palette: Palette, encoder: Floats, need: Floats) -> None:
    """Each word's probability: solid lines from 0.5, dashed at 0.4 and 0.45.

    A chip is also tinted by its likeliest word, which is all that neutral or isolated chips show.
    """
    colors = word_colors(palette, encoder, need)
    tint = np.column_stack([colors[encoder.argmax(axis=1)], 0.45 * encoder.max(axis=1) ** 2])
    draw_chips(axes, palette, tint)
    axes.set_facecolor(_BACKDROP)
    hues = palette.on_grid(np.where(encoder.any(axis=1, keepdims=True), encoder, np.nan))[1:-1, 1:]
    for word, color in enumerate(colors):
        surface = np.ma.masked_invalid(hues[..., word])
        for levels, style in ((SOLID_LEVELS, "solid"), (DASHED_LEVELS, [(0, (2.5, 1.5))])):
            if surface.count() and surface.max() > levels[0]:
                axes.contour(
                    np.arange(1, HUES + 1),
                    np.arange(1, len(ROWS) - 1),
                    surface,
                    levels=levels,
                    colors=[tuple(visible(color))],
                    linewidths=0.55,
                    linestyles=style,
                )


def draw_slice(
    axes: Axes, palette: Palette, encoder: Floats, need: Floats, terms: list[str] | None = None
) -> None:
    """Naming probabilities along one row of hues, with each term written at its peak."""
    row = palette.on_grid(encoder)[ROWS.index(SLICE_ROW), 1:]
    columns = np.flatnonzero(row.any(axis=1))
    colors = word_colors(palette, encoder, need)
    halo = [patheffects.withStroke(linewidth=1.5, foreground="white")]
    for word in np.flatnonzero(row.max(axis=0) >= _FAINTEST_CURVE):
        curve = row[columns, word]
        marker = "" if len(columns) == HUES else "."
        # The line breaks at unnamed chips.
        heights = np.where(row.any(axis=1), row[:, word], np.nan)
        axes.plot(
            np.arange(HUES) + 1, heights, color=visible(colors[word]), lw=1, marker=marker, ms=2
        )
        if terms and curve.max() >= _FAINTEST_LABEL:
            peak = (np.clip(columns[curve.argmax()] + 1, 2, HUES - 1), curve.max() + 0.02)
            axes.text(
                *peak, as_typed(terms[word]), size=5, ha="center", va="bottom", path_effects=halo
            )
    if not len(columns):
        axes.text(HUES / 2, 0.5, f"No chip of row {SLICE_ROW} is named", size=6, ha="center")
    axes.set(xlim=(-1, HUES + 1), ylim=(0, 1.18), xticks=[1, 10, 20, 30, 40], yticks=[0, 0.5, 1])
    axes.tick_params(length=2, pad=1, labelsize=5)


def visible(colors: Floats, lightest: float = 0.68) -> Floats:
    """Colors (..., 3), with the pale ones darkened enough to draw lines with."""
    darkened: Floats = colors * lightest / np.maximum(colors.mean(axis=-1, keepdims=True), lightest)
    return darkened
