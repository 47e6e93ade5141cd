"""Figures of the codes, and of cross-entropy as a loss."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fewwords.plotting import BLUE, GRAY, GREEN, SKY, VERMILION, new_figure


def draw(
    code: pd.DataFrame,
    messages: pd.DataFrame,
    blocks: pd.DataFrame,
    cross_entropy: pd.DataFrame,
    losses: pd.DataFrame,
) -> dict[str, Figure]:
    """Both figures that need no download."""
    return {"codes": _codes(code, messages, blocks), "cross_entropy": _loss(cross_entropy, losses)}


def _codes(code: pd.DataFrame, messages: pd.DataFrame, blocks: pd.DataFrame) -> Figure:
    figure = new_figure(
        2.7,
        caption="The rover's prefix code. Each bar is as wide as a command is likely and as tall "
        "as its codeword is long, so the area is the mean length (dotted). (a) The widths equal "
        "the codewords' shares of code space, and the output looks like noise. (b) After the "
        "change of plan, neither holds. (c) Codes for longer blocks approach the entropy.",
    )
    panels = figure.subplots(1, 3)
    plans = [("a", "original", "probability"), ("b", "changed", "changed_probability")]
    for axes, (letter, plan, column) in zip(panels, plans, strict=False):
        message, widths = messages[messages["plan"] == plan].iloc[0], code[column]
        bars = axes.bar(widths.cumsum() - widths / 2, code["length"], widths, color=SKY, ec="white")
        labels = code["command"] + "  " + code["codeword"]
        axes.bar_label(bars, list(labels), label_type="center", rotation=90)
        axes.axhline(message["expected"], color="black", linestyle=":", linewidth=0.8, xmax=0.25)
        axes.text(0.01, message["expected"] + 0.05, f"{message['expected']:g}")
        axes.set_title(f"({letter}) {plan.title()} plan: {message['ones']:.0%} ones", loc="left")
        axes.set(xlabel="Cumulative probability", ylabel="Codeword length (bits)", xlim=(0, 1))
        axes.set_yticks(range(4))
    for (source, rows), marker in zip(blocks.groupby("source"), cycle("os")):
        excess = rows["expected"] - rows["entropy"]
        panels[2].plot(rows["block"], excess, marker=marker, ms=3, lw=1, label=f"P = ({source})")
    panels[2].set(xlabel="Symbols per block", ylabel="Bits per symbol over the entropy", ylim=0)
    panels[2].set_title("(c) Block codes", loc="left")
    panels[2].legend()
    return figure


def _loss(cross_entropy: pd.DataFrame, losses: pd.DataFrame) -> Figure:
    figure = new_figure(
        2.7,
        caption="(a) With two outcomes, cross-entropy is least where the code's Q equals the true "
        "P, and the minima trace the entropy. (b) KL divergence depends on the order of its "
        "arguments. (c) With three outcomes, of five losses only the logarithm makes the true "
        "probabilities (dotted) the best forecast.",
    )
    curves, divergence, minima = figure.subplots(1, 3)
    for p, color, style in [(0.5, BLUE, "-"), (0.9, VERMILION, "--")]:
        rows = cross_entropy[np.isclose(cross_entropy["p"], p)]
        curves.plot(rows["q"], rows["cross_entropy"], style, color=color, label=f"p = {p}")
        least = rows.nsmallest(1, "cross_entropy")
        curves.plot(least["q"], least["cross_entropy"], "o", color=color, ms=4, zorder=3)
    floor = cross_entropy.loc[cross_entropy.groupby("p")["cross_entropy"].idxmin()]
    curves.plot(floor["q"], floor["cross_entropy"], ":", color=GREEN, label="Minima: H(P)")
    curves.set(xlabel="q", ylabel="H(P, Q) (bits)", xlim=(0, 1), ylim=(0, 3))
    curves.set_title("(a) Cross-entropy", loc="left")
    curves.legend(loc="upper right", bbox_to_anchor=(0.95, 1))

    orders = [("p", "q", "-", "KL[even ‖ Q]"), ("q", "p", "--", "KL[Q ‖ even]")]
    for even, varied, style, label in orders:
        rows = cross_entropy[np.isclose(cross_entropy[even], 0.5)]
        divergence.plot(rows[varied], rows["kl"], style, label=label)
    divergence.set(xlabel="q", ylabel="Divergence (bits)", xlim=(0, 1), ylim=0)
    divergence.set_title("(b) Asymmetry", loc="left")
    divergence.legend(loc="upper center")
    _minima(minima, losses[losses["outcomes"] == 3])
    return figure


def _minima(axes: Axes, losses: pd.DataFrame) -> None:
    for (outcome, rows), marker in zip(losses.groupby("outcome"), cycle("os^")):
        axes.axvline(rows["true"].iloc[0], color=GRAY, linestyle=":", linewidth=0.8)
        axes.plot(rows["best"], rows["loss"], marker, ms=4, label=f"Outcome {outcome}")
    axes.invert_yaxis()
    axes.set(xlabel="Probability in the best forecast", ylabel="Loss")
    axes.set_title("(c) Why the logarithm", loc="left")
    axes.legend(
        loc="center right",
        bbox_to_anchor=(1.04, 0.62),
        handletextpad=0,
        frameon=True,
        fontsize=6,
        labelspacing=0.1,
    )
