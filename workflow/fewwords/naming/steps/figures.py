"""The figures that any domain gets."""

import pandas as pd
from matplotlib.figure import Figure

from fewwords.naming.data import Naming
from fewwords.naming.drawing.pages import Panel
from fewwords.naming.entries import labelled_encoder
from fewwords.naming.model import Model
from fewwords.plotting import BLUE, GRAY, new_figure

_CAPTION = (
    "Each language's distance from its IB optimum, against its distance from the most accurate "
    "hard partition (RKK+)."
)


def panels(
    model: Model, scores: pd.DataFrame, encoders: pd.DataFrame, models: pd.DataFrame
) -> list[Panel]:
    """For each row of ``scores``, what its maps are drawn from."""
    naming = Naming.from_tidy(encoders[encoders["language"].isin(scores["language"])], model.labels)
    fitted = models[models["model"] == "ib"].groupby("language")
    return [
        Panel(naming[name], labelled_encoder(fitted.get_group(name), model.labels), row)
        for name, row in zip(scores["language"], scores.to_dict("records"), strict=True)
    ]


def draw_model_comparison(languages: pd.DataFrame) -> Figure:
    """Each included language's gNID from IB against its gNID from RKK+."""
    needs = {"held_out": "LI need, held out", "uniform": "Uniform need", "given": "Given need"}
    counted = languages[languages["included"] & languages["need"].isin(needs)]
    panels = counted.dropna(subset=["gnid", "rkk_gnid"]).groupby("need")
    figure = new_figure(height=3.5, width=3.5 * max(len(panels), 1), caption=_CAPTION)
    low = min(0, counted["gnid"].min())
    high = max(1, counted[["gnid", "rkk_gnid"]].max().max() + 0.03)
    for place, (need, scores) in enumerate(panels, start=1):
        axes = figure.add_subplot(1, len(panels), place, aspect="equal")
        axes.axline((0, 0), slope=1, color=GRAY, linewidth=0.7)
        axes.scatter(scores["rkk_gnid"], scores["gnid"], s=13, color=BLUE, ec="white", lw=0.3)
        closer = (scores["gnid"] < scores["rkk_gnid"]).sum()
        axes.set(xlim=(low, high), ylim=(low, high), xlabel="gNID from RKK+", ylabel="gNID from IB")
        axes.set_title(needs[str(need)])
        summary = f"IB is closer for {closer} of {len(scores)} languages\n(below the diagonal)"
        axes.text(0.04, 0.96, summary, transform=axes.transAxes, va="top")
    return figure
