"""The circle's frontiers and categories."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from fewwords.plotting import ACCURACY_LABEL, COMPLEXITY_LABEL, as_typed, new_figure

_LINES = ("-", "--", ":", "-.", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 2)))
_SHOWN_COMPLEXITIES = (0.3, 1.0, 1.6, 2.2)


def draw(
    circle_meanings: pd.DataFrame,
    circle_frontier: pd.DataFrame,
    circle_encoders: pd.DataFrame,
    width: float,
) -> dict[str, Figure]:
    """The figures, by name."""
    tables = (circle_meanings, circle_frontier, circle_encoders)
    return {
        "circle_frontiers": _frontiers(circle_frontier),
        "circle_categories": _categories(*(table[table["width"] == width] for table in tables)),
    }


def _frontiers(curves: pd.DataFrame) -> Figure:
    figure = new_figure(
        3.0,
        caption="β moves along a frontier; the beliefs' width σ and the need move the frontier "
        "itself. Wider beliefs leave less to convey, and their words appear at a higher β.",
    )
    plane, words = figure.subplots(1, 2)
    for color, (width, tasks) in enumerate(curves.groupby("width")):
        for line, (need, curve) in zip(cycle(_LINES), tasks.groupby("need", sort=False)):
            plane.plot(curve["complexity"], curve["accuracy"], c=f"C{color}", ls=line)
            words.plot(curve["beta"], curve["words"], c=f"C{color}", ls=line, lw=1, ds="steps-post")
            if not color:
                plane.plot([], [], c="black", ls=line, label=f"Need: {as_typed(str(need))}")
        end = tasks.loc[tasks["accuracy"].idxmax(), ["complexity", "accuracy"]]  # type: ignore[index]
        plane.annotate(f"σ = {width:g}", tuple(end), (0, 3), textcoords="offset points", ha="right")
        middle = tasks[tasks["words"] >= min(13 - 5 * (color % 3), tasks["words"].max())].iloc[0]
        box = {"fc": "white", "ec": f"C{color}", "pad": 1.5, "lw": 0.6}
        words.text(middle["beta"], middle["words"], f"σ = {width:g}", ha="center", bbox=box)
    plane.set(xlabel=COMPLEXITY_LABEL, ylabel=ACCURACY_LABEL, xlim=(0, 4))
    plane.set_ylim(0, 1.1 * curves["accuracy"].max())
    plane.legend(loc="upper left")
    words.set(xscale="log", xlabel="β", ylabel="Words", yticks=[1, 4, 8, 12, 16])
    words.xaxis.set_major_formatter("{x:g}")
    return figure


def _categories(meanings: pd.DataFrame, curves: pd.DataFrame, encoders: pd.DataFrame) -> Figure:
    figure = new_figure(
        5.2,
        caption=f"Optimal categories on the circle as β grows, at σ = {curves['width'].iloc[0]:g}. "
        "The top row is the need. Each curve is one word's probability; the right edge joins the "
        "left.",
    )
    needs = curves["need"].unique()
    rows = 1 + len(_SHOWN_COMPLEXITIES)
    panels = figure.subplots(rows, len(needs), sharex=True, sharey="row", squeeze=False)
    for (top, *below), need in zip(panels.T, needs, strict=True):
        points = meanings[meanings["need"] == need].drop_duplicates("meaning")
        top.vlines(points["position"], 0, points["prior"], color="0.4", linewidth=2)
        top.set(title=f"Need: {as_typed(need)}", xlim=(-0.3, 16.3), xticks=range(0, 17, 4))
        curve = curves[curves["need"] == need]
        for axes, complexity in zip(below, _SHOWN_COMPLEXITIES, strict=True):
            best = curve.iloc[int((curve["complexity"] - complexity).abs().argmin())]
            entries = encoders[(encoders["need"] == need) & (encoders["beta"] == best["beta"])]
            encoder = entries.pivot(
                index="meaning", columns="word", values="probability"
            ).to_numpy()
            axes.plot(np.append(points["position"], 16), [*encoder, encoder[0]], ".-", lw=1, ms=3)
            title = f"β = {best['beta']:.2f}: {best['words']} words, {best['complexity']:.2f} bits"
            axes.set_title(title, fontsize=8)
        below[-1].set_xlabel("Position on the circle")
    for axes, label in zip(panels[:, 0], ["p(m)", *["q(w|m)"] * (rows - 1)], strict=True):
        axes.set_ylabel(label)
    return figure
