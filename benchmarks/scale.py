"""Large inputs: many languages through `fewwords score`, and a domain of 3,300 meanings."""

import resource
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import fewwords
from cases import RESULTS, timed
from meters import command


def many_languages(folder: Path) -> None:
    responses = pd.read_parquet(RESULTS / "tidy/responses.parquet")
    for copies in (1, 10):
        # Each copy lacks another speaker, so that no two languages are alike.
        parts = (responses[responses["speaker"] != str(copy + 1)] for copy in range(copies))
        table = pd.concat(
            part.assign(language=part["language"] + f"-{copy}") for copy, part in enumerate(parts)
        )
        table.to_csv(path := folder / "languages.csv", index=False)
        print(f"{table['language'].nunique()} languages: {command('score', path, '--json')}")


def many_meanings() -> None:
    rng = np.random.default_rng(1)
    meanings = fewwords.gaussian_meanings(rng.uniform(0, 100, (3300, 3)), variance=64)
    need, betas = rng.dirichlet(np.full(3300, 2.0)), 1 + np.geomspace(0.005, 1000, 200)
    seconds, traced = timed(fewwords.frontier, need, meanings, betas, 50)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"3,300 meanings, 50 words, 200 β: {seconds:.1f} s, {peak:.2f} GB, {traced.converged=}")


if __name__ == "__main__":
    many_meanings()
    with TemporaryDirectory() as scratch:
        many_languages(Path(scratch))
