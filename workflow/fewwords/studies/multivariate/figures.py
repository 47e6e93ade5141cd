"""The study's figures. Those of clusters, hierarchies and compressed tables serve users' too."""

import re

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from matplotlib.ticker import (
    LogLocator,
    MaxNLocator,
    NullFormatter,
    PercentFormatter,
    StrMethodFormatter,
)

from fewwords.plotting import BLUE, GRAY, VERMILION, as_typed, new_figure
from fewwords.studies.multivariate.tables import SEPARATOR

_MOST_PANELS = 6
_MOST_CLUSTERS = 40
_MOST_TICKS = 80
_TOP_VALUES = 9


def _members(memberships: pd.DataFrame, analysis: str) -> list[pd.DataFrame]:
    """For each cluster variable, its values with their likeliest cluster, commonest first."""
    chosen = memberships[(memberships["analysis"] == analysis) & memberships["assigned"]]
    ranked = [own for _, own in chosen.groupby("variable", sort=False)][:_MOST_PANELS]
    return [own.sort_values("need", ascending=False, kind="stable") for own in ranked]


def _heading(members: pd.DataFrame) -> str:
    return as_typed(f"{members['variable'].iloc[0]}: clusters of {members['of'].iloc[0]}", 70)


def _listed(values: pd.Series, width: int) -> str:
    """The first values that fit in ``width`` characters, and how many more there are."""
    fitting = values.head(_TOP_VALUES).str.len().add(2).cumsum() <= width
    shown = values.head(max(int(fitting.sum()), 1))
    rest = f" (+{len(values) - len(shown)})" if len(values) > len(shown) else ""
    return ", ".join(shown) + rest


def _panels(rows: list[int], row_height: float, caption: str) -> tuple[Figure, list[Axes]]:
    heights = [row_height * count + 0.3 for count in rows]
    figure = new_figure(sum(heights) + 0.35 * len(rows) + 0.2, caption=caption)
    return figure, list(figure.subplots(len(rows), squeeze=False, height_ratios=heights)[:, 0])


def draw_members(memberships: pd.DataFrame, analysis: str, title: str) -> Figure:
    """Each cluster's share of the table, beside its commonest values."""
    variables = _members(memberships, analysis)
    shares = [own.groupby("cluster")["need"].sum().nlargest(_MOST_CLUSTERS) for own in variables]
    caption = f"{title}: each cluster's commonest members, and their share of the table."
    figure, panels = _panels([len(share) for share in shares], 0.17, caption)
    for axes, members, share in zip(panels, variables, shares, strict=True):
        share = share.sort_index()
        labels = [_listed(members["value"][members["cluster"] == t], 92) for t in share.index]
        places = np.arange(len(share))
        axes.barh(places, share, color=BLUE, tick_label=share.index.astype(str))
        axes.set(ylabel="Cluster", ylim=(len(share) - 0.4, -0.6))
        axes.set_title(_heading(members), loc="left")
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.locator_params(axis="x", nbins=3)
        _label_right(axes, labels)
    panels[-1].set_xlabel("Share of the table")
    return figure


def _label_right(axes: Axes, labels: list[str]) -> None:
    right = axes.secondary_yaxis("right")
    right.set_yticks(range(len(labels)), [as_typed(text, 100) for text in labels], fontsize=7)
    right.tick_params(length=0)
    right.spines["right"].set_visible(False)


