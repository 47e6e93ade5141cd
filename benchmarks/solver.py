"""The solver beside the textbook method, on one core, at the paper's 1,500 β.

Usage: python benchmarks/solver.py [NEED:VARIANCE ...]
"""

import sys
from functools import partial
from operator import itemgetter
from unittest.mock import patch

import numpy as np
from threadpoolctl import threadpool_limits

import fewwords
from cases import color_domain, paper_betas, timed
from fewwords.core.update import Bottleneck
from textbook import textbook_frontier

# None of these was used to choose the solver's constants.
CASES = ["fold2:64", "fold4:36", "random7:100", "fold5:20"]


def main(cases: list[str]) -> None:
    betas = paper_betas()
    print(
        "| Need | σ² | Textbook | fewwords | Ratio | Worst excess | Strict | Ratio | Worst excess |"
    )
    print("|---" * 9 + "|")
    for case in cases:
        need, variance = case.split(":")
        domain = color_domain(need, float(variance))
        problem = domain.need, domain.meanings, betas
        slow, (complexity, accuracy) = timed(textbook_frontier, *problem)
        cells = [need, variance, f"{slow:.1f} s"]
        for solve in (fewwords.frontier, partial(fewwords.frontier, strict=True)):
            fast, ours = sorted((timed(solve, *problem) for _ in range(3)), key=itemgetter(0))[1]
            excess = (ours.complexity - complexity) / betas - (ours.accuracy - accuracy)
            cells += [f"{fast:.2f} s", f"{slow / fast:.0f}×", f"{excess.max():.0e}"]
        print(f"| {' | '.join(cells)} |", flush=True)
    matrix_products(*problem)


def matrix_products(need: np.ndarray, meanings: np.ndarray, betas: np.ndarray) -> None:
    """Repeat the products of one trace alone, beside the library's rate on large matrices."""
    with patch.object(Bottleneck, "listen", autospec=True, side_effect=Bottleneck.listen) as listen:
        fewwords.frontier(need, meanings, betas)
    words = [len(call.args[1]) for call in listen.call_args_list]
    table, large = np.ones(meanings.shape, np.float32), np.ones((3000, 3000), np.float32)
    seconds = sum(timed(np.matmul, table[:count], table)[0] for count in 2 * words)
    whole, _ = timed(fewwords.frontier, need, meanings, betas)
    best = min(timed(np.matmul, large, large)[0] for _ in range(3))
    print(
        f"\nProducts: {seconds / whole:.0%} of the time, at "
        f"{4 * sum(words) * table.size / seconds / 1e9:.0f} GFLOP/s. "
        f"A 3,000 × 3,000 product runs at {2 * 3000**3 / best / 1e9:.0f}."
    )


if __name__ == "__main__":
    with threadpool_limits(1):
        main(sys.argv[1:] or CASES)
