"""The figures of the robustness study."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from fewwords.naming.drawing.plane import CONTROL_NAMES
from fewwords.plotting import BLUE, GRAY, VERMILION, new_figure

_NAMES = {"epsilon": "ε (bits)", "beta": "β", "gnid": "gNID", "nid": "NID"}
_MODELS = {"ib": ("IB", BLUE, "o"), "rkk": ("RKK+", VERMILION, "x")}


def draw_intervals(intervals: pd.DataFrame) -> Figure:
    """Each language's interval, in order of its estimate."""
    caption = "Each language's scores, with their intervals over resamples of its speakers."
    figure = new_figure(height=2.6, caption=caption)
    for axes, metric in zip(figure.subplots(1, 3), ("epsilon", "beta", "gnid"), strict=True):
        rows = intervals[intervals["metric"] == metric].sort_values("estimate")
        rank = np.arange(len(rows)) + 1
        axes.vlines(rank, rows["low"], rows["high"], color=GRAY, linewidth=0.7)
        axes.plot(rank, rows["estimate"], ".", color=BLUE, markersize=2.5)
        axes.set(xlabel="Languages, in order", ylabel=_NAMES[metric])
    return figure


def draw_speakers(speakers: pd.DataFrame, pools: pd.DataFrame, bias: pd.DataFrame) -> Figure:
    """Single speakers against their rotations, and the effect of pooling."""
    caption = (
        "Single speakers against their own hue rotations, and what pooling speakers does to "
        "efficiency, to the estimates of information, and to the softness of categories."
    )
    figure = new_figure(height=5.2, caption=caption)
    (single, efficiency), (biased, soft) = figure.subplots(2, 2)
    speakers = speakers[speakers["included"]]
    single.axline((0, 0), slope=1, color="black", linewidth=0.6)
    single.scatter(
        speakers["rotated_epsilon"], speakers["epsilon"], s=3, color=BLUE, lw=0, alpha=0.5
    )
    better = (speakers["epsilon"] < speakers["rotated_epsilon"]).sum()
    single.set(xlabel="Mean ε of the speaker's rotations (bits)", ylabel="The speaker's ε (bits)")
    single.set_title(f"{better:,} of {len(speakers):,} speakers beat that mean")

    means = pools.drop(columns="language").groupby("speakers").mean()
    efficiency.plot(means["rotated_epsilon"], "s--", color=GRAY, ms=3, label="Rotated")
    efficiency.plot(means["epsilon"], "o-", color=BLUE, ms=3, label="As spoken")
    efficiency.set(
        ylabel="Mean ε (bits)", title=f"Pools from {pools['language'].nunique()} languages"
    )
    for metric, style in (("complexity", "o-"), ("accuracy", "s--"), ("epsilon", "^:")):
        rows = bias[bias["metric"] == metric]
        biased.plot(
            rows["speakers"], rows["bias"], style, ms=3, label=metric.replace("epsilon", "ε")
        )
    biased.set(
        ylabel="Excess over infinitely many speakers (bits)",
        title="Few speakers inflate information",
    )
    soft.plot(means["softness"], "o-", ms=3, label="H(W|M) (bits)")
    soft.plot(means["gnid"], "s--", ms=3, label="gNID from the optimum")
    soft.set_title("Pooling makes categories soft")
    for axes in (efficiency, biased, soft):
        axes.set(xlabel="Speakers pooled", xscale="log", ylim=(min(axes.get_ylim()[0], 0), None))
        axes.set_xticks(means.index, map(str, means.index))
        axes.minorticks_off()
        axes.legend()
    return figure


def draw_variants(table1: pd.DataFrame, intervals: pd.DataFrame) -> Figure:
    """Table 1's means under each variant, over the study's own intervals."""
    caption = (
        "Table 1's held-out means under other choices. The bands are the study's own means, with "
        "their intervals over resampled language families."
    )
    variants = pd.Index(table1["variant"].unique())
    figure = new_figure(height=1 + 0.17 * len(variants), caption=caption)
    panels = figure.subplots(1, 3, sharey=True)
    own = intervals[intervals["need"] == "held_out"].set_index(["model", "metric"]).to_dict("index")
    for axes, metric in zip(panels, ("epsilon", "gnid", "nid"), strict=True):
        for model, (label, color, marker) in _MODELS.items():
            rows = table1[(table1["model"] == model) & (table1["metric"] == metric)]
            axes.axvspan(
                own[model, metric]["low"], own[model, metric]["high"], color=color, alpha=0.15, lw=0
            )
            axes.plot(
                rows["mean"],
                variants.get_indexer(pd.Index(rows["variant"])),
                marker,
                color=color,
                ms=3.5,
                label=label,
            )
        axes.set(
            xlabel=f"Mean {_NAMES[metric]}",
            xlim=(0, 1.1 * table1.loc[table1["metric"] == metric, "mean"].max()),
        )
        axes.grid(axis="y", color="0.93")
        axes.set_axisbelow(True)
    panels[0].set_yticks(range(len(variants)), variants)
    panels[0].invert_yaxis()
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper right", ncols=2)
    return figure


def draw_optimality(optimality: pd.DataFrame) -> Figure:
    """Blahut's bound along every frontier."""
    caption = (
        "Blahut's bound along the color frontiers: no encoder found is better by more than this."
    )
    figure = new_figure(height=2.6, caption=caption)
    axes = figure.add_subplot(
        xscale="log", xlabel="β − 1", ylabel="Bound on F/β (thousandths of a bit)"
    )
    above = optimality[optimality["beta"] > 1]
    for (need, rows), marker in zip(
        above.groupby("need", sort=False), "os^vD<>" * 30, strict=False
    ):
        axes.plot(rows["beta"] - 1, 1000 * rows["bound"], marker, ms=2.5, label=str(need))
    axes.legend(loc="upper left", title="Need", title_fontsize=7)
    return figure


def draw_controls(tests: pd.DataFrame) -> Figure:
    """Each language against the mean of its controls, for each kind of control."""
    caption = (
        "Each included language against the mean of its own controls. Below the diagonal, the "
        "language is the better."
    )
    figure = new_figure(height=4.1, caption=caption)
    kinds = tests.groupby("control", sort=False)
    panels = figure.subplots(2, len(kinds), sharex="row", sharey="row", squeeze=False)
    for row, metric in zip(panels, ("epsilon", "gnid"), strict=True):
        values = tests[[metric, f"control_{metric}"]].to_numpy()
        top = 1.08 * np.nanmax(values)
        for axes, (kind, own) in zip(row, kinds, strict=True):
            mean = own[f"control_{metric}"]
            axes.plot([1e-3, top], [1e-3, top], color="black", linewidth=0.6)
            axes.scatter(mean, own[metric], s=6, color=BLUE, lw=0, alpha=0.7)
            better = f"Language better:\n{(own[metric] < mean).sum()} of {len(own)}"
            axes.text(0.04, 0.97, better, transform=axes.transAxes, va="top", size=7)
            axes.set(xlabel=f"Controls' {_NAMES[metric]}")
            axes.set_title(CONTROL_NAMES[str(kind)] * (metric == "epsilon"))
        row[0].set_ylabel(f"Language's {_NAMES[metric]}")
        if metric == "epsilon":
            # Permuted languages lie ten times as far out as the rest.
            low = 0.8 * max(np.nanmin(values), 1e-3)
            row[0].set(xscale="log", yscale="log", xlim=(low, top), ylim=(low, top))
            for axis in (row[0].xaxis, row[0].yaxis):
                axis.set_major_formatter("{x:g}")
        else:
            row[0].set(xlim=(0, top), ylim=(0, top))
    return figure
