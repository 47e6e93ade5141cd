"""The figures that any domain gets."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from fewwords.plotting import BLUE, GRAY, VERMILION, as_typed, draw_frontier, new_figure

PLANE_HEIGHT = 3.5
MOST_LABELS = 12
_OUTSIDERS = {"added": "Added languages", "berlin_kay": "Berlin and Kay"}

_CAPTION = (
    "Each language's distance from its IB optimum, against its distance from the most accurate "
    "hard partition (RKK+)."
)


def draw_plane(
    figure: Figure | SubFigure,
    curve: pd.DataFrame,
    languages: pd.DataFrame,
    controls: dict[str, pd.DataFrame],
    labelled: pd.DataFrame,
) -> None:
    """The whole plane beside a zoom on the languages. ``controls`` are gray points by label.

    Languages from outside the survey are marked, and named too if there is room.
    """
    whole, zoom = figure.subplots(1, 2, width_ratios=[1, 1.15])
    surveyed, partial = languages["source"] == "survey", languages["coverage"] < 1
    included = languages["included"].astype(bool)
    kinds: list[tuple[str, pd.Series, dict[str, Any]]] = [
        ("Languages", surveyed & ~partial & included, {"fc": BLUE, "ec": "white", "lw": 0.2}),
        ("Excluded languages", surveyed & ~partial & ~included, {"fc": "white", "ec": BLUE}),
        ("Partly named*", surveyed & partial, {"fc": "white", "ec": BLUE, "marker": "^"}),
    ]
    for source, label in _OUTSIDERS.items():
        own, style = languages["source"] == source, {"fc": VERMILION, "ec": "black"}
        kinds.append((label, own & ~partial, style | {"marker": "D"}))
        kinds.append((f"{label}, partly named*", own & partial, style | {"marker": "^"}))
    for axes, size in ((whole, 4), (zoom, 15)):
        draw_frontier(axes, curve["complexity"], curve["accuracy"])
        for (label, points), marker in zip(controls.items(), ".x", strict=False):
            _points(
                axes, points, label, s=size / 2, c="0.72", marker=marker, lw=0.4, rasterized=True
            )
        for label, members, look in kinds:
            _points(axes, languages[members], label, **{"s": size, "lw": 0.5, **look})

    low, high = (languages[["complexity", "accuracy"]].agg(end) for end in ("min", "max"))
    margin = np.maximum(0.14 * (high - low), 0.15)
    (left, bottom), (right, top) = np.maximum(low - margin, 0), high + margin
    top = max(top, float(np.interp(high["complexity"], curve["complexity"], curve["accuracy"])))
    zoom.set(xlim=(left, right), ylim=(bottom, top))
    whole.indicate_inset((left, bottom, right - left, top - bottom), edgecolor="black", lw=0.6)
    whole.legend(
        loc="lower right", markerscale=2, handletextpad=0.4, frameon=True, edgecolor="none"
    )
    if partial.any():
        note = "*Scored against the frontier of what it names, not this one"
        zoom.text(0.99, 0.01, note, transform=zoom.transAxes, size=6, ha="right", va="bottom")
    if (~surveyed).sum() <= MOST_LABELS:
        labelled = pd.concat([labelled, languages[~surveyed]]).drop_duplicates("language")
    _label(zoom, labelled)


def _points(axes: Axes, points: pd.DataFrame, label: str, **style: object) -> None:
    if len(points):
        axes.scatter(points["complexity"], points["accuracy"], label=label, zorder=2, **style)  # type: ignore[arg-type]


def _label(axes: Axes, languages: pd.DataFrame) -> None:
    """Names in a column in the empty corner above the frontier, each with a line to its point."""
    _points(axes, languages, "", s=22, fc="none", ec="black", lw=0.7)
    heights = np.linspace(0.96, max(0.96 - 0.075 * (len(languages) - 1), 0.3), len(languages))
    ordered = languages.sort_values("accuracy", ascending=False)
    for height, row in zip(heights, ordered.to_dict("records"), strict=True):
        axes.annotate(
            as_typed(row["name"], width=32),
            (row["complexity"], row["accuracy"]),
            (0.03, height),
            textcoords="axes fraction",
            va="top",
            size=7,
            bbox={"facecolor": "white", "linewidth": 0, "pad": 1},
            arrowprops={"arrowstyle": "-", "linewidth": 0.5, "shrinkB": 2.5, "relpos": (1, 0.5)},
        )


def draw_model_comparison(languages: pd.DataFrame) -> Figure:
    """Each included language's gNID from IB against its gNID from RKK+."""
    needs = {"held_out": "LI need, held out", "uniform": "Uniform need", "given": "Given need"}
    counted = languages[languages["included"] & languages["need"].isin(needs)]
    panels = counted.dropna(subset="rkk_gnid").groupby("need")
    figure = new_figure(height=3.5, width=3.5 * max(len(panels), 1), caption=_CAPTION)
    low = min(counted["gnid"].min(), 0)
    high = max(counted[["gnid", "rkk_gnid"]].max().max() + 0.03, 1)
    for place, (need, scores) in enumerate(panels, start=1):
        axes = figure.add_subplot(1, len(panels), place, aspect="equal")
        axes.axline((0, 0), slope=1, color=GRAY, linewidth=0.7)
        axes.scatter(scores["rkk_gnid"], scores["gnid"], s=13, color=BLUE, ec="white", lw=0.3)
        closer = (scores["gnid"] < scores["rkk_gnid"]).sum()
        axes.set(xlim=(low, high), ylim=(low, high), xlabel="gNID from RKK+", ylabel="gNID from IB")
        axes.set_title(needs[str(need)])
        summary = f"IB is closer for {closer} of {len(scores)} languages\n(below the diagonal)"
        axes.text(0.04, 0.96, summary, transform=axes.transAxes, va="top")
    return figure
