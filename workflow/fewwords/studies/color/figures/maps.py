"""Figure 4: languages' categories above those of their fitted optima."""

import logging
import re
from collections import Counter
from collections.abc import Iterator

import pandas as pd
from matplotlib.figure import Figure

from fewwords.naming.drawing.pages import Panel, draw_maps, maps_height
from fewwords.naming.model import Model
from fewwords.naming.selection import chosen
from fewwords.naming.steps.figures import panels
from fewwords.naming.stored_model import StoredModel
from fewwords.plotting import PAGE_WIDTH, new_figure

log = logging.getLogger(__name__)

_WIDEST_COLUMN = 4.5
_CAPTION = (
    "Figure 4. Naming data above the optimum at the fitted β: the likeliest word for each chip, "
    "probability contours (solid from 0.5, dashed at 0.4 and 0.45), and probabilities along row "
    "F. A category has the color of its centroid."
)


def draw(
    model: StoredModel,
    encoders: pd.DataFrame,
    languages: pd.DataFrame,
    models: pd.DataFrame,
    shown: list[str | int],
) -> Figure:
    """The chosen languages side by side."""
    scores = chosen(languages[languages["need"] == "li"], shown, "color")
    return _page(model, panels(model, scores, encoders, models))


def draw_pages(
    model: StoredModel,
    encoders: pd.DataFrame,
    languages: pd.DataFrame,
    models: pd.DataFrame,
    source: str,
    most: int,
    formats: list[str],
) -> Iterator[tuple[str, Figure]]:
    """A page for each of the first ``most`` languages from ``source``, with its file's name."""
    scores = languages[(languages["need"] == "li") & (languages["source"] == source)]
    if len(scores) > most:
        log.warning("Only %d of %d languages get a page; see added_pages.", most, len(scores))
    uses = Counter[str]()
    for panel in panels(model, scores.head(most), encoders, models):
        stem = re.sub(r"\W+", "_", panel.scores["name"]).strip("_")[:60] or "language"
        uses[stem.casefold()] += 1
        stem += f"-{uses[stem.casefold()]}" if uses[stem.casefold()] > 1 else ""
        figure = _page(model, [panel])
        yield from ((f"{stem}.{suffix}", figure) for suffix in formats)


def _page(model: Model, shown: list[Panel]) -> Figure:
    width = PAGE_WIDTH if len(shown) > 1 else _WIDEST_COLUMN
    figure = new_figure(maps_height(model, shown, width), width, caption=_CAPTION)
    draw_maps(figure, model, shown)
    return figure
