"""Figure 4: languages' categories above those of their fitted optima."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from fewwords.core.arrays import Floats
from fewwords.naming.figures import chosen
from fewwords.naming.language import Language, languages_from
from fewwords.palette.drawing import SLICE_ROW, draw_contours, draw_mode_map, draw_slice
from fewwords.palette.grid import Palette
from fewwords.plotting import PAGE_WIDTH, as_typed, new_figure

_COLUMNS = 3
_VIEWS = ("Mode map", "Contours", f"Row {SLICE_ROW}")

# A language, its scores with its name, and its fitted optimum over all chips.
Panel = tuple[Language, dict[Any, Any], Floats]


def draw(
    chips: pd.DataFrame,
    encoders: pd.DataFrame,
    languages: pd.DataFrame,
    need: pd.DataFrame,
    models: pd.DataFrame,
    shown: list[str | int],
) -> Figure:
    """The chosen languages side by side."""
    palette = Palette.of(chips)
    scores = chosen(languages[languages["need"] == "li"], shown)
    return draw_maps(
        palette, need["probability"].to_numpy(), panels(palette, scores, encoders, models)
    )


def panels(
    palette: Palette, scores: pd.DataFrame, encoders: pd.DataFrame, models: pd.DataFrame
) -> list[Panel]:
    """What :func:`draw_maps` needs for each row of ``scores``."""
    wanted = encoders[encoders["language"].isin(scores["language"])]
    observed = {language.id: language for language in languages_from(wanted, palette.labels)}
    fitted = models[models["model"] == "ib"].groupby("language")

    def optimum(language: str) -> Floats:
        wide = fitted.get_group(language).pivot(index="chip", columns="word", values="probability")
        return wide.reindex(palette.labels).fillna(0).to_numpy()

    return [
        (observed[row["language"]], row, optimum(row["language"]))
        for row in scores.to_dict("records")
    ]


def draw_maps(palette: Palette, need: Floats, shown: list[Panel]) -> Figure:
    """A column for each language: three pairs of rows, with data above and optimum below."""
    columns = min(len(shown), _COLUMNS)
    blocks = -(-len(shown) // columns)
    width = PAGE_WIDTH if columns > 1 else 4.5
    figure = new_figure(height=blocks * (1.7 * width / columns + 1.2), width=width)
    grid = np.array(
        [
            part.subplots(6, columns, squeeze=False)
            for part in figure.subfigures(blocks, 1, squeeze=False).ravel()
        ]
    )
    for place in range(blocks * columns):
        column = grid[place // columns, :, place % columns]
        if place >= len(shown):
            for axes in column:
                axes.set_axis_off()
            continue
        language, scores, optimum = shown[place]
        for row, (encoder, terms) in enumerate(
            [(language.encoder, language.terms), (optimum, None)]
        ):
            draw_mode_map(column[row], palette, encoder, need)
            draw_contours(column[2 + row], palette, encoder, need)
            draw_slice(column[4 + row], palette, encoder, need, terms)
        column[0].set_title(_title(scores), size=8)
        column[-1].set_xlabel("Hue column", size=7)
        if place % columns == 0:
            for row, axes in enumerate(column):
                axes.set_ylabel(f"{_VIEWS[row // 2]}\n{'IB' if row % 2 else 'data'}", size=7)
    figure.align_ylabels()
    return figure


def _title(scores: dict[Any, Any]) -> str:
    coverage = "" if scores["coverage"] == 1 else f" ({scores['coverage']:.0%} of chips)"
    return (
        f"{as_typed(scores['name'])}{coverage}\n"
        f"β = {scores['beta']:.3f}, ε = {scores['epsilon']:.2f}, gNID = {scores['gnid']:.2f}"
    )
