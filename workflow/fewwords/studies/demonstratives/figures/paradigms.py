"""The paradigms: on the plane, as glyphs, by β and γ, by consistency, and in the world."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fewwords.plotting import (
    BLUE,
    GRAY,
    GREEN,
    ORANGE,
    PURPLE,
    VERMILION,
    as_typed,
    draw_frontier,
    new_figure,
)
from fewwords.studies.demonstratives.figures.glyphs import READING, draw_glyph

_GLYPHS_ACROSS = 9
_MOST_ADDED = 18
_COMMON = list(zip("os^Dv", (BLUE, VERMILION, GREEN, ORANGE, PURPLE), strict=True))


def draw(
    frontier: pd.DataFrame,
    candidates: pd.DataFrame,
    paradigms: pd.DataFrame,
    optimal_grid: pd.DataFrame,
    languages: pd.DataFrame,
    added: pd.DataFrame,
) -> dict[str, Figure]:
    """The figures, by name."""
    return {
        "plane": _plane(frontier.query("solver == 'authors'"), candidates, paradigms, added),
        "paradigms": _glyphs(paradigms, added.head(_MOST_ADDED)),
        "optimal": _optimal(optimal_grid.query("variant == 'authors' and one_word")),
        "consistency": _consistency(candidates.query("words > 1"), paradigms),
        "locations": _locations(languages[languages["included"]], paradigms),
    }


def _languages(count: int) -> str:
    return f"{count} language{'s' * (count != 1)}"


def _mark_attested(axes: Axes, x: pd.Series, y: pd.Series, languages: pd.Series) -> None:
    axes.scatter(x, y, 8 + 3 * languages, BLUE, alpha=0.75, edgecolor="white", lw=0.4, zorder=3)
    axes.scatter([], [], 25, BLUE, label="Attested (area grows with languages)")


def _plane(
    curve: pd.DataFrame, candidates: pd.DataFrame, paradigms: pd.DataFrame, added: pd.DataFrame
) -> Figure:
    figure = new_figure(
        4.4,
        caption="All partitions of the nine meanings, and those that languages use. The five "
        "commonest are labelled with their number of languages.",
    )
    axes = figure.subplots()
    draw_frontier(axes, curve["complexity"], curve["accuracy"])
    plane = ["complexity", "accuracy"]
    axes.plot(
        *candidates[plane].to_numpy().T, ".", ms=1, c="0.75", label="Partitions", rasterized=True
    )
    axes.plot(
        *candidates[candidates["pareto"]][plane].to_numpy().T,
        "k+",
        ms=3,
        mew=0.5,
        label="Pareto set",
    )
    _mark_attested(axes, paradigms["complexity"], paradigms["accuracy"], paradigms["languages"])
    optimal = candidates[candidates["optimal"]]
    style: dict[str, Any] = {"mfc": "none", "ms": 11, "c": VERMILION, "zorder": 4}
    axes.plot(*optimal[plane].to_numpy().T, "s", label="Optimal with consistency", **style)
    if len(added):
        axes.plot(
            *added[plane].to_numpy().T,
            "*",
            c=ORANGE,
            mec="k",
            mew=0.4,
            ms=9,
            zorder=5,
            label="Added",
        )

    def label(row: pd.Series, text: str, offset: tuple[int, int]) -> None:
        axes.annotate(
            text,
            (row["complexity"], row["accuracy"]),
            offset,
            textcoords="offset points",
            ha="right" if offset[0] < 0 else "left",
            fontsize=7,
            arrowprops={"arrowstyle": "-", "lw": 0.5},
            bbox={"fc": "white", "ec": "none", "pad": 1},
        )

    for _, row in paradigms.head(len(_COMMON)).iterrows():
        label(row, f"{row['paradigm']} ({row['languages']})", (-24, 16))
    for _, alike in added.head(_MOST_ADDED).groupby("paradigm"):
        label(alike.iloc[0], as_typed(", ".join(alike["language"])), (4, -36))
    axes.set_xlim(0, 1.04 * candidates["complexity"].max())
    axes.legend(loc="lower right")
    return figure


def _glyphs(paradigms: pd.DataFrame, added: pd.DataFrame) -> Figure:
    headed = [
        *zip(map(_languages, paradigms["languages"]), paradigms.to_dict("records"), strict=True),
        *zip((as_typed(n, 13) for n in added["language"]), added.to_dict("records"), strict=True),
    ]
    rows = -(-len(headed) // _GLYPHS_ACROSS)
    figure = new_figure(
        1.08 * rows,
        caption=f"The attested paradigms, commonest first, then any that you added. {READING} "
        "A star marks the optimal set.",
    )
    grid = figure.add_gridspec(rows, _GLYPHS_ACROSS)
    for place, (heading, row) in enumerate(headed):
        title = f"{heading}\ngNID {abs(row['gnid']):.2f}\nS = {row['consistency']}"
        draw_glyph(figure.add_subplot(grid[place]), row["paradigm"], title + " ★" * row["optimal"])
    return figure


def _optimal(grid: pd.DataFrame) -> Figure:
    figure = new_figure(
        4.6,
        caption="The partition with the least I(M;W) − β I(W;U) + γ S, the one-word system "
        "included. Hatched winners have an exception, which goes as γ rises from zero (the "
        f"bottom strip). {READING}",
    )
    systems = grid.drop_duplicates("paradigm").sort_values("complexity", ignore_index=True)
    numbered = grid.assign(number=pd.Index(systems["paradigm"]).get_indexer(grid["paradigm"]))
    numbers = numbered.pivot(index="gamma", columns="beta", values="number")
    # γ = 0 has no place on a logarithmic axis, so it gets a strip at the bottom.
    zero = numbers.index[1] / 2
    gammas, betas = np.append(zero, numbers.index[1:]), numbers.columns.to_numpy(float)
    rows = figure.add_gridspec(2, height_ratios=[3, 1.1])
    upper, lower = figure.add_subfigure(rows[0]), figure.add_subfigure(rows[1])
    axes = upper.subplots()
    colors = colormaps["Set3"](numbers.to_numpy() % 12)
    axes.pcolormesh(betas, gammas, colors, shading="nearest", rasterized=True)
    glyphs = lower.subplots(1, len(systems), squeeze=False)[0]
    for number, (row, glyph) in enumerate(zip(systems.to_dict("records"), glyphs, strict=True)):
        wins = numbers.to_numpy() == number
        axes.contour(betas, gammas, wins, [0.5], colors="0.3", linewidths=0.5)
        if row["consistency"] > systems["consistency"].min():
            axes.contourf(betas, gammas, wins, [0.5, 1.5], colors="none", hatches=["//"])
        heights = np.flatnonzero(wins.any(axis=1))
        height = heights[len(heights) // 3]
        # A sliver's number stands beside it.
        sliver = wins[height].sum() < 3
        axes.annotate(
            str(number + 1),
            (float(np.median(betas[wins[height]])), gammas[height]),
            (22 * sliver, 10 * sliver),
            textcoords="offset points",
            arrowprops={"arrowstyle": "-", "lw": 0.6} if sliver else None,
            ha="center",
            va="center",
            bbox={"boxstyle": "circle,pad=0.15", "fc": "white", "lw": 0.4},
        )
        title = f"{number + 1}: S = {row['consistency']}\n{_languages(row['languages'])}"
        draw_glyph(glyph, row["paradigm"], title)
    published = grid.loc[grid["published_range"], "gamma"].min()
    axes.axhline(published, color="black", linestyle="--", linewidth=0.7)
    axes.text(betas[-2], 1.2 * published, "The authors' range of γ", ha="right", va="bottom")
    axes.set(xscale="log", yscale="log", xlabel="β", ylabel="γ (bits per pattern)")
    axes.set(xlim=betas[[0, -1]], ylim=gammas[[0, -1]])
    axes.minorticks_off()
    axes.set_xticks(ticks := [1.5, 2, 3, 5, 10], map(str, ticks))
    axes.set_yticks([zero, *np.logspace(-5, 1, 7)], ["0", *(f"{10**n:.5g}" for n in range(-5, 2))])
    return figure


def _consistency(candidates: pd.DataFrame, paradigms: pd.DataFrame) -> Figure:
    figure = new_figure(
        3.2,
        caption="Consistency against gNID. Gray shapes show how the partitions of each "
        "consistency are distributed.",
    )
    axes = figure.subplots()
    groups = dict(list(candidates.groupby("consistency")["gnid"]))
    scores = np.array(list(groups))
    axes.violinplot(list(groups.values()), scores, orientation="horizontal", showextrema=False)
    for body in axes.collections:
        body.set(color=GRAY, alpha=0.4)
    axes.collections[0].set_label("Partitions")
    _mark_attested(axes, paradigms["gnid"], paradigms["consistency"], paradigms["languages"])
    axes.set_yticks(scores, [f"{s!s} ({len(group):,})" for s, group in groups.items()])
    axes.set(xlabel="gNID from the fitted optimum", ylabel="Consistency S (partitions)")
    figure.legend(loc="outside upper center", ncols=2)
    return figure


def _locations(languages: pd.DataFrame, paradigms: pd.DataFrame) -> Figure:
    figure = new_figure(3.2, caption="Where the languages are spoken, and which paradigm each has.")
    axes = figure.subplots()
    common, where = paradigms["paradigm"].head(len(_COMMON)), ["longitude", "latitude"]
    for paradigm, (marker, color) in zip(common, _COMMON, strict=False):
        these = languages[languages["paradigm"] == paradigm]
        label = f"{paradigm} ({len(these)})"
        axes.plot(
            *these[where].to_numpy().T, marker, c=color, ms=4, mec="white", mew=0.3, label=label
        )
    rest = languages[~languages["paradigm"].isin(common)]
    axes.plot(*rest[where].to_numpy().T, "x", c="0.35", ms=3, mew=0.7, label=f"Other ({len(rest)})")
    for region, these in languages.groupby("region"):
        x, y = these["longitude"].median(), these["latitude"].quantile(0.03) - 9
        name = str(region).capitalize()
        axes.text(x, y, name, ha="center", va="center", color="0.5", fontsize=9, zorder=0)
    axes.set(xlabel="Longitude (°E)", ylabel="Latitude (°N)", xlim=(-182, 182), ylim=(-50, 75))
    axes.grid(color="0.92", linewidth=0.5)
    figure.legend(loc="outside upper center", ncols=3)
    return figure
