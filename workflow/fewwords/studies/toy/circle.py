"""Sixteen meanings on a circle: color naming in one dimension."""

from itertools import product

import numpy as np
import pandas as pd

from fewwords.core.solver import frontier
from fewwords.studies.toy.models import POINTS, POSITIONS, circle
from fewwords.studies.toy.tidy import CURVE, cells, frontier_tables
from fewwords.tables import Table

BETAS = np.append(1, 1 + np.geomspace(0.005, 500, 159))

_TASK = {"width": "σ of the beliefs, on a circumference of 16", "need": "the need's name"}
_MEANING, _STATE = "the meaning, 1 to 16", "the state, 1 to 16"
_WORD = "the word, numbered from 1 around the circle within this β"
TABLES = {
    "meanings": Table(
        "One state under one meaning of the circle.",
        **_TASK,
        meaning=_MEANING,
        position="where the meaning lies, on a circumference of 16",
        prior="p(m)",
        state=_STATE,
        probability="p(u|m)",
    ).summing_to_one("probability", within=["width", "need", "meaning"]),
    "frontier": Table("One optimal encoder of the circle.", **_TASK, **CURVE),
    "encoders": Table(
        "One entry of an optimal encoder of the circle.",
        **_TASK,
        beta=CURVE["beta"],
        meaning=_MEANING,
        word=_WORD,
        probability="q(w|m)",
    ).summing_to_one("probability", within=["width", "need", "beta", "meaning"]),
    "listeners": Table(
        "The listener's belief in one state of the circle, at one β.",
        **_TASK,
        beta=CURVE["beta"],
        word=_WORD,
        state=_STATE,
        probability="p(u|w)",
    ).summing_to_one("probability", within=["width", "need", "beta", "word"]),
}


def solve(widths: list[float], needs: dict[str, list[float]], seed: int) -> dict[str, pd.DataFrame]:
    """The frontier under each width and need."""
    parts: dict[str, list[pd.DataFrame]] = {name: [] for name in TABLES}
    for width, need in product(sorted(widths), needs):
        domain = circle(width, needs[need])
        traced = frontier(domain.need, domain.meanings, BETAS, seed=seed)
        tables = frontier_tables(traced, "meaning", "state")
        tables["meanings"] = cells("meaning", "state", probability=domain.meanings).assign(
            position=POSITIONS.repeat(POINTS), prior=domain.need.repeat(POINTS)
        )
        for name, table in tables.items():
            parts[name].append(table.assign(width=float(width), need=need))
    return {f"circle_{name}": TABLES[name](pd.concat(part)) for name, part in parts.items()}
