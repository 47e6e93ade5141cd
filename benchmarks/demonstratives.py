"""The cost grid beside a plain implementation, on one core.

Usage: python benchmarks/demonstratives.py [--decay MU] [--every-cell]

It reads the tables of `snakemake demonstratives`. The plain time is that of 16 random cells, scaled
to the grid. With --every-cell, which takes minutes, all cells' mean gNID are compared.
"""

import argparse
import time

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from demonstratives_plain import plain_mean_gnid, plain_model, plain_trace
from fewwords.studies.demonstratives.model import betas_of, count_matrix, smoothed
from fewwords.studies.demonstratives.searches import priors_of, search_costs

TRACE = {"highest_beta": 100, "steps": 1500, "updates": 20}
COSTS = {"reach": 5, "steps": 20}


def main(decay, every_cell):
    counts, languages = (
        pd.read_parquet(f"results/demonstratives/{name}.parquet")
        for name in ("counts", "languages")
    )
    priors, betas = priors_of(smoothed(count_matrix(counts))), betas_of(TRACE)
    paradigms = languages["paradigm"].dropna().tolist()

    def plain(cells):
        models = [plain_model(priors[c.prior], c.goal, c.source, decay) for c in cells.itertuples()]
        need, meanings = (np.squeeze(part) for part in zip(*models, strict=True))
        optima = plain_trace(need, meanings, betas, TRACE["updates"]).reshape(len(betas), -1, 9, 9)
        return [plain_mean_gnid(*m, optima[:, i], betas, paradigms) for i, m in enumerate(models)]

    start = time.process_time()
    grid = search_costs(counts, languages, decay, COSTS, TRACE, part=0, parts=1)
    fast, start = time.process_time() - start, time.process_time()
    compared = grid.sample(16, random_state=0)
    expected = np.ravel([plain(compared.iloc[[cell]]) for cell in range(len(compared))])
    slow = (time.process_time() - start) * len(grid) / len(compared)
    if every_cell:
        # A mirror image has the very same costs, so the plain result is the same.
        mirrored = (grid["goal"] < 0) | ((grid["goal"] == 0) & (grid["source"] < 0))
        compared = grid.assign(**{c: grid[c].mask(mirrored, -grid[c]) for c in ("goal", "source")})
        half = grid.loc[~mirrored, ["goal", "source", "prior"]]
        half["plain"] = np.concatenate([plain(half[i : i + 64]) for i in range(0, len(half), 64)])
        expected = compared.merge(half, how="left")["plain"].to_numpy()

    difference = np.abs(compared["mean_gnid"].to_numpy() - expected).max()
    print("| μ | Cells | Plain (s) | fewwords (s) | Ratio | Compared | Largest gNID difference |")
    print("|---|---|---|---|---|---|---|")
    print(
        f"| {decay} | {len(grid):,} | {slow:.0f} | {fast:.1f} | {slow / fast:.0f} "
        f"| {len(compared):,} | {difference:.1e} |"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decay", type=float, default=0.2)
    parser.add_argument("--every-cell", action="store_true")
    with threadpool_limits(1):
        main(**vars(parser.parse_args()))
