"""The solver beside the embo and dit packages, on one core, each solving single β from scratch.

Both peers build M × U × words arrays, so dit gets every eighth chip, and one random start.
"""

import warnings
from importlib import import_module
from unittest.mock import patch

import numpy as np
from embo import InformationBottleneck
from threadpoolctl import threadpool_limits

import fewwords
from cases import color_domain, timed
from fewwords.core.domain import Domain

DIT = import_module("dit.rate_distortion.blahut_arimoto")
BETAS = (1.03, 1.5, 8.0)


def with_fewwords(domain: Domain, beta: float) -> float:
    traced = fewwords.frontier(domain.need, domain.meanings, [beta])
    return float(traced.complexity[0] / beta - traced.accuracy[0])


def with_embo(domain: Domain, beta: float) -> float:
    options = {"minbeta": beta, "maxbeta": beta, "numbeta": 1, "ensure_monotonic_bound": False}
    complexity, accuracy, *_ = InformationBottleneck(pxy=domain.joint, **options).get_bottleneck()
    return float(complexity[0] / beta - accuracy[0])


def with_dit(domain: Domain, beta: float) -> float:
    # dit scores one of its fixed starts, a single word, as having no distortion, so that start
    # always wins. Its iteration is given a random start instead.
    def from_random_start(p_x, beta, distortion, max_iters, restarts):
        start = np.random.default_rng(0).dirichlet(np.ones(len(p_x)), len(p_x))
        return DIT._blahut_arimoto(p_x, beta, start, distortion, max_iters)

    with patch.object(DIT, "blahut_arimoto", from_random_start):
        _, triple = DIT.blahut_arimoto_ib(domain.joint, beta)
    encoder = triple.sum(axis=1) / domain.need[:, None]
    return float(domain.complexity(encoder) / beta - domain.accuracy(encoder))


def main() -> None:
    whole = color_domain("uniform", 64)
    with_fewwords(whole, 1.5)  # Loads the compiled solver.
    chips = np.arange(len(whole.need)) % 8 == 0
    print("| Peer | Chips | β | Peer (s) | fewwords (s) | Peer's F/β | fewwords' F/β |")
    print("|---|---|---|---|---|---|---|")
    for name, peer, domain in (
        ("embo", with_embo, whole),
        ("dit", with_dit, whole.restricted(chips)),
    ):
        for beta in BETAS:
            (slow, theirs), (fast, ours) = (timed(f, domain, beta) for f in (peer, with_fewwords))
            print(
                f"| {name} | {len(domain.need)} | {beta} | {slow:.1f} | {fast:.3f} "
                f"| {theirs:.5f} | {ours:.5f} |",
                flush=True,
            )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        main()
