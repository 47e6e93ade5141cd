"""DEFLATE beside the built-in predictor, on the three tasks of the zipping paper."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fewwords.plotting import BLUE, GREEN, VERMILION, as_typed, new_figure

_LOOKS = {
    "deflate": ("DEFLATE", VERMILION, "s"),
    "predictor": ("Predictor", BLUE, "o"),
    "adaptive": ("Predictor, still learning", GREEN, "^"),
}


def draw(families: pd.DataFrame, recognition: pd.DataFrame, authorship: pd.DataFrame) -> Figure:
    """Recognition, the families and authorship."""
    figure = new_figure(
        2.9,
        caption="Zipping with DEFLATE and with the built-in predictor. (a) Recognizing the "
        "language of a snippet, among all languages and among ten of the European Union (dotted). "
        "(b) Each family's best overlap with a branch of the tree of folded texts. (c) Novels "
        "attributed to their author, from one window of each novel and from all five.",
    )
    snippets, overlaps, novels = figure.subplots(1, 3, width_ratios=[1.1, 0.8, 1.1])
    for (method, candidates), rows in recognition.groupby(["method", "candidates"]):
        _, color, marker = _LOOKS[str(method)]
        accuracy = 100 * rows.groupby("characters")["accuracy"].mean()
        style = "-" if candidates == "all" else ":"
        snippets.plot(accuracy, linestyle=style, color=color, marker=marker, ms=3, lw=1)
    lengths = recognition["characters"].unique()
    snippets.set(xscale="log", xlabel="Characters", ylabel="Recognized (%)", ylim=(0, 103))
    snippets.set_xticks(lengths, [str(length) for length in lengths])
    snippets.minorticks_off()
    snippets.set_title("(a) Language", loc="left")

    for method, rows in families[families["form"] == "folded"].groupby("method"):
        _, color, marker = _LOOKS[str(method)]
        names, size = [as_typed(name) for name in rows["family"]], 7 if method == "deflate" else 3.5
        face = "none" if method == "deflate" else color
        overlaps.plot(rows["jaccard"], names, marker, color=color, ms=size, mfc=face)
    overlaps.set(xlabel="Jaccard overlap", xlim=(0, 1.08))
    overlaps.invert_yaxis()
    overlaps.set_title("(b) Families", loc="left")
    _authorship(novels, authorship)
    figure.legend(loc="outside lower center", ncols=3)
    return figure


def _authorship(axes: Axes, authorship: pd.DataFrame) -> None:
    right = authorship.groupby(["window", "method"])["correct"].sum().unstack()
    places, total = np.arange(len(right)), authorship["novel"].nunique()
    for shift, (method, (name, color, marker)) in enumerate(_LOOKS.items(), -1):
        axes.plot(places + 0.2 * shift, right[method], marker, color=color, ms=4, label=name)
    axes.set_xticks(places, list(right.index))
    axes.set(xlabel="Window", ylabel=f"Right, of {total} novels", ylim=(0, 1.03 * total))
    axes.set_title("(c) Author", loc="left")
