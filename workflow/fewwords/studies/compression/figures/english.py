"""Figures of the entropy of English, and of distillation."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fewwords.plotting import BLUE, GRAY, VERMILION, new_figure

_SHOWN_SYMBOLS = 60
_CODES = {"ascii": "ASCII", "huffman": "Letter code", "deflate": "DEFLATE"}


def draw(
    ngrams: pd.DataFrame,
    guesses: pd.DataFrame,
    reduced: pd.DataFrame,
    letter_codes: pd.DataFrame,
    distillation: pd.DataFrame,
) -> dict[str, Figure]:
    """The entropy of English, and distillation."""
    figure = new_figure(
        3.9,
        caption="The entropy of 27-symbol English. (a) Context lowers the cost of a held-out "
        "passage; the band lies between Shannon's bounds from the model's guesses. (b) How many "
        "guesses a symbol takes. (c) The start of the passage above its reduced text, from which "
        "a twin of the model restores it.",
    )
    panels = figure.subplot_mosaic("ab;cc", height_ratios=[5, 1])
    _entropies(panels["a"], ngrams, letter_codes.set_index("code"))
    for n, marker in [(1, "o"), (3, "s"), (5, "^")]:
        rows = guesses[(guesses["n"] == n) & (guesses["share"] > 0)]
        panels["b"].plot(rows["rank"], rows["share"], marker=marker, ms=3, lw=1, label=f"n = {n}")
    panels["b"].set(xlabel="Guess", ylabel="Share of symbols", yscale="log")
    panels["b"].set_title("(b) The guessing game", loc="left")
    panels["b"].legend()

    shown = reduced.head(_SHOWN_SYMBOLS)
    for x, symbol, rank in zip(shown["position"], shown["symbol"], shown["rank"], strict=True):
        panels["c"].text(x, 0.6, symbol.replace(" ", "·"), ha="center", family="monospace")
        panels["c"].text(x, 0.2, rank, ha="center", size=5.5, color="0.45" if rank == 1 else "k")
    panels["c"].set(xlim=(-1, _SHOWN_SYMBOLS))
    panels["c"].set_axis_off()
    panels["c"].set_title("(c) The guesses that each symbol took, with n = 5", loc="left")
    return {"english": figure, "distillation": _distillation(distillation)}


def _entropies(axes: Axes, ngrams: pd.DataFrame, codes: pd.DataFrame) -> None:
    n = ngrams["n"]
    axes.fill_between(n, ngrams["lower"], ngrams["upper"], color="0.9", label="Guessing bounds")
    axes.plot(n, ngrams["cross_entropy"], "o-", color=BLUE, ms=3, label="Held-out cross-entropy")
    axes.plot(n, ngrams["entropy"], "s--", color=VERMILION, ms=3, lw=1, label="n-gram entropy")
    rates = codes["bits"] / codes["symbols"]
    for code, name in _CODES.items():
        axes.axhline(rates[code], color=GRAY, linestyle=":", linewidth=0.8)
        axes.text(n.max(), rates[code] + 0.08, f"{name}, {rates[code]:.2f}", ha="right", size=7)
    axes.set(xlabel="n", ylabel="Bits per symbol", xticks=n, ylim=(0, 8.6))
    axes.set_title("(a) Bits fall with context", loc="left")
    axes.legend(loc="upper left", bbox_to_anchor=(0, 0.9))


def _distillation(students: pd.DataFrame) -> Figure:
    figure = new_figure(
        2.7,
        3.5,
        caption="Distillation. Two 3-gram students read the same text: one counts the symbols "
        "that occur, and the other counts a 5-gram teacher's whole distribution at each place.",
    )
    axes, symbols = figure.subplots(), students["symbols"]
    axes.plot(symbols, students["observed"], "o-", ms=3, label="Student of the observed symbols")
    axes.plot(symbols, students["distilled"], "s--", ms=3, label="Student of the teacher")
    axes.axhline(students["teacher"].iloc[0], color="black", linestyle=":", label="Teacher")
    axes.set(xscale="log", xlabel="Symbols of training text", ylabel="Test loss (bits per symbol)")
    axes.legend()
    return figure
