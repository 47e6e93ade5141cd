"""The frontier's evolution, as an animated GIF."""

import io

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from fewwords.color.maps import draw_contours, draw_mode_map
from fewwords.naming.frontiers import spaced_by_complexity
from fewwords.naming.stored_model import StoredChips
from fewwords.plotting import VERMILION, draw_frontier, new_figure

_FRAMES, _MILLISECONDS = 80, 150


def animate(model: StoredChips, highest_beta: float) -> bytes:
    """A point moves up the frontier beside the optimal encoder's maps."""
    palette, frontier = model.palette, model.frontier
    figure = new_figure(height=2.8, width=8)
    figure.set_dpi(110)
    canvas = FigureCanvasAgg(figure)
    axes = figure.subplot_mosaic("PM;PC", width_ratios=[1, 1.9])
    draw_frontier(axes["P"], frontier.complexity, frontier.accuracy)
    [point] = axes["P"].plot([], [], "o", color=VERMILION, clip_on=False)
    frames = []
    for index in spaced_by_complexity(frontier, highest_beta, _FRAMES):
        point.set_data([frontier.complexity[index]], [frontier.accuracy[index]])
        for key, draw in (("M", draw_mode_map), ("C", draw_contours)):
            axes[key].clear()
            draw(axes[key], palette, frontier.encoder(frontier.beta[index]), frontier.domain.need)
        axes["M"].set_title(
            f"β = {frontier.beta[index]:.4f}; words in use: {frontier.words[index]}"
        )
        canvas.draw()
        figure.set_layout_engine("none")
        frames.append(Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB"))
    film = io.BytesIO()
    frames[0].save(
        film, "GIF", save_all=True, append_images=frames[1:], duration=_MILLISECONDS, loop=0
    )
    return film.getvalue()
