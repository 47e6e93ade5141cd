"""The measures, and the lockers' listeners and frontier."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fewwords.plotting import ACCURACY_LABEL, BLUE, SKY, VERMILION, draw_frontier, new_figure

_SUPPORTED_BETA = 3
_SHOWN_BETAS = (1.3, 1.8, 3, 10, 50)


def draw(
    entropy: pd.DataFrame,
    noisy_word: pd.DataFrame,
    dependence: pd.DataFrame,
    lockers: pd.DataFrame,
    lockers_mixtures: pd.DataFrame,
    lockers_decoders: pd.DataFrame,
    lockers_frontier: pd.DataFrame,
    lockers_encoders: pd.DataFrame,
) -> dict[str, Figure]:
    """The figures, by name."""
    return {
        "entropy": _entropy(entropy),
        "noisy_word": _noisy_word(noisy_word),
        "dependence": _dependence(dependence),
        "mixtures": _mixtures(dependence, lockers_mixtures),
        "loss": _loss(lockers, lockers_frontier, lockers_decoders),
        "lockers": _frontier(lockers, lockers_frontier, lockers_encoders),
    }


def _numbers(axes: Axes, table: pd.DataFrame, top: float, digits: int) -> None:
    """A small matrix, shaded from zero to ``top``, with its values written in."""
    values = table.to_numpy()
    axes.imshow(values, cmap="Blues", vmin=0, vmax=top, aspect="auto")
    for (row, column), value in np.ndenumerate(values):
        color = "white" if value > 0.6 * top else "black"
        text = f"{value:.{digits}f}".replace("-", "−")
        axes.text(column, row, text, ha="center", va="center", color=color, fontsize=6.5)
    axes.set_xticks(range(table.shape[1]), map(str, table.columns))
    axes.set_yticks(range(len(table)), map(str, table.index))
    axes.set(xlabel=str(table.columns.name).title(), ylabel=str(table.index.name).title())


def _entropy(areas: pd.DataFrame) -> Figure:
    figure = new_figure(
        2.2,
        caption="Entropy as area. Each reading is a rectangle as wide as its probability and as "
        "tall as its surprise. A common reading is wide and short, and the total shrinks.",
    )
    for axes, common in zip(figure.subplots(1, 3, sharey=True), (0.25, 0.55, 0.85), strict=True):
        shown = areas[areas["common"] == common]
        widths = shown["probability"]
        bars = axes.bar(widths.cumsum() - widths / 2, shown["surprise"], widths, fc=SKY, ec="white")
        axes.bar_label(bars, shown["reading"], padding=1)
        axes.set(title=f"H(M) = {shown['entropy'].iloc[0]:.2f} bits", xlim=(0, 1), ylim=(0, 5))
        axes.set(xlabel="Probability", ylabel="Surprise (bits)")
        axes.label_outer()
    return figure


def _noisy_word(noisy: pd.DataFrame) -> Figure:
    figure = new_figure(
        2.5,
        caption="The speaker says the other word with probability η. Mutual information is what "
        "conditional entropy leaves of entropy, seen from the readings or from the words.",
    )
    views = (
        ("M", "W", "reading_entropy", "reading_given_word"),
        ("W", "M", "word_entropy", "word_given_reading"),
    )
    for axes, (of, given, whole, left) in zip(
        figure.subplots(1, 2, sharey=True), views, strict=True
    ):
        axes.fill_between(noisy["noise"], noisy[left], color="0.88")
        axes.fill_between(noisy["noise"], noisy[left], noisy[whole], color=SKY)
        axes.plot(noisy["noise"], noisy[whole], color="black")
        top = noisy[whole].iloc[0]
        axes.text(0.25, top + 0.04, f"H({of})", ha="center")
        axes.text(0.02, top - 0.25, "I(M;W)")
        axes.text(0.35, top / 2 - 0.1, f"H({of}|{given})", ha="center")
        axes.set(xlabel="Noise, η", ylabel="Bits", xlim=(0, 0.5), ylim=(0, 2.25))
        axes.label_outer()
    return figure


def _dependence(cells: pd.DataFrame) -> Figure:
    figure = new_figure(
        2.4,
        caption="Mutual information as a KL divergence: how far the joint table of readings and "
        "lockers is from the one that independence would give, cell by cell.",
    )
    titles = {
        "joint": "Joint, p(m,u)",
        "independent": "Independent, p(m)p(u)",
        "contribution": f"Terms (sum: {cells['contribution'].sum():.4f} bits)",
    }
    for axes, (name, title) in zip(figure.subplots(1, 3), titles.items(), strict=True):
        table = cells.pivot(index="reading", columns="locker", values=name)
        _numbers(axes, table, cells["contribution"].max(), digits=4)
        axes.set_title(title)
    return figure


def _mixtures(beliefs: pd.DataFrame, mixtures: pd.DataFrame) -> Figure:
    figure = new_figure(
        3.2,
        caption="The speaker's four beliefs, and the mixtures that a listener forms from a word "
        "for two of them. Adjacent pairs keep a shape; alternating pairs are much flatter.",
    )
    speakers, listeners = figure.subplots(2, 4, sharex=True, sharey=True)
    for axes, (reading, belief) in zip(speakers, beliefs.groupby("reading"), strict=True):
        axes.bar(belief["locker"], belief["belief"], color=BLUE)
        axes.set_title(f"Reading {reading}")
    pairs = mixtures[mixtures["encoder"].isin(["adjacent", "alternating"])]
    for axes, (_, heard) in zip(listeners, pairs.groupby(["encoder", "word"]), strict=True):
        axes.bar(heard["locker"], heard["probability"], color=VERMILION)
        encoder, word = heard[["encoder", "word"]].iloc[0]
        axes.set(title=f"{encoder.title()}, word {word}", xlabel="Locker", xticks=heard["locker"])
    speakers[0].set_ylabel("Speaker, p(u|m)")
    listeners[0].set_ylabel("Listener, p(u|w)")
    return figure


def _loss(hard: pd.DataFrame, curve: pd.DataFrame, decoders: pd.DataFrame) -> Figure:
    figure = new_figure(
        2.6,
        caption="Left: every encoder's expected KL and accuracy add up to I(M;U). Right: with "
        "adjacent pairs, no listener loses less than the Bayesian one, who mixes evenly.",
    )
    left, right = figure.subplots(1, 2)
    left.plot(curve["accuracy"], curve["expected_kl"], color="black", label="Optimal encoders")
    _mark_hard(left, hard, "accuracy", "expected_kl", (5, 3))
    left.set(xlabel=ACCURACY_LABEL, ylabel="Expected KL (bits)", xlim=(-0.02, 0.8), ymargin=0.1)
    left.legend()
    right.plot(decoders["weight"], decoders["expected_kl"])
    right.plot(
        "weight", "expected_kl", "o", data=decoders.nsmallest(1, "mismatch"), label="Bayesian"
    )
    right.set(xlabel="The outer reading's share of the mixture", ylabel="Expected KL (bits)")
    right.set_ylim(bottom=0)
    right.legend()
    return figure


def _mark_hard(axes: Axes, hard: pd.DataFrame, x: str, y: str, offset: tuple[int, int]) -> None:
    axes.plot(hard[x], hard[y], "s", color="0.4", ms=4, clip_on=False, label="Hard encoders")
    for name, *point in hard[["encoder", x, y]].to_numpy():
        axes.annotate(name.replace("_", " "), tuple(point), offset, textcoords="offset points")


def _frontier(hard: pd.DataFrame, curve: pd.DataFrame, encoders: pd.DataFrame) -> Figure:
    split = curve.loc[curve["words"] > 1, "beta"].min()
    figure = new_figure(
        4.8,
        caption="The lockers' frontier, and the line of slope 1/β that supports it at one optimum. "
        f"Below, optimal encoders q(w|m): one word until β = {split:.2f}, then soft pairs that "
        "harden and split.",
    )

    def nearest(beta: float) -> pd.Series:
        return curve.iloc[int((curve["beta"] - beta).abs().argmin())]

    rows = figure.add_gridspec(2, height_ratios=[2, 1])
    upper, lower = figure.add_subfigure(rows[0]), figure.add_subfigure(rows[1])
    axes = upper.subplots()
    draw_frontier(axes, curve["complexity"], curve["accuracy"])
    best = nearest(_SUPPORTED_BETA)
    label = f"Supporting line at β = {best['beta']:.1f}"
    axes.axline((0, best["intercept"]), slope=1 / best["beta"], ls="--", c=VERMILION, label=label)
    axes.plot(best["complexity"], best["accuracy"], "o", color=VERMILION)
    _mark_hard(axes, hard.query("complexity > 0"), "complexity", "accuracy", (4, -10))
    _mark_hard(axes, hard.query("complexity == 0"), "complexity", "accuracy", (18, 3))
    axes.lines[-1].set_label("")
    axes.set_xlim(0, 2.3)
    axes.legend(loc="lower right")
    shown = pd.DataFrame(map(nearest, _SHOWN_BETAS))
    panels = lower.subplots(1, len(shown), width_ratios=shown["words"].tolist())
    for axes, beta in zip(panels, shown["beta"], strict=True):
        entries = encoders[encoders["beta"] == beta]
        _numbers(axes, entries.pivot(index="reading", columns="word", values="probability"), 1, 2)
        axes.set_title(f"β = {beta:.1f}")
        axes.label_outer()
    return figure
