"""How well the languages fit under other costs, priors, decays and frequency lists."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations, product
from typing import Any

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats, Integers
from fewwords.core.comparison import batch_gnid
from fewwords.core.frontier import Frontier
from fewwords.core.sweeps import sweep
from fewwords.studies.demonstratives.model import Model, betas_of, count_matrix, smoothed
from fewwords.studies.demonstratives.paradigm import CELLS, ORIENTATIONS, encoders_of
from fewwords.studies.demonstratives.tables import COST_GRID, MEANS, SEARCHES

# The encoders of one batch take 110 MB in single precision.
_ENCODERS_AT_ONCE = 350_000


def mean_fits(
    models: list[Model],
    paradigms: pd.Series,
    trace: dict[str, Any],
    single_precision: bool = False,
    part: int = 0,
    parts: int = 1,
) -> pd.DataFrame:
    """Mean gNID and ε of the paradigms, by model number, for one of ``parts`` shares of the work.

    Models that are mirror images, or differ only in the orientations' names, share a frontier.
    """
    shares = paradigms.value_counts(normalize=True).sort_index()
    encoders, betas = encoders_of(shares.index), betas_of(trace)
    alike: dict[bytes, list[tuple[int, Integers]]] = {}
    for number, model in enumerate(models):
        key, cells = _standard_form(model)
        alike.setdefault(key, []).append((number, cells))
    groups = list(alike.values())[part::parts]

    def scored(batch: list[list[tuple[int, Integers]]]) -> Iterator[tuple[int, Floats]]:
        domains = [models[group[0][0]].domain for group in batch]
        frontiers = sweep(domains, betas, trace["updates"], single_precision)
        for group, frontier in zip(batch, frontiers, strict=True):
            back = group[0][1].argsort()
            for number, cells in group:
                yield number, _fits(frontier, encoders[:, cells[back]]) @ shares.to_numpy()

    batches = -(-len(groups) * len(betas) // _ENCODERS_AT_ONCE)
    fits = dict(fit for first in range(batches) for fit in scored(groups[first::batches]))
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


def _fits(frontier: Frontier, encoders: Floats) -> Floats:
    """gNID and ε, as ``Frontier.fit_many`` gives them, for a frontier of equal-sized encoders."""
    domain = frontier.domain
    nearest, epsilon = frontier.gap(domain.complexity(encoders), domain.accuracy(encoders))
    optima = np.stack([frontier.weights_at(index) for index in nearest], dtype=float)
    optima /= optima.sum(axis=-2, keepdims=True)
    return np.stack([batch_gnid(encoders, optima.mT, domain.need), epsilon])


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
    fits = mean_fits(models, languages["paradigm"].dropna(), trace, True, part, parts)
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
