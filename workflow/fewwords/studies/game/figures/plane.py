"""Networks and languages on one information plane."""

import pandas as pd
from matplotlib.figure import Figure

from fewwords.plotting import draw_frontier, new_figure
from fewwords.studies.game.channels import title
from fewwords.studies.game.figures.style import NEED_TITLES, channel_styles

_CAPTION = (
    "Successful networks and human languages on the information plane, for each setting (columns) "
    "and need (rows). Each need has its own frontier."
)


def draw(
    runs: pd.DataFrame, languages: pd.DataFrame, curves: pd.DataFrame, settings: list[str]
) -> Figure:
    """One plane for each setting and need."""
    styles, kept = channel_styles(runs), runs[runs["successful"]]
    reach = 1.06 * pd.concat([kept, languages])[["complexity", "accuracy"]].max()
    figure = new_figure(height=6, caption=_CAPTION)
    panels = figure.subplots(2, len(settings), sharex=True, sharey=True, squeeze=False)
    for row, (need, need_title) in zip(panels, NEED_TITLES.items(), strict=True):
        curve, human = curves[curves["need"] == need], languages[languages["need"] == need]
        for axes, setting in zip(row, settings, strict=True):
            draw_frontier(axes, curve["complexity"], curve["accuracy"])
            sweep = kept[(kept["setting"] == setting) & (kept["need"] == need)]
            for depth, (channel, style) in enumerate(styles.items()):
                own = sweep[sweep["channel"] == channel]
                axes.plot(
                    own["complexity"], own["accuracy"], label=title(channel), **style,
                    ls="", ms=2.6, mfc="none", mew=0.5, zorder=2 - depth / 100,
                )  # fmt: skip
            axes.plot(
                human["complexity"], human["accuracy"], "k+", ms=3, mew=0.5, label="Languages"
            )
            axes.set(xlim=(0, reach["complexity"]), ylim=(0, reach["accuracy"]))
            axes.set_title(f"{setting}, {need_title}")
            axes.label_outer()
    panels[-1, -1].legend(loc="lower right", markerscale=1.8)
    return figure
