"""A paradigm as a lettered 3 × 3 glyph."""

from matplotlib import colormaps
from matplotlib.axes import Axes

from fewwords.studies.demonstratives.paradigm import CELLS, labels_of

READING = (
    "Rows run from near to far, and columns are place, goal and source; "
    "cells with one letter share a word."
)


def draw_glyph(axes: Axes, paradigm: str, title: str) -> None:
    """Fill ``axes`` with the glyph."""
    words = labels_of([paradigm]).reshape(3, 3)
    axes.pcolormesh(
        words, cmap=colormaps["Pastel1"], vmin=0, vmax=CELLS, edgecolor="white", linewidth=0.8
    )
    for row, letters in enumerate(paradigm.split("/")):
        for column, letter in enumerate(letters):
            axes.text(column + 0.5, row + 0.55, letter, ha="center", va="center", in_layout=False)
    axes.set(aspect="equal", ylim=(3, 0))
    axes.set_title(title, fontsize=6.5, pad=3)
    axes.set_axis_off()
