"""The published analyses. Each is a few specifications handed to the one solver."""

from functools import partial

import numpy as np
import pandas as pd

from fewwords.core.arrays import normalized
from fewwords.core.multivariate.agglomeration import agglomerate
from fewwords.core.multivariate.annealing import anneal
from fewwords.core.multivariate.graphs import Specification
from fewwords.core.multivariate.joint import Joint
from fewwords.core.multivariate.problem import Problem
from fewwords.core.multivariate.search import cluster
from fewwords.studies.multivariate.tables import (
    merge_table,
    solution_tables,
    split_table,
    summaries,
)
from fewwords.tables import Table

Tables = dict[str, pd.DataFrame]

DESCENT = Table(
    "One asynchronous update of the symmetric newsgroup bottleneck, from random soft clusters.",
    update="its number; 0 is the start",
    variable="the cluster variable that was updated",
    objective="compression − β · information afterwards [bits]",
)
_DESCENT_SWEEPS = 100


def _joint(counts: pd.DataFrame, *variables: str) -> Joint:
    return Joint.from_records({name: counts[name] for name in variables}, counts["count"])


def _words_by_groups(counts: pd.DataFrame, words: int) -> Joint:
    return _joint(counts[counts["rank"] <= words], "word", "group")


def _symmetric(sizes: list[int]) -> Specification:
    return Specification.symmetric("word", "group", (sizes[0], sizes[1]))


def cluster_newsgroups(
    counts: pd.DataFrame, words: int, sizes: list[int], beta: float, restarts: int, seed: int
) -> Tables:
    """The first split, in both forms of the objective and hard, and the full solution."""
    joint, halves = _words_by_groups(counts, words), _symmetric([2, 2])
    explaining = halves.g_out | {"word": ("T_word",), "group": ("T_group",)}
    structural = Specification(halves.clusters, halves.g_in, explaining)
    solve = partial(cluster, joint, restarts=restarts, seed=seed)
    solutions = {
        ("first_split", "symmetric"): solve(halves, beta),
        ("first_split_structural", "structural"): solve(structural, gamma=beta),
        ("first_split_hard", "symmetric"): solve(halves),
        ("full", "symmetric"): solve(_symmetric(sizes), beta),
    }
    descent = _descent(Problem(joint, _symmetric(sizes)), beta, seed)
    return solution_tables(solutions) | {"descent": descent}


def _descent(problem: Problem, beta: float, seed: int) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    encoders = {
        name: normalized(rng.gamma(0.1, size=(variable.size, len(variable.need))), axis=0)
        for name, variable in problem.variables.items()
    }
    rows = [(0, "", beta * problem.cost(encoders, beta))]
    for name in list(encoders) * _DESCENT_SWEEPS:
        encoders[name] = problem.variables[name].updated(encoders, beta)
        rows.append((len(rows), name, beta * problem.cost(encoders, beta)))
    return DESCENT(pd.DataFrame(rows, columns=list(DESCENT.columns)))


def grow_hierarchy(
    counts: pd.DataFrame, words: int, sizes: list[int], beta: float, seed: int
) -> Tables:
    """The newsgroups' clusters from the top down, by annealing, and from the bottom up."""
    joint = _words_by_groups(counts, words)
    grown = anneal(joint, _symmetric(sizes), beta, seed=seed)
    merged = agglomerate(joint, _symmetric(sizes))
    solutions = {
        ("annealed", "annealing"): grown.steps[-1],
        ("agglomerated", "agglomeration"): merged.clustering,
    }
    steps = {(f"step{n}", "annealing"): step for n, step in enumerate(grown.steps, start=1)}
    return solution_tables(solutions) | {
        "steps": summaries(steps),
        "splits": split_table(grown.splits),
        "merges": merge_table(merged.merges, merged.clustering),
    }


def _by_count(joint: Joint, cluster_counts: list[int], restarts: int, seed: int) -> Tables:
    """Hard clusters of the first variable alone, of the second alone, and of both."""
    a, b = joint.names
    solutions = {}
    for k in cluster_counts:
        for kind, graphs in (
            (a, Specification.original(a, b, k)),
            (b, Specification.original(b, a, k)),
            ("symmetric", Specification.symmetric(a, b, (k, k))),
        ):
            solutions[f"{kind}_{k}", kind] = cluster(joint, graphs, restarts=restarts, seed=seed)
    return solution_tables(solutions)


def vary_cluster_count(
    counts: pd.DataFrame, words: int, cluster_counts: list[int], restarts: int, seed: int
) -> Tables:
    """The newsgroups' information kept, against the number of clusters."""
    return _by_count(_words_by_groups(counts, words), cluster_counts, restarts, seed)


def cluster_in_parallel(
    counts: pd.DataFrame, words: int, variables: int, beta: float, restarts: int, seed: int
) -> Tables:
    """One, two and more binary clusterings of the groups, which together predict the word."""
    solve = partial(cluster, _words_by_groups(counts, words), restarts=restarts, seed=seed)
    return solution_tables(
        {
            (f"parallel_{n}", "parallel"): solve(
                Specification.parallel("group", "word", [2] * n), beta
            )
            for n in range(1, variables + 1)
        }
    )


def cluster_census(
    counts: pd.DataFrame, cluster_counts: list[int], restarts: int, seed: int
) -> Tables:
    """Age by education, and the same with ages shuffled, which shows the bias of sampling."""
    people = counts.loc[counts.index.repeat(counts["count"])]
    ages = np.random.default_rng(seed).permutation(people["age"].to_numpy(copy=True))
    shuffled = Joint.from_records({"age": ages, "education": people["education"]})
    tables = _by_count(_joint(counts, "age", "education"), cluster_counts, restarts, seed)
    return tables | {"shuffled": _by_count(shuffled, cluster_counts, restarts, seed)["solutions"]}


def cluster_triplets(
    counts: pd.DataFrame, sizes: list[int], beta: float, restarts: int, seed: int
) -> Tables:
    """Clusters of the previous and of the next word, which together predict the middle one."""
    names = "previous", "middle", "next"
    graphs = Specification.triplet(*names, (sizes[0], sizes[1]))
    found = cluster(_joint(counts, *names), graphs, beta, restarts=restarts, seed=seed)
    return solution_tables({("triplet", "triplet"): found})
