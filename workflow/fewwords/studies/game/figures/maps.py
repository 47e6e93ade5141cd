"""Networks' color maps beside those of human languages."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fewwords.color.maps import draw_mode_map
from fewwords.color.palette import HUES, Palette
from fewwords.naming.entries import encoder_from
from fewwords.naming.language import languages_from
from fewwords.plotting import BLUE, as_typed, new_figure
from fewwords.studies.game.channels import title
from fewwords.studies.game.figures.style import quartiles
from fewwords.studies.game.runs import KEY

_CAPTION = (
    "Languages above networks with as many words as they have major terms. Of the successful runs "
    "on a discrete channel, the typical one has the median gNID from the language and the closest "
    "has the least. Below, the runs' gNID (median and quartiles) as their maps are rotated in hue."
)


def _draw_rotations(axes: Axes, distances: pd.DataFrame, language: dict[Any, Any]) -> None:
    shift = (distances["rotation"] + HUES // 2) % HUES - HUES // 2
    low, median, high = quartiles(distances.assign(shift=shift), "shift", "gnid")
    axes.fill_between(median.index, low, high, color=BLUE, alpha=0.2, lw=0)
    axes.plot(median, color=BLUE, lw=1, label=f"{language['runs']} networks, rotated")
    axes.plot(
        0, language["gnid"], "o", color=BLUE, ms=4, label=f"As learned: {language['gnid']:.2f}"
    )
    if language["peers"]:
        label = f"{language['peers']} other {language['words']}-term languages"
        axes.axhline(language["peer_gnid"], color="black", lw=0.7, ls="--", label=label)
    axes.set(xlabel="Rotation (hue columns)", ylim=(0, 1.1))
    axes.set_ylabel(f"gNID from {as_typed(language['name'], 20)}")
    axes.legend(loc="upper left", fontsize=6, ncols=2)


def draw(
    chips: pd.DataFrame,
    need: pd.DataFrame,
    human_encoders: pd.DataFrame,
    compared: pd.DataFrame,
    examples: pd.DataFrame,
    resemblance: pd.DataFrame,
) -> Figure:
    """A column for each language: its map, two networks' maps, and the rotation control."""
    palette, weights = Palette.of(chips), need["probability"].to_numpy()
    shown = human_encoders[human_encoders["language"].isin(compared["language"])]
    human = {one.id: one.encoder for one in languages_from(shown, palette.labels)}
    figure = new_figure(height=6, width=3.5 * len(compared), caption=_CAPTION)
    panels = figure.subplots(4, len(compared), squeeze=False, height_ratios=[1, 1, 1, 1.5])
    for (top, *maps, bottom), language in zip(panels.T, compared.to_dict("records"), strict=True):
        draw_mode_map(top, palette, human[language["language"]], weights)
        top.set_title(f"{as_typed(language['name'])}: {language['words']} major terms")
        if not language["runs"]:
            for axes in (*maps, bottom):
                axes.set_axis_off()
            maps[0].set_title(f"No successful discrete run has {language['words']} words", size=8)
            continue
        distances = resemblance[resemblance["language"] == language["language"]]
        drawn = examples[examples["language"] == language["language"]].groupby(
            "example", sort=False
        )
        for axes, (example, entries) in zip(maps, drawn, strict=True):
            draw_mode_map(axes, palette, encoder_from(entries, palette.labels), weights)
            own = distances.merge(entries[KEY].head(1))
            run, rotated = own[own["rotation"] == 0].iloc[0], own[own["rotation"] > 0]
            axes.set_title(
                f"{str(example).capitalize()} network: gNID {run['gnid']:.2f}, "
                f"rotations {rotated['gnid'].mean():.2f}\n{run['setting']}, "
                f"{title(run['channel'])}, percentile {run['percentile']}, seed {run['seed']}",
                size=7,
            )
        _draw_rotations(bottom, distances, language)
    return figure
