"""Solutions as tidy tables. Every analysis, published or a user's own, has the same ones."""

from collections.abc import Mapping, Sequence
from functools import reduce

import numpy as np
import pandas as pd

from fewwords.core.arrays import Integers
from fewwords.core.multivariate.agglomeration import Merge
from fewwords.core.multivariate.annealing import Split
from fewwords.core.multivariate.clustering import Clustering
from fewwords.core.multivariate.marginals import Marginal
from fewwords.tables import Table

SEPARATOR = " | "

SOLUTIONS = Table(
    "One solution of a multivariate bottleneck.",
    analysis="the solution's name",
    kind="which graphs, or which search",
    sizes="the number of clusters of each cluster variable",
    clusters="the largest of those numbers",
    beta="the trade-off; infinite for hard clusters that only maximize information",
    compression="Σ I(T; parents in G_in) [bits]",
    information="I^Gout, the sum of I(Z; parents in G_out) [bits]",
    ceiling="I^Gout without any compression [bits]",
    kept="information / ceiling",
    objective="compression − β · information; −information at infinite β [bits]",
    distance="the least KL to a distribution that factorizes over G_out [bits]",
    converged="whether the search met its tolerance",
)
MEMBERSHIPS = Table(
    "One value's membership of one cluster. For each value, probabilities sum to one.",
    analysis="the solution",
    variable="the cluster variable",
    of=f"the variables it compresses, joined by '{SEPARATOR}'",
    value="their value, joined likewise",
    need="p(value)",
    cluster="the cluster, from 1",
    probability="q(cluster | value)",
    assigned="whether this is the value's likeliest cluster",
).summing_to_one("probability", within=["analysis", "variable", "value"])
COMPRESSED = Table(
    "One cell of the joint table of a variable and its parents in G_out. Each table sums to one.",
    analysis="the solution",
    child="the variable",
    parents=f"its parents, joined by '{SEPARATOR}'",
    child_value="the variable's value, or its cluster from 1",
    parent_values="the parents' values, joined likewise",
    probability="their joint probability; cells of zero are left out",
).summing_to_one("probability", within=["analysis", "child"])
SPLITS = Table(
    "One split of a cluster during annealing, in order.",
    variable="the cluster variable",
    beta="the β at which it split",
    cluster="the cluster that split, whose larger part keeps this number, from 1",
    new_cluster="the number of the smaller part",
)
MERGES = Table(
    "One merge of two clusters during agglomeration, in order.",
    variable="the cluster variable",
    kept="the first value of one cluster, which goes on to name the merged cluster",
    absorbed="the first value of the other",
    loss="the rise in objective / β; at infinite β, the information lost [bits]",
)


def solution_tables(solutions: Mapping[tuple[str, str], Clustering]) -> dict[str, pd.DataFrame]:
    """The three tables of solutions that are keyed by analysis and kind."""
    named = {analysis: found for (analysis, _), found in solutions.items()}
    memberships = [
        _memberships(found, variable).assign(analysis=analysis)
        for analysis, found in named.items()
        for variable in found.encoders
    ]
    compressed = [
        _family(found, child, parents).assign(analysis=analysis)
        for analysis, found in named.items()
        for child, parents in found.problem.specification.g_out.items()
    ]
    return {
        "solutions": summaries(solutions),
        "memberships": MEMBERSHIPS(pd.concat(memberships)),
        "compressed": COMPRESSED(pd.concat(compressed)),
    }


def summaries(solutions: Mapping[tuple[str, str], Clustering]) -> pd.DataFrame:
    """A row for each solution."""
    rows = []
    for (analysis, kind), found in solutions.items():
        sizes = [len(encoder) for encoder in found.encoders.values()]
        row = {"analysis": analysis, "kind": kind, "clusters": max(sizes)}
        row["sizes"] = " × ".join(map(str, sizes))
        rows.append(row | {key: getattr(found, key) for key in SOLUTIONS.columns if key not in row})
    return SOLUTIONS(pd.DataFrame(rows))


def split_table(splits: Sequence[Split]) -> pd.DataFrame:
    """Splits, with clusters numbered from 1."""
    table = pd.DataFrame(splits, columns=list(Split._fields))
    table[["cluster", "new_cluster"]] += 1
    return SPLITS(table)


def merge_table(merges: Sequence[Merge], found: Clustering) -> pd.DataFrame:
    """Merges, with clusters named by a value."""
    values = {name: _input_values(found, name) for name in found.encoders}
    rows = [(name, values[name][a], values[name][b], loss) for name, a, b, loss in merges]
    return MERGES(pd.DataFrame(rows, columns=list(Merge._fields)))


def _joined(columns: list[pd.Series]) -> pd.Series:
    return reduce(lambda left, right: left + SEPARATOR + right, columns)


def _values(found: Clustering, name: str, cells: Integers) -> pd.Series:
    joint = found.problem.joint
    return (
        pd.Series(joint.values[name])
        .astype(str)
        .take(joint.codes[name][cells])
        .reset_index(drop=True)
    )


def _input_values(found: Clustering, variable: str) -> pd.Series:
    parents = found.problem.variables[variable].parents
    _, cells = found.problem.numbering(parents)
    return _joined([_values(found, name, cells) for name in parents])


def _memberships(found: Clustering, name: str) -> pd.DataFrame:
    variable, encoder = found.problem.variables[name], found.encoders[name].T
    value, cluster = np.nonzero(encoder)
    return pd.DataFrame(
        {
            "variable": name,
            "of": SEPARATOR.join(variable.parents),
            "value": _input_values(found, name).array.take(value),
            "need": variable.need[value],
            "cluster": cluster + 1,
            "probability": encoder[value, cluster],
            "assigned": encoder.argmax(axis=1)[value] == cluster,
        }
    )


def _family(found: Clustering, child: str, parents: tuple[str, ...]) -> pd.DataFrame:
    sizes = {n: len(found.encoders[n]) for n in (child, *parents) if n in found.encoders}
    observed = [name for name in (child, *parents) if name not in sizes]
    table = Marginal(found.problem.numbering, observed, list(sizes))(found.encoders)
    table = table.reshape(-1, *sizes.values())
    rows, *clusters = places = np.nonzero(table)
    cells = found.problem.numbering(observed)[1][rows]
    values = {name: _values(found, name, cells) for name in observed}
    values |= {n: pd.Series(own + 1).astype(str) for n, own in zip(sizes, clusters, strict=True)}
    return pd.DataFrame(
        {
            "child": child,
            "parents": SEPARATOR.join(parents),
            "child_value": values[child],
            "parent_values": _joined([values[name] for name in parents]),
            "probability": table[places],
        }
    )
