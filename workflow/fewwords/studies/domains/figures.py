"""The figures of a user's domain."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from fewwords import plot
from fewwords.naming.drawing.pages import (
    MOST_MAPS,
    PLANE_HEIGHT,
    draw_maps,
    draw_planes,
    maps_height,
)
from fewwords.naming.drawing.plane import CONTROL_NAMES
from fewwords.naming.steps.figures import panels
from fewwords.naming.stored_model import StoredModel
from fewwords.plotting import BLUE, GRAY, PAGE_WIDTH, as_typed, new_figure

_METRICS = {"epsilon": "ε (bits)", "gnid": "gNID"}
_MARKERS = {"permuted": "x", "prototypes": "+", "matched": "s"}
_MOST_SCORES = 40
_MOST_LETTERS = 60


def draw(
    model: StoredModel, languages: pd.DataFrame, controls: pd.DataFrame, hard_frontier: pd.DataFrame
) -> Figure:
    """The languages and their controls under the model's need. A few languages are named."""
    scores = languages[languages["need"] == model.need_name]
    controls = controls.merge(scores[["language", "coverage"]])
    gray = {label: controls[controls["control"] == name] for name, label in CONTROL_NAMES.items()}
    caption = (
        "The domain's languages on the information plane, with their controls in pale marks. A "
        "number beside a dot counts the languages that share it."
    )
    hard = hard_frontier if len(hard_frontier) else None
    figure = new_figure(PLANE_HEIGHT, caption=caption)
    draw_planes(figure, model, {"Languages": scores.set_index("name")}, gray, hard=hard)
    return figure


def draw_domain_maps(
    model: StoredModel, languages: pd.DataFrame, encoders: pd.DataFrame, models: pd.DataFrame
) -> Figure:
    """The first few languages beside their fitted optima."""
    scores = languages[languages["need"] == model.need_name]
    shown = panels(model, scores.head(MOST_MAPS), encoders, models)
    caption = (
        f"How {len(shown)} of the {len(scores)} languages name each meaning, beside the optimum at "
        "the fitted β. A bar is as high as the word is likely."
    )
    figure = new_figure(maps_height(model, shown, PAGE_WIDTH), caption=caption)
    draw_maps(figure, model, shown)
    return figure


def draw_scores(
    inclusion: pd.DataFrame, intervals: pd.DataFrame, control_tests: pd.DataFrame
) -> Figure:
    """A row for each language, or for evenly many of them in the order of ε."""
    scores = control_tests.drop_duplicates("language").set_index("language").sort_values("epsilon")
    shown = scores.iloc[
        np.unique(np.linspace(0, len(scores) - 1, _MOST_SCORES).round().astype(int))
    ]
    caption = (
        f"The scores of {len(shown)} of the {len(scores)} languages, in the order of ε, beside the "
        "means of their controls. A line is an interval over speakers. Lower is better."
    )
    figure = new_figure(1.2 + 0.17 * max(len(shown), 4), caption=caption)
    panels, rows = figure.subplots(1, 2, sharey=True), np.arange(len(shown))
    for axes, (metric, label) in zip(panels, _METRICS.items(), strict=True):
        ends = intervals[intervals["metric"] == metric].set_index("language").reindex(shown.index)
        axes.hlines(rows, ends["low"].astype(float), ends["high"].astype(float), color=BLUE, lw=1)
        axes.plot(shown[metric], rows, "o", color=BLUE, ms=3.5, label="Language", zorder=3)
        for kind, tests in control_tests.groupby("control"):
            means = tests.set_index("language")[f"control_{metric}"].reindex(shown.index)
            axes.plot(
                means,
                rows,
                _MARKERS[str(kind)],
                c="0.45",
                mfc="none",
                ms=3.5,
                mew=0.7,
                label=CONTROL_NAMES[str(kind)],
            )
        axes.set(xlabel=label, ylim=(len(shown) - 0.5, -0.5))
        axes.grid(axis="y", color="0.93")
    names = inclusion.set_index("language")["name"][shown.index]
    panels[0].set_yticks(rows, [as_typed(name, 24) for name in names], size=7)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return figure


def draw_search(search: pd.DataFrame) -> Figure:
    """Mean ε and gNID against the setting."""
    setting, [chosen] = search["setting"].iloc[0], search.loc[search["chosen"], "value"]
    caption = (
        f"The languages' mean scores at other values of {setting}, beside the domain's own. "
        "ε shrinks for very sharp and for very blurred meanings, so gNID is the better guide. A "
        "hollow dot lacks some languages."
    )
    figure = new_figure(2.6, caption=caption)
    for axes, (metric, label) in zip(figure.subplots(1, 2), _METRICS.items(), strict=True):
        lacking = search[search["unfitted"] > 0] if metric == "gnid" else search.iloc[:0]
        axes.axvline(chosen, color=GRAY, lw=0.7)
        axes.plot(search["value"], search[metric], "o-", color=BLUE, ms=4, lw=1)
        axes.plot(lacking["value"], lacking[metric], "o", color=BLUE, mfc="white", ms=4)
        axes.set(xscale="log", xlabel=setting, ylabel=f"Mean {label}")
        ticks = search["value"].iloc[:: -(-len(search) // 5)]
        axes.set_xticks(ticks, [f"{value:.3g}" for value in ticks])
        axes.minorticks_off()
    return figure


def draw_paradigms(
    model: StoredModel, paradigms: pd.DataFrame, formats: list[str]
) -> Iterator[tuple[str, Figure]]:
    """The commonest paradigms, with the file's name; nothing if they are none, or too long."""
    if len(paradigms) and len(model.labels) <= _MOST_LETTERS:
        caption = (
            f"The commonest of the {len(paradigms)} paradigms. Meanings with one letter share a "
            "word, and a dot has no name."
        )
        figure = plot.glyphs(
            model, paradigms.set_index("paradigm"), figure=new_figure(1, caption=caption)
        )
        yield from ((f"paradigms.{suffix}", figure) for suffix in formats)
