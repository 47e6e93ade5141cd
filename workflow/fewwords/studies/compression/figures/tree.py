"""The tree of languages."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from fewwords.plotting import BLUE, GREEN, ORANGE, PURPLE, SKY, VERMILION, as_typed, new_figure


def draw(nodes: pd.DataFrame) -> Figure:
    """One row for each language, with its family spelled out beside it."""
    method = {"deflate": "DEFLATE", "predictor": "the predictor"}[nodes["method"].iloc[0]]
    leaves, parent = nodes.dropna(subset="language"), nodes["parent"].to_numpy()
    figure = new_figure(
        0.8 + 0.135 * len(leaves),
        5,
        caption=f"The neighbor-joining tree of {len(leaves)} translations of the Declaration of "
        f"Human Rights, folded to a–z, from their distances under {method}. The tree is unrooted: "
        "its left end is arbitrary. The families are model-labelled and play no part in it.",
    )
    axes = figure.subplots()
    x, y = nodes["length"].to_numpy(copy=True), np.zeros(len(nodes))
    for node in range(1, len(nodes)):
        x[node] += x[parent[node]]
    y[leaves["node"]] = np.arange(len(leaves))
    for node in np.unique(parent[1:])[::-1]:
        y[node] = y[parent == node].mean()

    axes.hlines(y[1:], x[parent[1:]], x[1:], color="black", linewidth=0.7)
    axes.vlines(x[parent[1:]], y[parent[1:]], y[1:], color="black", linewidth=0.7)

    sizes = leaves["family"].value_counts().sort_index().sort_values(ascending=False, kind="stable")
    palette = cycle([VERMILION, BLUE, GREEN, PURPLE, ORANGE, SKY, "0.45"])
    colors = dict(zip(sizes.index[sizes > 1], palette, strict=False))
    right = x.max()
    for node, language, family in leaves[["node", "language", "family"]].to_numpy():
        axes.plot(x[node], y[node], "o", ms=4, mfc=colors.get(family, "white"), mec="k", mew=0.4)
        axes.text(x[node] + 0.025 * right, y[node], as_typed(language), va="center", size=7)
        axes.text(1.4 * right, y[node], as_typed(family), va="center", size=7, style="italic")
    axes.set(xlim=(-0.02 * right, 1.65 * right), ylim=(len(leaves), -1), yticks=[])
    axes.set(xlabel=f"Branch length, by {method}")
    axes.spines["left"].set_visible(False)
    return figure
