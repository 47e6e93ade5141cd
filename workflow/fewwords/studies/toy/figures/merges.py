"""The best hard merges of each table."""

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fewwords.plotting import as_typed, new_figure

_MOST_STAGES = 12
_MOST_LABELLED_ROWS = 24


def draw(merges: pd.DataFrame, merge_groups: pd.DataFrame) -> Figure:
    """One row of panels per table."""
    names = merges["table"].unique()
    figure = new_figure(
        2.6 * len(names),
        caption="The best hard merge as the penalty λ rises. Left: what it keeps of the rows, "
        "I(X;T), and of the columns, I(T;Y). Right: the groups, under the λ at which they begin; "
        "rows with one number are merged.",
    )
    for (left, right), name in zip(
        figure.subplots(len(names), 2, squeeze=False), names, strict=True
    ):
        best = merges[merges["table"] == name]
        left.plot("penalty", "complexity", "--", data=best, ds="steps-post", label="I(X;T)")
        left.plot("penalty", "relevance", data=best, ds="steps-post", label="I(T;Y)")
        method = "all partitions compared" if best["exact"].all() else "searched"
        left.set(title=f"{as_typed(name)}\n({method})", xlabel="λ", ylabel="Bits", xlim=(0, 1))
        left.legend()
        _stages(right, merge_groups[merge_groups["table"] == name])
    return figure


def _stages(axes: Axes, groups: pd.DataFrame) -> None:
    table = groups.pivot(index="penalty", columns="row", values="group")[groups["row"].unique()]
    table = table.drop_duplicates()
    table = table.iloc[np.unique(np.linspace(0, len(table) - 1, _MOST_STAGES).round().astype(int))]
    numbers = table.to_numpy().T
    axes.imshow(colormaps["Set3"]((numbers - 1) % 12), aspect="auto", interpolation="nearest")
    axes.set_xticks(range(len(table)), [f"{penalty:.2g}" for penalty in table.index], rotation=45)
    axes.set(xlabel="From λ", ylabel="Row")
    if len(numbers) <= _MOST_LABELLED_ROWS:
        axes.set_yticks(range(len(numbers)), [as_typed(row, 16) for row in table], fontsize=6)
        for (row, stage), number in np.ndenumerate(numbers):
            axes.text(stage, row, str(number), ha="center", va="center", fontsize=6)
