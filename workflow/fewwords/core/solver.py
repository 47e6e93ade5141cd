"""Tracing the information-bottleneck frontier of a domain."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from fewwords.core.annealing import Annealer
from fewwords.core.arrays import Floats, checked_numbers, one_hot
from fewwords.core.domain import Domain
from fewwords.core.frontier import Frontier
from fewwords.core.information import entropy
from fewwords.core.limits import MAX_BETA, check_counts, check_size
from fewwords.core.partitions import best_partition
from fewwords.core.update import Bottleneck
from fewwords.errors import InputError
from fewwords.progress import progress_bar

MAX_TABLE_CELLS = 50_000_000
MAX_UPDATE_SIZE = 4_000_000_000
MAX_ENCODER_CELLS = 1_000_000_000
MAX_BETAS = 100_000

# Up to this many multiplications per update, the interpreter's overhead dominates, so double
# precision, a tight tolerance and frequent searches cost little.
_SMALL = 250_000
_SMALL_SEARCHES, _LARGE_SEARCHES = 160, 8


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
        refine: Whether to add β where neighboring optima are far apart. By default, only if no
            ``betas`` are given.
        strict: Whether to settle rare words too. They hardly affect F, but they decide
            ``Frontier.optimality``. Large problems take 1.5 to 3 times as long.
        tolerance: A β is done when an update lowers F by less than this share of |F|. By default
            1e-10 for small problems. Large ones use single precision and 3e-6, or 1e-6 if strict.
        searches: At how many β to look for words that annealing has lost. By default 160
            for small problems, and 8 for large ones.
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
    grid = default_betas(domain) if betas is None else _checked_betas(betas)
    check_counts(1, max_words=max_words)
    check_counts(0, searches=searches, seed=seed)
    words = _checked_words(domain, max_words, len(grid))
    count, states = domain.meanings.shape
    # A logarithm or an exponential costs about as much as 50 multiplications.
    small = words * count * (states + 50) <= _SMALL
    annealer = Annealer(
        Bottleneck(domain.need, domain.meanings, np.float64 if small else np.float32),
        max_words=words,
        tolerance=tolerance or (1e-10 if small else 1e-6 if strict else 3e-6),
        strict=strict or small,
        rng=np.random.default_rng(seed),
    )

    # At β ≤ 1, F ≥ (1 − β) I(M;W) ≥ 0, so one word is exactly optimal.
    solutions = [annealer.one_word] * int((grid <= 1).sum())
    if len(above := grid[grid > 1]):
        if searches is None:
            searches = _SMALL_SEARCHES if small else _LARGE_SEARCHES
        searched = np.zeros(len(above), bool)
        searched[np.linspace(0, len(above) - 1, searches).round().astype(int)] = True
        with progress_bar("Tracing the frontier", len(above), shown=progress) as bar:
            labels = best_partition(domain, words, restarts=200 if small else 4, seed=seed)
            start = one_hot(labels, labels.max() + 1).T
            solutions += annealer.trace(start, above, searched, bar.update)

    encoders = [solution.encoder for solution in solutions]
    traced = Frontier(
        domain,
        beta=grid,
        complexity=np.array([solution.complexity for solution in solutions]),
        accuracy=np.array([solution.accuracy for solution in solutions]),
        words=np.array([len(encoder) for encoder in encoders]),
        settled=np.array([solution.settled for solution in solutions]),
        weights_at=encoders.__getitem__,
    )
    if not traced.converged:
        message = f"the frontier did not converge at {(~traced.settled).sum()} of {len(grid)} β"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return traced


def _checked_betas(betas: ArrayLike) -> Floats:
    grid = np.unique(checked_numbers(np.atleast_1d(betas), "betas", ndim=1))
    if grid[0] < 0 or grid[-1] > MAX_BETA:
        raise InputError(f"betas must be between 0 and {MAX_BETA:g}")
    return grid


def _checked_words(domain: Domain, max_words: int | None, betas: int) -> int:
    count, states = domain.meanings.shape
    words = min(max_words or count, count)
    check_size("meanings × states", count * states, MAX_TABLE_CELLS, "use fewer of either")
    check_size("the number of β", betas, MAX_BETAS, "use fewer β")
    fewer = "lower max_words"
    check_size("words × meanings × states", words * count * states, MAX_UPDATE_SIZE, fewer)
    check_size("β × words × meanings", betas * words * count, MAX_ENCODER_CELLS, fewer)
    return int(words)