def draw_hierarchy(
    splits: pd.DataFrame, solutions: pd.DataFrame, memberships: pd.DataFrame, analysis: str
) -> Figure:
    """A tree for each cluster variable, branching at the β of each split."""
    variables = _members(memberships, analysis)
    trees = [splits[splits["variable"] == own["variable"].iloc[0]] for own in variables]
    trees = [tree.head(_MOST_CLUSTERS - 1) for tree in trees]
    caption = (
        "The hierarchy that annealing finds. A cluster splits at the β where that first lowers "
        "the objective enough. Leaves list their commonest members at the last β."
    )
    figure, panels = _panels([len(tree) + 1 for tree in trees], 0.17, caption)
    last = float(solutions["beta"][solutions["analysis"] == analysis].iloc[0])
    first, end = splits["beta"].agg(["min", "max"]) if len(splits) else (last, last)
    for axes, members, tree in zip(panels, variables, trees, strict=True):
        leaves = [1]
        for parent, child in zip(tree["cluster"], tree["new_cluster"], strict=True):
            leaves.insert(leaves.index(parent) + 1, child)
        start, stop = first / 1.05, end * 1.05
        axes.plot([start, stop], [0, 0], color="black", linewidth=0.8)
        for beta, parent, child in tree[["beta", "cluster", "new_cluster"]].itertuples(index=False):
            above, below = leaves.index(parent), leaves.index(child)
            axes.plot([beta, beta, stop], [above, below, below], color="black", linewidth=0.8)
        axes.set(xlim=(start, stop), ylim=(len(leaves) - 0.4, -0.6), yticks=[], xlabel="β")
        axes.set_xscale("log")
        axes.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axes.minorticks_off()
        axes.spines["left"].set_visible(False)
        axes.set_title(_heading(members), loc="left")
        leaf_values = (members["value"][members["cluster"] == leaf] for leaf in leaves)
        _label_right(axes, [_listed(values, 70) for values in leaf_values])
    return figure


def _heatmap(axes: Axes, table: pd.DataFrame, label: str | None) -> None:
    image = axes.imshow(
        table, cmap="Greys", norm=PowerNorm(0.5, 0), aspect="auto", interpolation="nearest"
    )
    for axis, names in ((axes.yaxis, table.index), (axes.xaxis, table.columns)):
        shown = [as_typed(str(name), 64) for name in names] if len(names) <= _MOST_TICKS else []
        axis.set_ticks(range(len(shown)), shown, fontsize=7 if len(shown) < 45 else 4.5)
    if max(len(str(name)) for name in table.columns) > 2:
        axes.tick_params(axis="x", rotation=90)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(True)
    if label:
        axes.figure.colorbar(image, ax=axes, label=label, aspect=35)


def draw_sorted(
    counts: pd.DataFrame, memberships: pd.DataFrame, analysis: str, title: str
) -> Figure:
    """A two-way table in its plain order, and with its rows and columns sorted by cluster."""
    rows, columns = _members(memberships, analysis)
    names = [str(own["of"].iloc[0]) for own in (rows, columns)]
    labels = [own.set_index("value")["cluster"] for own in (rows, columns)]
    table = counts.pivot_table("count", names[0], names[1], fill_value=0).rename(index=str)
    if "level" in counts:
        table = table[counts.sort_values("level")[names[1]].unique()]
    table = table[table.index.isin(labels[0].index)]
    table = table.loc[:, table.columns.isin(labels[1].index)] / table.to_numpy().sum()
    orders = [
        own[axis].sort_values(kind="stable") for own, axis in zip(labels, table.axes, strict=True)
    ]

    caption = f"{title}: the joint table before and after sorting by cluster. Lines part clusters."
    figure = new_figure(6.4, caption=caption)
    before, after = figure.subplots(1, 2)
    _heatmap(before, table, None)
    _heatmap(after, table.loc[orders[0].index, orders[1].index], f"p({', '.join(names)})")
    for order, line in zip(orders, (after.axhline, after.axvline), strict=True):
        for edge in np.flatnonzero(np.diff(order)):
            line(edge + 0.5, color=VERMILION, linewidth=0.6)
    before.set(title="Unsorted", ylabel=f"{names[0].capitalize()} ({len(table)} values)")
    after.set(title="Sorted by cluster")
    return figure


def draw_compressed(
    compressed: pd.DataFrame, memberships: pd.DataFrame, analysis: str, title: str
) -> Figure:
    """For each variable with parents in G_out, its joint table with them."""
    cells = compressed[compressed["analysis"] == analysis]
    families = [own for _, own in cells.groupby("child", sort=False)][:_MOST_PANELS]
    tables = [_commonest(own) for own in families]
    members = {own["variable"].iloc[0]: own for own in _members(memberships, analysis)}

    def described(variable: str, value: str) -> str:
        if variable not in members:
            return value
        own = members[variable]
        return f"{value}: {_listed(own['value'][own['cluster'] == int(value)], 24)}"

    caption = (
        f"{title}: the compressed table, with at most its {_MOST_CLUSTERS} likeliest rows and "
        "columns. Clusters are named by their commonest members."
    )
    figure, panels = _panels([len(table) + 6 for table in tables], 0.19, caption)
    for axes, family, table in zip(panels, families, tables, strict=True):
        child, parents = family[["child", "parents"]].iloc[0]
        table.index = pd.Index(
            SEPARATOR.join(map(described, parents.split(SEPARATOR), values.split(SEPARATOR)))
            if values.count(SEPARATOR) == parents.count(SEPARATOR)
            else values
            for values in table.index
        )
        table.columns = pd.Index([described(child, value) for value in table.columns])
        _heatmap(axes, table, "Joint probability")
        axes.set(xlabel=as_typed(child), ylabel=as_typed(parents))
    return figure


