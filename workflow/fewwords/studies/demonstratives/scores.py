"""Every partition of the nine meanings, and the attested ones, against the frontier."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats
from fewwords.core.domain import Domain
from fewwords.core.frontier import Frontier
from fewwords.core.partitions import all_partitions
from fewwords.core.solver import frontier
from fewwords.core.sweeps import sweep
from fewwords.studies.demonstratives.model import Model, betas_of, count_matrix, smoothed
from fewwords.studies.demonstratives.optimal import pareto, winners
from fewwords.studies.demonstratives.paradigm import (
    CELLS,
    DISTANCES,
    ORIENTATIONS,
    consistency,
    encoders_of,
    written,
)
from fewwords.studies.demonstratives.tables import (
    CANDIDATES,
    FIT,
    FRONTIER,
    MEANINGS,
    OPTIMAL_GRID,
    OPTIMAL_SET,
    PARADIGMS,
    VARIANT_SUMMARY,
    VARIANTS,
)

# Fitting compares every system with every β at once, which takes memory.
_PAIRS_AT_ONCE = 5_000_000


def score_paradigms(
    counts: pd.DataFrame,
    languages: pd.DataFrame,
    decay: float,
    goal: float,
    source: float,
    rounded_costs: dict[str, float],
    trace: dict[str, Any],
    seed: int,
) -> dict[str, pd.DataFrame]:
    """The study's main tables, under the authors' model and its variants."""
    model = Model(smoothed(count_matrix(counts)), goal, source, decay)
    rounded = replace(model, goal=rounded_costs["goal"], source=rounded_costs["source"])
    domains = [
        m.domain for m in (model, rounded, replace(rounded, frequencies=count_matrix(counts)))
    ]
    theirs, *others = (sweep(domain, betas_of(trace), trace["updates"]) for domain in domains)
    converged = frontier(theirs.domain.need, theirs.domain.meanings, theirs.beta, seed=seed)

    variants = {
        "authors": (theirs, "paradigm"),
        "rounded_costs": (others[0], "paradigm"),
        "raw_counts": (others[1], "paradigm"),
        "alternative_fill": (theirs, "alternative_paradigm"),
    }
    partitions = _partitions()
    tables = {
        name: _variant(partitions, traced, languages[column])
        for name, (traced, column) in variants.items()
    }
    placed = tables["authors"]["placed"]
    candidates = _fitted(_fitted(placed, theirs), converged, prefix="converged_")
    reachable = np.interp(placed["complexity"], theirs.complexity, theirs.accuracy)
    candidates["gap"] = reachable - placed["accuracy"]

    def joined(table: str) -> pd.DataFrame:
        return pd.concat(one[table].assign(variant=name) for name, one in tables.items())

    grid = joined("grid")
    wins = grid[grid["published_range"]].drop_duplicates(["variant", "one_word", "paradigm"])
    wins = wins.drop(columns=["gamma", "published_range"]).rename(columns={"beta": "first_beta"})
    curves = [_curve(theirs, "authors"), _curve(converged, "converged")]
    return {
        "candidates": CANDIDATES(candidates),
        "paradigms": PARADIGMS(_attested(candidates)),
        "variants": VARIANTS(joined("attested")),
        "variant_summary": VARIANT_SUMMARY(joined("summary")),
        "optimal_grid": OPTIMAL_GRID(grid),
        "optimal_set": OPTIMAL_SET(wins),
        "frontier": FRONTIER(pd.concat(curves)),
        "meanings": MEANINGS(_meanings(theirs.domain)),
    }


def _partitions() -> pd.DataFrame:
    labels = all_partitions(CELLS)
    return pd.DataFrame(
        {
            "paradigm": list(map(written, labels.tolist())),
            "words": labels.max(axis=1) + 1,
            "consistency": consistency(labels),
        }
    )


def _variant(
    partitions: pd.DataFrame, traced: Frontier, paradigms: pd.Series
) -> dict[str, pd.DataFrame]:
    encoders = encoders_of(partitions["paradigm"])
    complexity, accuracy = traced.domain.complexity(encoders), traced.domain.accuracy(encoders)
    speakers = paradigms.value_counts()
    placed = partitions.assign(
        complexity=complexity, accuracy=accuracy, pareto=pareto(complexity, accuracy)
    )
    grid = pd.concat(
        winners(placed[(placed["words"] > 1) | one_word]).assign(one_word=one_word)
        for one_word in (False, True)
    )
    optimal = grid.loc[grid["published_range"] & ~grid["one_word"], "paradigm"].unique()
    placed["optimal"] = placed["paradigm"].isin(optimal)
    for table in (placed, grid):
        table["languages"] = speakers.reindex(table["paradigm"], fill_value=0).to_numpy()
    attested = _fitted(_attested(placed), traced)
    summary = {
        "information": traced.domain.information,
        "entropy": complexity.max(),
        "paradigms": len(attested),
        "pareto": placed["pareto"].sum(),
        **{
            f"mean_{score}": np.average(attested[score], weights=attested["languages"])
            for score in ("gnid", "epsilon")
        },
    }
    return {
        "placed": placed,
        "grid": grid,
        "attested": attested,
        "summary": pd.DataFrame([summary]),
    }


def _attested(systems: pd.DataFrame) -> pd.DataFrame:
    return systems.query("languages > 0").sort_values("languages", ascending=False, kind="stable")


def _fitted(systems: pd.DataFrame, traced: Frontier, prefix: str = "") -> pd.DataFrame:
    encoders = encoders_of(systems["paradigm"])
    batches = np.array_split(encoders, 1 + len(encoders) * len(traced.beta) // _PAIRS_AT_ONCE)
    fits = [fit for batch in batches for fit in traced.fit_many(batch)]
    scores: dict[str, Floats] = {
        prefix + name: np.array([getattr(fit, name) for fit in fits]) for name in FIT
    }
    return systems.assign(**scores)


def _curve(traced: Frontier, solver: str) -> pd.DataFrame:
    points = {name: getattr(traced, name) for name in ("beta", "complexity", "accuracy")}
    return pd.DataFrame(points).assign(solver=solver, converged=traced.settled)


def _meanings(domain: Domain) -> pd.DataFrame:
    names = ["distance", "orientation", "state_distance", "state_orientation"]
    cells = pd.MultiIndex.from_product([DISTANCES, ORIENTATIONS] * 2, names=names)
    return cells.to_frame().assign(
        need=np.repeat(domain.need, CELLS), probability=domain.meanings.ravel()
    )
