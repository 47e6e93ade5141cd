"""Figures of compressed sizes, and of the language model."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fewwords.plotting import BLUE, GRAY, as_typed, new_figure


def _bars(axes: Axes, sizes: pd.DataFrame) -> None:
    rates = 8 * sizes["compressed"] / sizes["bytes"]
    colors = [BLUE if ours else GRAY for ours in sizes["information"].notna()]
    axes.bar_label(axes.barh(sizes["compressor"], rates, color=colors), fmt="%.3f", padding=6)
    ideal = sizes["information"] / sizes["bytes"]
    axes.plot(ideal, sizes["compressor"], "k|", ms=16, label="Cross-entropy")
    axes.set(xlabel="Bits per byte", xlim=(0, 1.3 * rates.max()), ylim=(len(sizes) - 0.5, -0.5))


def draw(sizes: pd.DataFrame) -> Figure:
    """A panel for each novel."""
    novels = sizes.groupby("text", sort=False)
    rows = -(-len(novels) // 3)
    figure = new_figure(
        1.8 * rows,
        caption="Whole compressed files of novels. The tick on the built-in predictor's bar is "
        "its cross-entropy on the text: prediction is compression.",
    )
    for place, (novel, own) in enumerate(novels, 1):
        axes = figure.add_subplot(rows, 3, place)
        _bars(axes, own)
        axes.set_xlim(0, 1.3 * (8 * sizes["compressed"] / sizes["bytes"]).max())
        axes.set_title(as_typed(str(novel).replace("_", " ")), loc="left")
    return figure


def draw_language_model(
    sentence: pd.DataFrame, summary: pd.DataFrame, sizes: pd.DataFrame
) -> Figure:
    """The sentence's tokens, and the passage's sizes."""
    name = summary["model"].iloc[0].partition(" ")[2]
    figure = new_figure(
        2.8,
        caption=f"{name} as the predictor. (a) The information of each token, which adds up to "
        "the sentence's. (b) Whole compressed files of a passage; ticks mark cross-entropy, and "
        "the rest of a bar is the container.",
    )
    tokens, passage = figure.subplots(1, 2, width_ratios=[2, 1])
    tokens.bar(sentence["position"], sentence["information"], color=BLUE)
    labels = [as_typed(token.strip()) for token in sentence["token"]]
    tokens.set_xticks(sentence["position"], labels, rotation=60, ha="right", rotation_mode="anchor")
    tokens.set_ylabel("Information (bits)")
    tokens.set_title(f"(a) A sentence of {sentence['information'].sum():.0f} bits", loc="left")
    _bars(passage, sizes)
    passage.set_title(f"(b) {summary['characters'].iloc[0]:,} characters", loc="left")
    return figure
