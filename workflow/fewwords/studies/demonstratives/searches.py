"""How well the languages fit under other costs, priors, decays and frequency lists."""

from dataclasses import replace
from itertools import permutations, product
from typing import Any

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats, Integers
from fewwords.core.fitting import fit_stack
from fewwords.core.sweeps import sweep
from fewwords.studies.demonstratives.model import Model, betas_of, count_matrix, smoothed
from fewwords.studies.demonstratives.paradigm import CELLS, ORIENTATIONS, encoders_of
from fewwords.studies.demonstratives.tables import COST_GRID, MEANS, SEARCHES

# An update that moves no probability by more than this ends a β of the grid of costs early.
_GRID_REST = 1e-6


def mean_fits(
    models: list[Model],
    paradigms: pd.Series,
    trace: dict[str, Any],
    rest: float = 0.0,
    part: int = 0,
    parts: int = 1,
) -> pd.DataFrame:
    """Mean gNID and ε of the paradigms, by model number, for one of ``parts`` shares of the work.

    Models that are mirror images, or differ only in the orientations' names, share a frontier.
    As in the authors' searches, every paradigm counts, even one that has no optimum near it.
    """
    shares = paradigms.value_counts(normalize=True).sort_index()
    encoders, betas = encoders_of(shares.index), betas_of(trace)
    alike: dict[bytes, list[tuple[int, Integers]]] = {}
    for number, model in enumerate(models):
        key, cells = _standard_form(model)
        alike.setdefault(key, []).append((number, cells))

    fits = {}
    for group in list(alike.values())[part::parts]:
        first, order = group[0]
        frontier = sweep(models[first].domain, betas, trace["updates"], rest)
        for number, cells in group:
            systems = encoders[:, cells[order.argsort()]]
            found = fit_stack(frontier, systems, ("gnid", "epsilon", "unmatched"), regardless=True)
            fits[number] = [scores @ shares.to_numpy() for scores in found.values()]
    means = np.reshape(list(fits.values()), (-1, len(MEANS)))
    return pd.DataFrame(means, pd.Index(fits, int), list(MEANS)).sort_index()


def _standard_form(model: Model) -> tuple[bytes, Integers]:
    """A key that equivalent models share, and the order of meanings in which they are equal."""

    def form(order: tuple[int, ...]) -> bytes:
        positions = model.positions[list(order)]
        costs = np.abs(positions - positions[:, None]).round(9)
        return np.append([costs, model.frequencies[:, order]], model.decay).tobytes()

    order = min(permutations(range(3)), key=form)
    return form(order), np.arange(CELLS).reshape(3, 3)[:, order].ravel()


def priors_of(frequencies: Floats) -> dict[str, Floats]:
    """The six ways to hand out the orientations' frequencies, place's for all, and uniform."""
    orders = [*permutations(range(3)), (0, 0, 0)]
    priors = {"_".join(ORIENTATIONS[i] for i in order): frequencies[:, order] for order in orders}
    return priors | {"uniform": np.ones((3, 3))}


def search_costs(
    counts: pd.DataFrame,
    languages: pd.DataFrame,
    decay: float,
    costs: dict[str, Any],
    trace: dict[str, Any],
    part: int,
    parts: int,
) -> pd.DataFrame:
    """One share of the grid of costs and priors."""
    priors = priors_of(smoothed(count_matrix(counts)))
    # Rounded, so that mirror images are exact.
    positions = np.union1d(np.linspace(-1, 1, costs["steps"]).round(12) * costs["reach"], 0) + 0.0
    cells = list(product(positions, positions, priors))
    models = [Model(priors[prior], goal, source, decay) for goal, source, prior in cells]
    fits = mean_fits(models, languages["paradigm"].dropna(), trace, _GRID_REST, part, parts)
    grid = pd.DataFrame(cells, columns=["goal", "source", "prior"]).join(fits, how="inner")
    excess = grid["source"].abs() - grid["goal"].abs()
    grid["place_between"] = grid["goal"] * grid["source"] < 0
    grid["farther"] = np.select([excess > 0, excess < 0], ["source", "goal"], "neither")
    return COST_GRID(grid)


def search_others(
    counts: pd.DataFrame,
    languages: pd.DataFrame,
    decay: float,
    goal: float,
    source: float,
    decays: dict[str, Any],
    frequencies: dict[str, dict[str, list[float]]],
    trace: dict[str, Any],
) -> pd.DataFrame:
    """The searches that change one thing at a time."""
    base = Model(smoothed(count_matrix(counts)), goal, source, decay)
    models = {("frequencies", "lexiteria"): base}
    for name, listed in frequencies.items():
        other = np.column_stack([listed[orientation] for orientation in ORIENTATIONS])
        models["frequencies", name] = replace(base, frequencies=smoothed(other))
    for value in np.linspace(decays["start"], decays["stop"], decays["steps"]).tolist():
        models["decay", f"{value:.6g}"] = replace(base, decay=value)
    fits = [
        mean_fits(list(models.values()), languages["paradigm"].dropna(), trace),
        mean_fits([base], languages["alternative_paradigm"].dropna(), trace),
    ]
    models["fill", "alternative"] = base
    table = pd.DataFrame(list(models), columns=["search", "value"])
    table["decay"] = [model.decay for model in models.values()]
    return SEARCHES(table.join(pd.concat(fits, ignore_index=True)))
