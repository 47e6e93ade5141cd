"""A domain's information plane."""

import pandas as pd
from matplotlib.figure import Figure

from fewwords.naming.figures import MOST_LABELS, PLANE_HEIGHT, draw_plane
from fewwords.plotting import new_figure

_CONTROLS = {"permuted": "Permuted meanings", "prototypes": "Random prototypes"}

_CAPTION = "The domain's languages on the information plane, with their controls in gray."


def draw(curve: pd.DataFrame, languages: pd.DataFrame, controls: pd.DataFrame) -> Figure:
    """The languages and their controls under the curve's need. A few languages are named."""
    scores = languages[languages["need"] == curve["need"].iloc[0]]
    gray = {label: controls[controls["control"] == name] for name, label in _CONTROLS.items()}
    figure = new_figure(PLANE_HEIGHT, caption=_CAPTION)
    draw_plane(
        figure, curve, scores, gray, scores if len(scores) <= MOST_LABELS else scores.iloc[:0]
    )
    return figure
