"""The best hard merges of the teaching models' tables, and of the user's."""

from pathlib import Path

import numpy as np
import pandas as pd

from fewwords.core.information import mutual_information
from fewwords.core.merges import best_merges
from fewwords.errors import InputError
from fewwords.reading.matrix import read_matrix
from fewwords.studies.toy.models import LOCKERS, POINTS, circle
from fewwords.tables import Table

_KEY = {"table": "lockers, circle, or the path of your table", "penalty": "λ = 1/β"}
MERGES = Table(
    "The merge T = g(X) of a table's rows with the highest I(T;Y) − λ I(X;T).",
    **_KEY,
    groups="how many groups it has",
    complexity="I(X;T) [bits]",
    relevance="I(T;Y) [bits]",
    objective="I(T;Y) − λ I(X;T) [bits]",
    information="I(X;Y) of the whole table [bits]",
    exact="whether every partition was compared, rather than searched for",
)
MERGE_GROUPS = Table(
    "One row's group in the best merge.",
    **_KEY,
    row="the row's label",
    probability="p(x)",
    group="its group, numbered from 1 by first appearance",
).summing_to_one("probability", within=["table", "penalty"])


def merge_tables(files: list[Path], width: float, steps: int) -> dict[str, pd.DataFrame]:
    """Merge each table at λ from 0 to 1, where one group is best."""
    tables = {
        name: pd.DataFrame(domain.joint, index=np.arange(1, len(domain.need) + 1).astype(str))
        for name, domain in (("lockers", LOCKERS), ("circle", circle(width, [1] * POINTS)))
    }
    tables |= {str(file): read_matrix(file) for file in files}
    # Squared, because most merges happen at small λ.
    penalties = np.linspace(0, 1, steps) ** 2
    merges, groups = zip(*(_merged(*table, penalties) for table in tables.items()), strict=True)
    return {"merges": MERGES(pd.concat(merges)), "merge_groups": MERGE_GROUPS(pd.concat(groups))}


def _merged(
    name: str, table: pd.DataFrame, penalties: np.ndarray
) -> tuple[pd.DataFrame, pd.DataFrame]:
    try:
        best = best_merges(table, penalties)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    joint = table.to_numpy() / table.to_numpy().sum()
    merges = {
        "penalty": penalties,
        "groups": best.labels.max(axis=1) + 1,
        "complexity": best.complexity,
        "relevance": best.relevance,
        "objective": best.relevance - penalties * best.complexity,
        "information": mutual_information(joint),
        "exact": best.exact,
    }
    groups = {
        "penalty": penalties.repeat(len(table)),
        "row": np.tile(table.index, len(penalties)),
        "probability": np.tile(joint.sum(axis=1), len(penalties)),
        "group": best.labels.ravel() + 1,
    }
    return pd.DataFrame(merges).assign(table=name), pd.DataFrame(groups).assign(table=name)
