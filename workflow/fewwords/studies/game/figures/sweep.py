"""How the sweep's systems vary with difficulty, channel and training."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from fewwords.plotting import GRAY, new_figure
from fewwords.studies.game.channels import title
from fewwords.studies.game.figures.style import NEED_TITLES, channel_styles, quartiles
from fewwords.studies.game.statistics import BAND, FEWEST
from fewwords.studies.game.training import checkpoints

_DIFFICULTY = (
    "Complexity against difficulty, under the uniform need: the median and quartiles of successful "
    "runs, with the range of human languages in gray. Below, the share of runs that succeed."
)
_INEFFICIENCY = (
    "Distance to the frontier by channel, under the {}. Above, successful runs with their "
    "quartiles, and the languages' median dashed. Below, the mean within each "
    f"{BAND}-bit band of complexity that holds at least {FEWEST} systems."
)
_LEARNING = (
    "Learning curves: the median and quartiles over all runs and difficulties, failures included. "
    "A run that has stopped keeps its last values. Complexity is under the uniform need."
)
_LINE = {"ms": 3.5, "lw": 1}
_BELOW = {"loc": "outside lower center", "ncols": 6}


def draw_difficulty(runs: pd.DataFrame, languages: pd.DataFrame, settings: list[str]) -> Figure:
    """Complexity and the share of successes at each percentile."""
    styles, runs = channel_styles(runs), runs[runs["need"] == "uniform"]
    human = languages.loc[languages["need"] == "uniform", "complexity"]
    figure = new_figure(height=4.6, caption=_DIFFICULTY)
    panels = figure.subplots(
        2, len(settings), sharex=True, sharey="row", squeeze=False, height_ratios=[2, 1]
    )
    for (above, below), setting in zip(panels.T, settings, strict=True):
        above.axhspan(human.min(), human.max(), color="0.92", lw=0, label="Languages")
        for place, (channel, style) in enumerate(styles.items()):
            own = runs[(runs["setting"] == setting) & (runs["channel"] == channel)]
            low, median, high = quartiles(own[own["successful"]], "percentile", "complexity")
            dodge = 0.6 * (place - (len(styles) - 1) / 2)
            above.plot(median.index + dodge, median, label=title(channel), **style, **_LINE)
            above.vlines(median.index + dodge, low, high, color=style["color"], lw=0.6)
            rate = own.groupby("percentile")["successful"].mean()
            below.plot(rate.index + dodge, rate, **style, **_LINE)
        above.set_title(setting)
        below.set(xlabel="Distance percentile (lower is harder)", ylim=(-0.05, 1.05))
    panels[0, 0].set_ylabel("Complexity (bits)")
    panels[1, 0].set_ylabel("Share successful")
    figure.legend(*panels[0, 0].get_legend_handles_labels(), **_BELOW)
    return figure


def draw_inefficiency(
    runs: pd.DataFrame, languages: pd.DataFrame, settings: list[str], need: str
) -> Figure:
    """Inefficiency by channel, overall and at matched complexity."""
    styles, kept = channel_styles(runs), runs[runs["successful"] & (runs["need"] == need)]
    human = languages[languages["need"] == need]
    figure = new_figure(height=5.4, caption=_INEFFICIENCY.format(NEED_TITLES[need]))
    panels = figure.subplots(2, len(settings), sharey="row", squeeze=False)
    for (above, below), setting in zip(panels.T, settings, strict=True):
        sweep = kept[kept["setting"] == setting]
        groups = [("Languages", human, {"color": "black", "marker": "+"})]
        groups += [(title(name), sweep[sweep["channel"] == name], styles[name]) for name in styles]
        for place, (label, own, style) in enumerate(groups):
            spread = place + np.linspace(-0.28, 0.28, len(own))
            above.plot(spread, own["inefficiency"], **style, ls="", ms=2, mfc="none", mew=0.4)
            bands = own.groupby(own["complexity"] // BAND)[["complexity", "inefficiency"]]
            means = bands.mean()[bands.size() >= FEWEST]
            below.plot(means["complexity"], means["inefficiency"], label=label, **style, **_LINE)
        above.boxplot(
            [own["inefficiency"] for _, own, _ in groups],
            positions=range(len(groups)),
            widths=0.7,
            whis=0,
            showfliers=False,
            showcaps=False,
            boxprops={"lw": 0.6},
            medianprops={"color": "black", "lw": 1.4},
        )
        labels = [f"{label} ({len(own)})" for label, own, _ in groups]
        above.set_xticks(range(len(groups)), labels, rotation=30, ha="right", size=7)
        above.axhline(human["inefficiency"].median(), color=GRAY, lw=0.7, ls="--", zorder=0)
        above.set_title(f"{setting}, {NEED_TITLES[need]}")
        below.set_xlabel("Complexity (bits)")
        below.sharex(panels[1, 0])
    for axes in panels[:, 0]:
        axes.set(ylabel="Inefficiency (bits)", ylim=(0, None))
    figure.legend(*panels[1, 0].get_legend_handles_labels(), **_BELOW)
    return figure


def _continued(learning: pd.DataFrame, measure: str) -> pd.DataFrame:
    """Each run's ``measure`` at every checkpoint, even those after the run has stopped."""
    by_run = learning.pivot_table(measure, "step", ["percentile", "seed"]).ffill()
    steps = by_run.index.intersection(checkpoints(max(learning["step"], default=1)))
    return by_run.loc[steps].melt(value_name=measure, ignore_index=False).reset_index()


def draw_learning(learning: pd.DataFrame, settings: list[str]) -> Figure:
    """Success, complexity and words as training goes on."""
    measures = {"success": "Success", "complexity": "Complexity (bits)", "words": "Words"}
    figure = new_figure(height=5.6, caption=_LEARNING)
    panels = figure.subplots(3, len(settings), sharex=True, sharey="row", squeeze=False)
    for column, setting in zip(panels.T, settings, strict=True):
        for channel, style in channel_styles(learning).items():
            own = learning[(learning["setting"] == setting) & (learning["channel"] == channel)]
            for axes, measure in zip(column, measures, strict=True):
                low, median, high = quartiles(_continued(own, measure), "step", measure)
                axes.plot(median, label=title(channel), **style, **_LINE)
                axes.fill_between(median.index, low, high, color=style["color"], alpha=0.12, lw=0)
        column[0].set_title(setting)
        column[-1].set(xscale="log", xlabel="Training steps")
    for axes, label in zip(panels[:, 0], measures.values(), strict=True):
        axes.set_ylabel(label)
    panels[-1, 0].yaxis.set_major_locator(MaxNLocator(5, integer=True))
    figure.legend(*panels[0, 0].get_legend_handles_labels(), **_BELOW)
    return figure


def draw(
    runs: pd.DataFrame, languages: pd.DataFrame, learning: pd.DataFrame, settings: list[str]
) -> dict[str, Figure]:
    """All of this module's figures, by name."""
    return {
        "difficulty": draw_difficulty(runs, languages, settings),
        "learning": draw_learning(learning, settings),
    } | {
        f"inefficiency_{need}": draw_inefficiency(runs, languages, settings, need)
        for need in NEED_TITLES
    }
