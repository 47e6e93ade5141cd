"""The problems and timers that the benchmarks share. Run `snakemake --cores all color` first."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np
import pandas as pd

from fewwords import gaussian_meanings
from fewwords.core.domain import Domain

RESULTS = Path("results/color")
T = TypeVar("T")


def color_domain(need: str, variance: float) -> Domain:
    """``need`` is one of the workflow's, or randomN for a Dirichlet draw with seed N."""
    lab = pd.read_parquet(RESULTS / "tidy/chips.parquet")[["L", "a", "b"]].to_numpy()
    if need.startswith("random"):
        weights = np.random.default_rng(int(need[6:])).dirichlet(np.full(len(lab), 2.0))
    else:
        weights = pd.read_parquet(RESULTS / f"by_need/{need}/need.parquet")["probability"]
    return Domain.checked(weights, gaussian_meanings(lab, variance))


def paper_betas() -> np.ndarray:
    stretches = np.linspace(1, 1.1, 800), np.linspace(1.101, 2, 300), np.geomspace(2.01, 8192, 400)
    return np.concatenate(stretches)


def timed(work: Callable[..., T], *arguments: object) -> tuple[float, T]:
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result
