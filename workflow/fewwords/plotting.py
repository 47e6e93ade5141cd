"""The look that all of our figures share."""

import logging
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import font_manager, rcsetup, style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from fewwords.files import replacing
from fewwords.overwriting import FIGURE_CREATOR
from fewwords.panels import empty_panels

PAGE_WIDTH = 7.0  # inches: two journal columns
# Okabe and Ito's colors, which readers with color blindness can tell apart.
BLUE, VERMILION, GREEN, ORANGE = "#0072B2", "#D55E00", "#009E73", "#E69F00"
PURPLE, SKY, GRAY = "#CC79A7", "#56B4E9", "#9a9a9a"
COMPLEXITY_LABEL = "Complexity, I(M;W) (bits)"
ACCURACY_LABEL = "Accuracy, I(W;U) (bits)"


def _fonts_for_other_scripts() -> list[str]:
    """Installed fonts to fall back on for the letters that Matplotlib's own font lacks."""
    broad = ("Noto Sans", "Arial Unicode", "Droid Sans Fallback", "WenQuanYi", "Microsoft YaHei")
    regular = (font for font in font_manager.fontManager.ttflist if font.weight == 400)
    return sorted({font.name for font in regular if font.name.startswith(broad)})


@cache
def _use_our_style() -> None:
    """Only ``new_figure`` calls this, so that ``fewwords.plot`` leaves a user's style alone."""
    style.use(
        {
            "font.size": 8,
            "font.family": ["DejaVu Sans", *_fonts_for_other_scripts()],
            "axes.titlesize": 9,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.linewidth": 0.6,
            "axes.prop_cycle": rcsetup.cycler(color=[BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY]),
            "axes.formatter.use_mathtext": False,
            "xtick.major.width": 0.6,
            "ytick.major.width": 0.6,
            "legend.frameon": False,
            "legend.fontsize": 7,
            "pdf.fonttype": 42,
            "svg.hashsalt": "fewwords",
        }
    )


def new_figure(height: float, width: float = PAGE_WIDTH, caption: str = "") -> Figure:
    """An empty figure, in inches, that lays itself out. Its caption is saved in the file."""
    _use_our_style()
    figure = Figure(figsize=(width, height), layout="constrained")
    figure.set_label(caption)
    return figure


def as_typed(text: str, width: int = 40) -> str:
    """Users' text, cut to ``width`` and escaped so that Matplotlib sees no mathematics in it."""
    text = text if len(text) <= width else f"{text[: width - 1]}…"
    return text.replace("$", r"\$")


def draw_frontier(axes: Axes, complexity: ArrayLike, accuracy: ArrayLike) -> None:
    """The frontier on a labelled information plane, with the unachievable region hatched."""
    x, y = np.append(0, complexity), np.append(0, accuracy)
    axes.fill_between(
        x, y, 2 * y.max(), facecolor="none", edgecolor="0.82", hatch="////", linewidth=0
    ).set_label("Unachievable")
    axes.plot(x, y, color="black", linewidth=1.2, label="IB frontier")
    axes.set(xlabel=COMPLEXITY_LABEL, ylabel=ACCURACY_LABEL)
    axes.set(xlim=(0, max(x.max(), 1e-3)), ylim=(0, 1.08 * max(y.max(), 1e-3)))


def save(figure: Figure, path: Path, dpi: int = 200, warning: str = "") -> None:
    """Write the figure in the format its suffix names, with ``warning`` above it."""
    if empty := empty_panels(figure):
        logging.getLogger(__name__).warning(
            "%s has nothing to show in these panels: %s", path, ", ".join(empty)
        )
    if warning and not figure.findobj(lambda artist: artist.get_gid() == "warning"):
        figure.text(0.5, 1, warning, ha="center", va="bottom", color=VERMILION, gid="warning")
    # Without dates, the same figure is the same file.
    metadata: dict[str, dict[str, Any]] = {
        ".png": {"Software": FIGURE_CREATOR, "Description": figure.get_label()},
        ".pdf": {"Creator": FIGURE_CREATOR, "CreationDate": None},
        ".svg": {"Creator": FIGURE_CREATOR, "Date": None},
    }
    with replacing(path) as draft:
        box = "tight" if warning else None
        figure.savefig(draft, dpi=dpi, metadata=metadata[path.suffix.lower()], bbox_inches=box)
