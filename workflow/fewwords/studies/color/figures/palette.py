"""The chips, and the LI need on the same grid."""

import pandas as pd
from matplotlib.figure import Figure

from fewwords.color.maps import draw_chips
from fewwords.color.palette import ROWS, Palette
from fewwords.color.spaces import srgb
from fewwords.plotting import new_figure

_CAPTION = (
    "The survey's chips, and the least informative need that the included languages' naming "
    "implies."
)


def draw(chips: pd.DataFrame, need: pd.DataFrame) -> Figure:
    """The palette above the need."""
    palette = Palette.of(chips)
    figure = new_figure(height=4.1, caption=_CAPTION)
    above, below = figure.subplots(2)
    draw_chips(above, palette, srgb(palette.lab))
    above.set(title=f"The {len(chips)} Munsell chips", ylabel="Lightness row")
    image = draw_chips(
        below, palette, need["probability"].to_numpy(), cmap="viridis", clim=(0, None)
    )
    below.set(title="The least informative need", ylabel="Lightness row")
    below.set_xlabel("Hue column (0: neutrals)")
    figure.colorbar(image, ax=below, label="p(m)", shrink=0.8, pad=0.01)
    for axes in (above, below):
        axes.set_yticks(range(len(ROWS)), list(ROWS))
        axes.set_aspect("equal")
        axes.tick_params(labelsize=7)
    return figure
