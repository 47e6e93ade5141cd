"""A paradigm as a lettered glyph."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes

from fewwords.naming.layout import UNNAMED
from fewwords.plotting import as_typed

_FILLS = [*colormaps["Pastel1"](np.arange(9)), *colormaps["Set3"](np.arange(12))]


def draw_glyph(axes: Axes, cells: np.ndarray) -> None:
    """A grid of letters, (rows, columns). Cells with one letter share a fill."""
    words = [letter for letter in dict.fromkeys(cells.ravel()) if letter not in ("", UNNAMED)]
    fills = np.zeros((*cells.shape, 4))
    for word, letter in enumerate(sorted(words, key=lambda one: (len(one), one.swapcase()))):
        fills[cells == letter] = _FILLS[word % len(_FILLS)]
    axes.pcolormesh(fills, edgecolor="white", linewidth=0.8)
    for (row, column), letter in np.ndenumerate(cells):
        axes.text(column + 0.5, row + 0.55, letter, ha="center", va="center", in_layout=False)
    axes.set(aspect="equal", ylim=(len(cells), 0), xticks=[], yticks=[])
    axes.spines[:].set_visible(False)


def laid_out(letters: Sequence[str], labels: pd.Index, grid: pd.DataFrame | None) -> pd.DataFrame:
    """The letters on the meanings' grid or, if they form none, in one row."""
    if grid is None:
        return pd.DataFrame([letters], [""], labels)
    rows, columns = (grid[axis].cat for axis in ("row", "column"))
    cells = np.full((len(rows.categories), len(columns.categories)), "", object)
    cells[rows.codes, columns.codes] = letters
    return pd.DataFrame(cells, rows.categories, columns.categories)


def label_glyph(axes: Axes, cells: pd.DataFrame) -> None:
    """Write the names of the rows and the columns."""
    rows, columns = ([as_typed(str(name), 14) for name in axis] for axis in cells.axes)
    upright = max(map(len, columns)) > 3
    axes.set_xticks(np.arange(len(columns)) + 0.5, columns, rotation=90 * upright)
    axes.set_yticks(np.arange(len(rows)) + 0.5, rows)
    axes.tick_params(length=0, pad=2, labelsize=6.5)
