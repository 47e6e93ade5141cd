"""A domain's information plane, and its languages' maps."""

import pandas as pd
from matplotlib.figure import Figure

from fewwords.naming.drawing.pages import (
    MOST_MAPS,
    PLANE_HEIGHT,
    draw_maps,
    draw_planes,
    maps_height,
)
from fewwords.naming.steps.figures import panels
from fewwords.naming.stored_model import StoredModel
from fewwords.plotting import PAGE_WIDTH, new_figure

_CONTROLS = {"permuted": "Permuted meanings", "prototypes": "Random prototypes"}


def draw(model: StoredModel, languages: pd.DataFrame, controls: pd.DataFrame) -> Figure:
    """The languages and their controls under the model's need. A few languages are named."""
    scores = languages[languages["need"] == model.need_name]
    controls = controls.merge(scores[["language", "coverage"]])
    gray = {label: controls[controls["control"] == name] for name, label in _CONTROLS.items()}
    caption = "The domain's languages on the information plane, with their controls in gray."
    figure = new_figure(PLANE_HEIGHT, caption=caption)
    draw_planes(figure, model, {"Languages": scores.set_index("name")}, gray)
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
