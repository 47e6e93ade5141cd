"""A naming system over meanings that lie on no grid: a row of bars for each word."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from fewwords.color.spaces import srgb
from fewwords.plotting import BLUE, as_typed

MOST_WORDS = 16
_MOST_LABELS = 45
# In CIELAB chroma. Duller colors have no hue to speak of, and are sorted by lightness.
_NEUTRAL = 10
_BAR = 0.86


def swatches_size(encoder: pd.DataFrame) -> tuple[float, float]:
    """The inches that suit this encoder, meaning × word."""
    width = np.clip(1.5 + 0.25 * len(encoder), 3.5, 7)
    return float(width), 1.3 + 0.26 * min(encoder.shape[1], MOST_WORDS + 1)


def _by_hue(colors: pd.DataFrame) -> np.ndarray:
    lightness, a, b = colors.to_numpy().T
    hue = np.where(np.hypot(a, b) < _NEUTRAL, -1, np.arctan2(b, a) % (2 * np.pi))
    return np.lexsort([-lightness, hue])


def _commonest(encoder: pd.DataFrame) -> pd.DataFrame:
    """The words in the order in which they peak, with the rarest of many added up in one row."""
    shares = encoder.to_numpy()
    used = np.flatnonzero(shares.any(axis=0))
    by_use = used[np.argsort(-shares[:, used].sum(axis=0), kind="stable")]
    kept, rare = by_use[:MOST_WORDS], by_use[MOST_WORDS:]
    middle = np.arange(len(shares)) @ shares[:, kept] / shares[:, kept].sum(axis=0)
    shown = encoder.iloc[:, kept[np.argsort(middle, kind="stable")]]
    return (
        shown.assign(**{f"{len(rare)} more": shares[:, rare].sum(axis=1)}) if len(rare) else shown
    )


def draw_swatches(axes: Axes, encoder: pd.DataFrame, colors: pd.DataFrame | None) -> None:
    """Each bar is as high as q(w|m). With ``colors``, in CIELAB, it has its stimulus's color."""
    order = np.arange(len(encoder)) if colors is None else _by_hue(colors)
    shown = _commonest(encoder.iloc[order])
    heights, words = shown.to_numpy().T, [as_typed(str(word), 18) for word in shown]
    if colors is not None:
        heights, words = np.vstack([np.ones(len(shown)), heights]), ["(stimuli)", *words]
    row, column = np.nonzero(heights > 0.005)
    left, floor = column - 0.5, row + _BAR / 2
    top = floor - _BAR * heights[row, column]
    corners = np.array([[left, floor], [left + 1, floor], [left + 1, top], [left, top]])
    fills = BLUE if colors is None else srgb(colors.to_numpy()[order])[column]
    outline: dict[str, Any] = {
        "edgecolors": "white" if colors is None else "0.35",
        "lw": min(12 / len(shown), 0.4),
    }
    axes.add_collection(PolyCollection(list(corners.transpose(2, 0, 1)), fc=fills, **outline))
    axes.hlines(np.arange(len(words)) + _BAR / 2, -0.5, len(shown) - 0.5, color="0.8", lw=0.4)
    axes.set(xlim=(-0.5, len(shown) - 0.5), ylim=(len(words) - 0.5, -0.5))
    axes.set_yticks(range(len(words)), words)
    labelled = colors is None and len(shown) <= _MOST_LABELS
    names = [as_typed(str(label), 14) for label in shown.index] if labelled else []
    axes.set_xticks(range(len(names)), names, rotation=90)
    axes.tick_params(length=0, labelsize=7)
    axes.spines[:].set_visible(False)
