"""Figure 3: the languages on the information plane."""

import pandas as pd
from matplotlib.figure import Figure

from fewwords.naming.drawing.pages import PLANE_HEIGHT, draw_planes
from fewwords.naming.drawing.plane import MOST_NAMES
from fewwords.naming.selection import chosen
from fewwords.naming.stored_model import StoredModel
from fewwords.plotting import new_figure

_SOURCES = {"survey": "Languages", "added": "Added languages", "berlin_kay": "Berlin and Kay"}
_CAPTION = (
    "Figure 3. Languages on the information plane under the LI need, with their hue rotations "
    "in gray."
)


def draw(
    model: StoredModel,
    languages: pd.DataFrame,
    rotations: pd.DataFrame,
    labelled: list[str | int],
    whole_groups: list[str],
) -> Figure:
    """The plane under the LI need from all folds, with the rotated variants in gray.

    It shows the survey, the languages of the sources in ``whole_groups``, and the labelled ones.
    Those from outside the survey are named too, if there is room.
    """
    scores = languages[languages["need"] == "li"]
    named = chosen(scores, labelled, "color")
    shown = scores[
        scores["source"].isin(["survey", *whole_groups]) | scores.index.isin(named.index)
    ]
    if len(outsiders := shown[shown["source"] != "survey"]) <= MOST_NAMES:
        named = pd.concat([named, outsiders])
    sets = {
        label: shown[shown["source"] == source].set_index("name")
        for source, label in _SOURCES.items()
    }
    figure = new_figure(PLANE_HEIGHT, caption=_CAPTION)
    draw_planes(figure, model, sets, {"Hue rotations": rotations}, named["name"])
    return figure
