"""A paradigm as a lettered 3 × 3 glyph."""

import numpy as np
from matplotlib.axes import Axes

from fewwords.naming.drawing import glyphs

READING = (
    "Rows run from near to far, and columns are place, goal and source; "
    "cells with one letter share a word."
)


def draw_glyph(axes: Axes, paradigm: str, title: str) -> None:
    """Fill ``axes`` with the glyph."""
    glyphs.draw_glyph(axes, np.array([list(row) for row in paradigm.split("/")]))
    axes.set_title(title, fontsize=6.5, pad=3)
