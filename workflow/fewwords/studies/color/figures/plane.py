"""Figure 3: the languages on the information plane."""

import pandas as pd
from matplotlib.figure import Figure

from fewwords.naming.figures import PLANE_HEIGHT, draw_plane
from fewwords.naming.selection import chosen
from fewwords.plotting import new_figure

_CAPTION = (
    "Figure 3. Languages on the information plane under the LI need. They lie near the frontier, "
    "and mostly nearer than their own hue rotations (gray)."
)


def draw(
    frontiers: pd.DataFrame,
    languages: pd.DataFrame,
    rotations: pd.DataFrame,
    labelled: list[str | int],
    whole_groups: list[str],
) -> Figure:
    """The plane under the LI need from all folds, with the rotated variants in gray.

    It shows the survey, the languages of the sources in ``whole_groups``, and the labelled ones.
    """
    scores = languages[languages["need"] == "li"]
    named = chosen(scores, labelled, "color")
    shown = scores["source"].isin(["survey", *whole_groups]) | scores.index.isin(named.index)
    figure = new_figure(PLANE_HEIGHT, caption=_CAPTION)
    curve = frontiers[frontiers["need"] == "li"]
    draw_plane(figure, curve, scores[shown], {"Hue rotations": rotations}, named)
    return figure
