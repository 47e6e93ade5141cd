"""Figure 4: languages' categories above those of their fitted optima."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure, SubFigure

from fewwords.color.maps import SLICE_ROW, draw_contours, draw_mode_map, draw_slice
from fewwords.color.palette import Palette
from fewwords.core.arrays import Floats
from fewwords.naming.entries import encoder_from
from fewwords.naming.language import Language, languages_from
from fewwords.naming.selection import chosen
from fewwords.plotting import PAGE_WIDTH, as_typed, new_figure

log = logging.getLogger(__name__)

_COLUMNS = 3
_WIDEST_COLUMN = 4.5
_VIEWS = ("Mode map", "Contours", f"Row {SLICE_ROW}")

# A language, its scores with its name, and its fitted optimum over all chips.
Panel = tuple[Language, dict[Any, Any], Floats]

_CAPTION = (
    "Figure 4. Naming data above the optimum at the fitted β: the likeliest word for each chip, "
    "probability contours (solid from 0.5, dashed at 0.4 and 0.45), and probabilities along row "
    "F. A category has the color of its centroid."
)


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
    scores = chosen(languages[languages["need"] == "li"], shown, "color")
    return _page(palette, need, panels(palette, scores, encoders, models))


def draw_pages(
    chips: pd.DataFrame,
    encoders: pd.DataFrame,
    languages: pd.DataFrame,
    need: pd.DataFrame,
    models: pd.DataFrame,
    source: str,
    most: int,
    formats: list[str],
) -> Iterator[tuple[str, Figure]]:
    """A page for each of the first ``most`` languages from ``source``, with its file's name."""
    palette = Palette.of(chips)
    scores = languages[(languages["need"] == "li") & (languages["source"] == source)]
    if len(scores) > most:
        log.warning("Only %d of %d languages get a page; see added_pages.", most, len(scores))
    uses = Counter[str]()
    for panel in panels(palette, scores.head(most), encoders, models):
        stem = re.sub(r"\W+", "_", panel[1]["name"]).strip("_")[:60] or "language"
        uses[stem.casefold()] += 1
        stem += f"-{uses[stem.casefold()]}" if uses[stem.casefold()] > 1 else ""
        figure = _page(palette, need, [panel])
        yield from ((f"{stem}.{suffix}", figure) for suffix in formats)


def _page(palette: Palette, need: pd.DataFrame, shown: list[Panel]) -> Figure:
    width = PAGE_WIDTH if len(shown) > 1 else _WIDEST_COLUMN
    figure = new_figure(maps_height(len(shown), width), width, caption=_CAPTION)
    draw_maps(figure, palette, need["probability"].to_numpy(), shown)
    return figure


def maps_height(languages: int, width: float) -> float:
    """The inches that :func:`draw_maps` needs."""
    return -(-languages // _COLUMNS) * (1.7 * width / min(languages, _COLUMNS) + 1.2)


def panels(
    palette: Palette, scores: pd.DataFrame, encoders: pd.DataFrame, models: pd.DataFrame
) -> list[Panel]:
    """What :func:`draw_maps` needs for each row of ``scores``."""
    wanted = encoders[encoders["language"].isin(scores["language"])]
    observed = {language.id: language for language in languages_from(wanted, palette.labels)}
    fitted = models[models["model"] == "ib"].groupby("language")

    def optimum(language: str) -> Floats:
        return encoder_from(fitted.get_group(language), palette.labels)

    return [
        (observed[row["language"]], row, optimum(row["language"]))
        for row in scores.to_dict("records")
    ]


def draw_maps(
    figure: Figure | SubFigure, palette: Palette, need: Floats, shown: list[Panel]
) -> None:
    """A column for each language: three pairs of rows, with data above and optimum below."""
    columns = min(len(shown), _COLUMNS)
    blocks = -(-len(shown) // columns)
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


def _title(scores: dict[Any, Any]) -> str:
    coverage = "" if scores["coverage"] == 1 else f" ({scores['coverage']:.0%} of chips)"
    return (
        f"{as_typed(scores['name'])}{coverage}\n"
        f"β = {scores['beta']:.3f}, ε = {scores['epsilon']:.2f}, gNID = {scores['gnid']:.2f}"
    )
