"""Tracing the information-bottleneck frontier of a domain."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from fewwords.core.arrays import Floats, one_hot
from fewwords.core.domain import Domain
from fewwords.core.frontier import Frontier
from fewwords.core.information import entropy
from fewwords.core.limits import MAX_ENCODER_CELLS, check_counts, check_size, checked_betas
from fewwords.core.partitions import best_partition
from fewwords.core.policy import NATS_PER_BIT, Policy
from fewwords.errors import InputError
from fewwords.progress import progress_bar

MAX_TABLE_CELLS = 50_000_000
MAX_UPDATE_SIZE = 4_000_000_000


def default_betas(domain: Domain, count: int = 400) -> Floats:
    """β from 1, where one word is optimal, to where accuracy is within 0.1% of I(M;U).

    The identity's F bounds the accuracy lost at β by H(M)/β, which gives the upper end. Steps are
    even in ln(β − 1), because sharp meanings gain their first words just above β = 1.
    """
    ratio = float(entropy(domain.need)) / max(domain.information, 1e-8)
    highest = 1000 * max(ratio, 1)
    return np.concatenate([[1.0], 1 + np.geomspace(max(ratio - 1, 0.1) / 300, highest, count - 1)])


def frontier(
    need: ArrayLike,
    meanings: ArrayLike,
    betas: ArrayLike | None = None,
    max_words: int | None = None,
    *,
    refine: bool | None = None,
    strict: bool = False,
    tolerance: float | None = None,
    searches: int | None = None,
    seed: int = 0,
    progress: bool = True,
) -> Frontier:
    """Minimize F = I(M;W) − β I(W;U) over encoders q(w|m), at each β.

    Args:
        need: p(m), shape (M,), summing to one. Zeros are allowed.
        meanings: p(u|m), shape (M, U), each row summing to one. Zeros are allowed.
        betas: The trade-offs, in any order. By default 400 from one word to full accuracy.
        max_words: The most words an encoder may use. By default one per meaning.
        refine: Whether to add β until neighboring optima differ in accuracy by at most 2% of
            I(M;U), or the jump between them is real. By default, only if no ``betas`` are given.
        strict: Whether to settle rare words in a large problem too. They hardly affect F, but they
            decide ``Frontier.optimality``. It takes up to three times as long.
        tolerance: A β is done when an update lowers F by less than this share of |F|. By default
            from 1e-9 for small problems to 3e-6 for large ones, or 1e-6 if strict.
        searches: About how many times to look for words that annealing has lost, besides where
            the frontier jumps; 0 for never. By default from 20 for small problems to 8.
        seed: Fixes where those searches start.
        progress: Whether to show a bar on a terminal once the work has taken a few seconds.

    Raises:
        InputError: If an argument is malformed, or the problem exceeds a stated limit.

    Warns:
        RuntimeWarning: If some β did not converge; see ``Frontier.settled``.

    >>> meanings = [[0.8, 0.2, 0.0], [0.7, 0.3, 0.0], [0.0, 0.1, 0.9]]
    >>> traced = frontier([0.25, 0.25, 0.5], meanings, betas=[1, 5, 1000])
    >>> traced.words.tolist(), traced.complexity.round(2).tolist(), traced.converged
    ([1, 2, 3], [0.0, 1.0, 1.5], True)
    """
    domain = Domain.checked(need, meanings)
    grid = default_betas(domain) if betas is None else checked_betas(betas)
    check_counts(1, max_words=max_words)
    check_counts(0, searches=searches, seed=seed)
    if tolerance is not None and not 0 < tolerance < 1:
        raise InputError(f"tolerance must be between 0 and 1, not {tolerance!r}")
    words = _checked_words(domain, max_words, len(grid))
    # Numba is slow to import, and a stored frontier does not need it.
    from fewwords.core.annealing import Annealer

    policy = Policy.of(domain, float(grid[-1]), words, strict, tolerance, searches)
    annealer = Annealer(domain, grid, policy, seed)
    with progress_bar("Tracing the frontier", int((grid > 1).sum()), shown=progress) as bar:
        labels = best_partition(domain, words, policy.partitions, seed)
        annealer.descend(one_hot(labels, labels.max() + 1).T, bar.update)
        annealer.improve()
        annealer.close_gaps(refine=betas is None if refine is None else refine)

    encoders, complexity, accuracy, settled = zip(*annealer.solutions, strict=True)
    traced = Frontier(
        domain,
        beta=np.array(annealer.betas),
        complexity=np.array(complexity) / NATS_PER_BIT,
        accuracy=np.minimum(np.array(accuracy) / NATS_PER_BIT, domain.information),
        words=np.array([len(encoder) for encoder in encoders]),
        settled=np.array(settled),
        weights_at=encoders.__getitem__,
    )
    if not traced.converged:
        message = (
            f"the frontier did not converge at {(~traced.settled).sum()} of {len(traced.beta)} β"
        )
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return traced


def _checked_words(domain: Domain, max_words: int | None, betas: int) -> int:
    count, states = domain.meanings.shape
    words = min(max_words or count, count)
    check_size("meanings × states", count * states, MAX_TABLE_CELLS, "use fewer of either")
    fewer = "lower max_words"
    check_size("words × meanings × states", words * count * states, MAX_UPDATE_SIZE, fewer)
    check_size("β × words × meanings", betas * words * count, MAX_ENCODER_CELLS, fewer)
    return int(words)
