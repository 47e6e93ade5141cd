"""Languages and their controls on the information plane."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure, SubFigure

from fewwords.core.frontier import Frontier
from fewwords.naming.selection import positions_named
from fewwords.plotting import BLUE, GREEN, ORANGE, PURPLE, VERMILION, as_typed

MOST_NAMES = 12
CONTROL_NAMES = {
    "rotations": "Hue rotations",
    "permuted": "Permuted meanings",
    "prototypes": "Random prototypes",
    "matched": "Matched controls",
}
_PLANE = ["complexity", "accuracy"]
_LOOKS = [(BLUE, "o"), (VERMILION, "D"), (GREEN, "s"), (ORANGE, "P"), (PURPLE, "X")]
_CONTROL_LOOKS = [("0.72", "."), ("0.6", "x"), ("#b89b6e", "+"), ("#7fae96", "1")]
# In square points.
_DOT, _DOT_WITH_ROOM, _LARGEST_DOT = 15, 90, 260


def draw_hard_frontier(axes: Axes, corners: pd.DataFrame) -> None:
    """The best partitions, joined by a dashed line."""
    label = "Best partitions" + ("" if corners["exact"].all() else " found")
    x, y = corners[_PLANE].to_numpy().T
    axes.plot(x, y, "+--", color="0.3", lw=0.7, ms=4, mew=0.7, label=label)


def draw_controls(axes: Axes, controls: Mapping[str, pd.DataFrame]) -> None:
    """Faint points behind the languages."""
    for (label, table), (color, marker) in zip(controls.items(), cycle(_CONTROL_LOOKS)):
        if len(whole := table[table["coverage"] == 1] if "coverage" in table else table):
            x, y = whole[_PLANE].round(4).drop_duplicates().to_numpy().T
            style: dict[str, Any] = {"s": 6, "c": color, "marker": marker, "lw": 0.4}
            axes.scatter(x, y, label=as_typed(label), rasterized=True, **style)


def draw_languages(
    axes: Axes, tables: Sequence[pd.DataFrame], labels: Sequence[str], close: bool
) -> None:
    """A color for each table. Excluded languages are hollow, and those that are partly
    named or have their own need are triangles."""
    numbered = [f"Set {place + 1}" for place in range(len(tables))]
    labels = labels or (numbered if len(tables) > 1 else ["Languages"] * len(tables))
    most = max((_dots(table)["languages"].max() for table in tables if len(table)), default=1)
    for table, label, (color, marker) in zip(tables, map(as_typed, labels), cycle(_LOOKS)):
        partial = table["coverage"] < 1 if "coverage" in table else np.zeros(len(table), bool)
        partial = partial | table.get("own_need", False)
        # Hollow dots set the excluded apart, which says nothing if all of them are.
        excluded = ~table["included"].astype(bool) if "included" in table else partial & False
        excluded = excluded & (not excluded.all())
        kinds = [
            (label, ~partial & ~excluded, marker, color),
            (f"{label}, excluded", ~partial & excluded, marker, "white"),
            (f"{label}, scored on another frontier", partial, "^", "white"),
        ]
        for name, members, shape, fill in kinds:
            if len(dots := _dots(table[members])):
                shared = (dots["languages"] - 1) / max(most - 1, _LARGEST_DOT / _DOT)
                edge = color if fill == "white" else "white"
                style: dict[str, Any] = {"marker": shape, "fc": fill, "ec": edge, "lw": 0.5}
                size = (_DOT + (_LARGEST_DOT - _DOT) * shared) * (1 if close else 0.5)
                axes.scatter(
                    dots["complexity"], dots["accuracy"], size, label=name, zorder=3, **style
                )
                if close:
                    _write_counts(axes, dots, size * (fill != "white"))


def _dots(table: pd.DataFrame) -> pd.DataFrame:
    """The distinct points, largest first, so that none is hidden."""
    counts = table[_PLANE].round(6).assign(languages=table.get("languages", 1))
    return counts.groupby(_PLANE).sum().sort_values("languages", ascending=False).reset_index()


def _write_counts(axes: Axes, dots: pd.DataFrame, sizes: pd.Series) -> None:
    for (x, y, count), size in zip(dots.to_numpy(), sizes, strict=True):
        if size > _DOT_WITH_ROOM:
            axes.text(
                x, y, f"{count:.0f}", size=6, color="white", ha="center", va="center_baseline"
            )
        elif count > 1:
            axes.annotate(
                f"{count:.0f}", (x, y), (4, -3), textcoords="offset points", size=6, va="top"
            )


def zoom_in(axes: Axes, languages: pd.DataFrame, frontier: Frontier) -> None:
    """Show the languages, with the frontier above them."""
    low, high = (languages[_PLANE].agg(end) for end in ("min", "max"))
    margin = np.maximum(0.14 * (high - low), 0.03 * frontier.domain.information + 1e-3)
    (left, bottom), (right, top) = np.maximum(low - margin, 0), high + margin
    top = max(top, float(np.interp(high["complexity"], frontier.complexity, frontier.accuracy)))
    axes.set(
        xlim=(left, min(right, axes.get_xlim()[1])), ylim=(bottom, min(top, axes.get_ylim()[1]))
    )


def to_name(tables: Sequence[pd.DataFrame], named: Iterable[Any] | None) -> pd.DataFrame:
    """The rows whose names are to be written."""
    everyone = pd.concat(tables)
    if named is not None:
        names = list(map(str, everyone.index))
        wanted = [named] if isinstance(named, str) else named
        return everyone.iloc[list(dict.fromkeys(positions_named(names, names, map(str, wanted))))]
    short = [table for table in tables if len(table) <= MOST_NAMES]
    return pd.concat(short) if 0 < sum(map(len, short)) <= MOST_NAMES else everyone.iloc[:0]


def write_names(axes: Axes, languages: pd.DataFrame) -> None:
    """Names in a column in the empty corner above the frontier, each with a line to its point."""
    axes.scatter(
        languages["complexity"], languages["accuracy"], 26, fc="none", ec="k", lw=0.6, zorder=4
    )
    heights = np.linspace(0.96, max(0.96 - 0.075 * (len(languages) - 1), 0.3), len(languages))
    ordered = languages.sort_values("accuracy", ascending=False)
    for height, name, point in zip(heights, ordered.index, ordered[_PLANE].to_numpy(), strict=True):
        axes.annotate(
            as_typed(str(name), width=32),
            tuple(point),
            (0.03, height),
            textcoords="axes fraction",
            va="top",
            size=7,
            bbox={"facecolor": "white", "linewidth": 0, "pad": 1},
            arrowprops={"arrowstyle": "-", "linewidth": 0.5, "shrinkB": 2.5, "relpos": (1, 0.5)},
        )


def draw_legend(axes: Axes, under: Figure | SubFigure | None = None) -> None:
    """The legend of ``axes``: in its emptiest corner, or else under a whole figure."""
    handles, labels = axes.get_legend_handles_labels()
    style: dict[str, Any] = {"handletextpad": 0.4, "fontsize": 7, "frameon": False}
    if under is None:
        legend = axes.legend(handles, labels, loc="lower right", **style)
    else:
        legend = under.legend(handles, labels, loc="outside lower center", ncols=3, **style)
    for handle in legend.legend_handles:
        if isinstance(handle, PathCollection):
            handle.set_sizes([22])