def _commonest(family: pd.DataFrame) -> pd.DataFrame:
    for side in ("parent_values", "child_value"):
        totals = family.groupby(side)["probability"].sum()
        family = family[family[side].isin(totals.nlargest(_MOST_CLUSTERS).index)]
    table = family.pivot_table("probability", "parent_values", "child_value", fill_value=0)
    return table.loc[sorted(table.index, key=_padded), sorted(table.columns, key=_padded)]


def _padded(name: str) -> str:
    """A key that puts cluster 2 before cluster 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name)


def draw_kept(newsgroups: pd.DataFrame, parallel: pd.DataFrame, census: pd.DataFrame) -> Figure:
    """The share of the information kept, against the number of clusters."""
    caption = (
        "Information kept against the number of hard clusters, when one variable or both are "
        "clustered. The parallel bottleneck's n soft binary clusterings are drawn at 2ⁿ clusters."
    )
    figure = new_figure(2.9, caption=caption)
    panels = figure.subplots(1, 2, sharey=True)
    for axes, solutions, title in zip(
        panels, (newsgroups, census), ("Newsgroups", "Census"), strict=True
    ):
        for (kind, own), marker in zip(solutions.groupby("kind", sort=False), "os^", strict=True):
            label = "Both clustered" if kind == "symmetric" else f"Only {kind} clustered"
            own = own.sort_values("clusters")
            axes.plot(own["clusters"], own["kept"], marker=marker, ms=3.5, lw=1, label=label)
        axes.set(xscale="log", xlabel="Clusters", title=title, ylim=(0, 1.03))
        axes.xaxis.set_major_locator(LogLocator(base=2))
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.grid(axis="y", color=GRAY, alpha=0.3, linewidth=0.5)
    cells = 2 ** np.arange(1, len(parallel) + 1)
    panels[0].plot(cells, parallel["kept"], "kx", ms=5, label="Group, in parallel")
    panels[0].set_ylabel("Share of the information kept")
    panels[0].yaxis.set_major_formatter(PercentFormatter(1))
    for axes in panels:
        axes.legend(loc="lower right")
    return figure


def draw_study(
    words: pd.DataFrame,
    people: pd.DataFrame,
    memberships: pd.DataFrame,
    compressed: pd.DataFrame,
    curve: pd.DataFrame,
    parallel: pd.DataFrame,
    census: pd.DataFrame,
    hierarchy: pd.DataFrame,
    splits: pd.DataFrame,
    census_shown: int,
) -> dict[str, Figure]:
    """Every figure of the published analyses."""
    ages = f"symmetric_{census_shown}"
    return {
        "first_split": draw_sorted(
            words, memberships, "first_split", "The newsgroups' first split"
        ),
        "sorted": draw_sorted(words, memberships, "full", "Newsgroups"),
        "compressed": draw_compressed(compressed, memberships, "full", "Newsgroups"),
        "top_words": draw_members(memberships, "full", "Newsgroups"),
        "hierarchy": draw_hierarchy(splits, hierarchy, memberships, "annealed"),
        "information_kept": draw_kept(curve, parallel, census),
        "census": draw_sorted(people, memberships, ages, "Age by education"),
        "triplets": draw_members(memberships, "triplet", "Words around a common word"),
    }


def draw_own(
    memberships: pd.DataFrame, compressed: pd.DataFrame, analysis: str
) -> dict[str, Figure]:
    """The figures that every analysis of a user's has."""
    return {
        "members": draw_members(memberships, analysis, analysis),
        "compressed": draw_compressed(compressed, memberships, analysis, analysis),
    }
