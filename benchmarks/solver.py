"""The solver beside the textbook method, on one core, at the paper's 1,500 β.

Usage: python benchmarks/solver.py [NEED:VARIANCE ...]
"""

import sys

from threadpoolctl import threadpool_limits

import fewwords
from cases import color_domain, paper_betas, timed
from textbook import textbook_frontier

# None of these was used to choose the solver's constants.
CASES = ["fold2:64", "fold4:36", "random7:100", "uniform:150"]


def main(cases: list[str]) -> None:
    betas = paper_betas()
    print("| Need | σ² | Textbook (s) | fewwords (s) | Ratio | F/β less the textbook's (bits) |")
    print("|---|---|---|---|---|---|")
    for case in cases:
        need, variance = case.split(":")
        domain = color_domain(need, float(variance))
        problem = domain.need, domain.meanings, betas
        slow, (complexity, accuracy) = timed(textbook_frontier, *problem)
        runs = sorted((timed(fewwords.frontier, *problem) for _ in range(3)), key=lambda r: r[0])
        fast, ours = runs[1]
        excess = (ours.complexity - complexity) / betas - (ours.accuracy - accuracy)
        print(
            f"| {need} | {variance} | {slow:.1f} | {fast:.2f} | {slow / fast:.0f} "
            f"| {excess.min():.1e} to {excess.max():+.1e} |",
            flush=True,
        )


if __name__ == "__main__":
    with threadpool_limits(1):
        main(sys.argv[1:] or CASES)
