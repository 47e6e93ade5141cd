"""Figure 3: the languages on the information plane."""

import pandas as pd
from matplotlib.figure import Figure

from fewwords.naming.figures import chosen, draw_plane


def draw(
    frontiers: pd.DataFrame,
    languages: pd.DataFrame,
    rotations: pd.DataFrame,
    labelled: list[str | int],
) -> Figure:
    """The plane under the LI need from all folds, with the rotated variants in gray."""
    scores = languages[languages["need"] == "li"]
    curve = frontiers[frontiers["need"] == "li"]
    return draw_plane(curve, scores, {"Hue rotations": rotations}, chosen(scores, labelled))
