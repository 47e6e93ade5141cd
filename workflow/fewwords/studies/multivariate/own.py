"""A user's own graphs on their own table."""

from pathlib import Path
from typing import Any

import pandas as pd

from fewwords.core.multivariate.agglomeration import Merge, agglomerate
from fewwords.core.multivariate.annealing import Split, anneal
from fewwords.core.multivariate.graphs import Specification, nodes
from fewwords.core.multivariate.search import cluster
from fewwords.errors import InputError
from fewwords.reading.joint import read_records, read_two_way
from fewwords.studies.multivariate.tables import merge_table, solution_tables, split_table


def analyse(table: Path, name: str, entry: dict[str, Any], seed: int) -> dict[str, pd.DataFrame]:
    """Carry out one entry of the ``multivariate.analyses`` setting."""
    try:
        return _analyse(table, name, entry, seed)
    except InputError as error:
        raise InputError(f"multivariate.analyses.{name}: {error}") from None


def _analyse(table: Path, name: str, entry: dict[str, Any], seed: int) -> dict[str, pd.DataFrame]:
    graphs = Specification(entry["clusters"], entry["g_in"], entry["g_out"])
    if "axes" in entry:
        graphs.check_against(entry["axes"])
        joint = read_two_way(table, entry["axes"], entry.get("sheet"))
    else:
        named = dict.fromkeys(nodes(graphs.g_in) + nodes(graphs.g_out))
        observed = [variable for variable in named if variable not in graphs.clusters]
        joint = read_records(table, observed, entry["weight"], entry.get("sheet"))

    search = entry.get("search", "restarts")
    form: dict[str, Any] = {key: entry[key] for key in ("beta", "gamma") if key in entry}
    effort: dict[str, Any] = {"seed": seed}
    if "restarts" in entry:
        effort["restarts"] = entry["restarts"]
    splits: tuple[Split, ...] = ()
    merges: tuple[Merge, ...] = ()
    if search == "annealing":
        grown = anneal(joint, graphs, **form | effort)
        found, splits = grown.steps[-1], grown.splits
    elif search == "agglomeration":
        merged = agglomerate(joint, graphs, **form)
        found, merges = merged.clustering, merged.merges
    else:
        found = cluster(joint, graphs, **form | effort)
    history = {"splits": split_table(splits), "merges": merge_table(merges, found)}
    return solution_tables({(name, search): found}) | history
