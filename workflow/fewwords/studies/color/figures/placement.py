"""The plot of `fewwords score`: the plane, above the maps of the first few languages."""

from dataclasses import asdict

import pandas as pd
from matplotlib.figure import Figure

from fewwords.color.palette import Palette
from fewwords.color.placing import Placed
from fewwords.core.frontier import Frontier
from fewwords.naming.figures import PLANE_HEIGHT, draw_plane
from fewwords.naming.frontiers import curve_of
from fewwords.naming.language import languages_from
from fewwords.plotting import PAGE_WIDTH, new_figure
from fewwords.studies.color.figures.maps import draw_maps, maps_height

MOST_MAPS = 6


def draw(
    placed: list[Placed], chips: pd.DataFrame, survey: pd.DataFrame, frontier: Frontier
) -> Figure:
    """``survey`` holds the survey's responses. Its fully named languages are the backdrop."""
    palette = Palette.of(chips)
    others = [one for one in languages_from(survey, palette.labels, 0) if one.named.all()]
    backdrop = pd.DataFrame(asdict(frontier.fit(one.encoder)) for one in others)
    own = pd.DataFrame(one.report for one in placed).assign(source="added", included=False)
    languages = pd.concat([backdrop.assign(source="survey", included=True, coverage=1.0), own])

    shown = [(one.language, one.report, one.optimum) for one in placed[:MOST_MAPS]]
    # One language's maps would be outsized at the full width.
    share = 0.62 if len(shown) == 1 else 1
    heights = [PLANE_HEIGHT, maps_height(len(shown), share * PAGE_WIDTH)]
    figure = new_figure(sum(heights))
    above, below = figure.subfigures(2, 1, height_ratios=heights, squeeze=False).ravel()
    draw_plane(above, curve_of(frontier), languages, {}, own.iloc[:0])
    if share < 1:
        below = below.subfigures(1, 3, width_ratios=[1 - share, 2 * share, 1 - share])[1]
    draw_maps(below, palette, frontier.domain.need, shown)
    return figure
