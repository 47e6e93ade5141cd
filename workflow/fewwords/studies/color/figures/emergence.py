"""Figure 5: categories emerging as β grows."""

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from fewwords.color.maps import visible
from fewwords.color.spaces import srgb
from fewwords.plotting import BLUE, new_figure

# Rarer words hardly affect F, so the solver places them only roughly.
_RAREST = 0.002

_CAPTION = (
    "Figure 5. Categories emerge as β grows. Each line is an optimal word, in the color of its "
    "centroid and as wide as it is frequent. Its height is how much more it tells than the "
    "average word."
)


def _width(frequency: float | np.ndarray) -> float | np.ndarray:
    return 0.4 + 9 * frequency**0.75


def draw(categories: pd.DataFrame, languages: pd.DataFrame) -> Figure:
    """One line per category, in its centroid's color and as wide as it is frequent."""
    figure = new_figure(height=4, caption=_CAPTION)
    axes = figure.add_subplot(facecolor="#fbfbfb")
    traced = categories[(categories["beta"] > 1) & (categories["frequency"] >= _RAREST)]
    for _, life in traced.groupby("category"):
        points = np.column_stack([life["beta"] - 1, life["surplus"]])
        lines = LineCollection(
            list(np.stack([points[:-1], points[1:]], axis=1)),
            colors=visible(srgb(life[["L", "a", "b"]].to_numpy()[1:]), 0.8),
            linewidths=_width(life["frequency"].to_numpy()[1:]),
            capstyle="round",
        )
        axes.add_collection(lines)

    fitted = languages.loc[(languages["need"] == "li") & languages["included"], "beta"]
    rug = axes.plot(
        fitted - 1,
        np.full(len(fitted), 0.02),
        "|",
        color=BLUE,
        markersize=6,
        markeredgewidth=0.5,
        transform=axes.get_xaxis_transform(),
        label="β fitted to a language",
    )
    axes.set_xscale("log")
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda excess, _: f"{1 + excess:g}"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.margins(y=0.08)
    if len(split := traced.loc[traced["category"] > 0, "beta"]):
        axes.set_xlim(0.65 * (split.min() - 1), split.max() - 1)
    axes.set_xlabel("β (spaced by the logarithm of β − 1)")
    axes.set_ylabel(r"KL[$\hat{m}_w$ ‖ p(u)] − I(W;U) (bits)")
    keys = [
        Line2D([], [], color="0.4", lw=float(_width(q)), label=f"q(w) = {q}")
        for q in (0.01, 0.1, 0.5)
    ]
    axes.legend(
        handles=[*keys, *rug],
        loc="upper left",
        labelspacing=0.8,
        title=f"Words with q(w) ≥ {_RAREST}",
        title_fontsize=7,
    )
    return figure
