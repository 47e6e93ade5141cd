"""Tests of a difference between two groups of speakers: by shuffling them, or by resampling.

Each gives, for complexity, accuracy, ε and the gNID between the groups, the difference that is
expected by chance, and p.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd

from fewwords.core.arrays import Booleans, Floats
from fewwords.core.comparison import batch_gnid
from fewwords.core.fitting import fit_stack
from fewwords.core.frontier import Frontier
from fewwords.naming.resampling import TRACE, Speakers

PLACED = ["complexity", "accuracy", "epsilon"]
_TIE = 1e-7

Advance = Callable[[int], object]


def placed(frontier: Frontier, encoders: Floats) -> Floats:
    """Complexity, accuracy and ε of a stack of encoders, (systems, 3)."""
    return np.column_stack(list(fit_stack(frontier, encoders, PLACED).values()))


def differences(frontier: Frontier, first: Floats, second: Floats) -> Floats:
    """For stacks of encoders, (pairs, 4): the three differences, and the gNID between them."""
    apart = batch_gnid(first, second, frontier.domain.need)
    return np.column_stack([placed(frontier, first) - placed(frontier, second), apart])


def _upper_tail(observed: Floats, by_chance: Floats) -> Floats:
    return (1 + (by_chance >= observed - _TIE).sum(axis=0)) / (1 + len(by_chance))


def shuffle_test(
    frontier: Frontier,
    labels: pd.Index,
    responses: list[pd.DataFrame],
    shuffles: int,
    rng: np.random.Generator,
    advance: Advance,
) -> tuple[Floats, Floats]:
    """Deal the speakers out again. ``labels`` are the meanings that either group names.

    The test is exact only if the data is measured just as the shuffles are. So in both, a meaning
    that one side leaves unnamed gets everyone's distribution.
    """
    # Speakers belong to their own group, whatever their names.
    both = pd.concat(
        own.assign(speaker=2 * pd.factorize(own["speaker"])[0] + side, term=own["term"].astype(str))
        for side, own in enumerate(responses)
    )
    spellings = [set(own["term"]) for own in responses]
    if all(len({term.casefold() for term in terms}) == len(terms) for terms in spellings):
        # Each group's terms stand in that group's commonest letter case.
        both["term"] = both["term"].str.casefold()
    everyone = Speakers.of(both, labels)

    def measured(in_first: np.ndarray) -> Floats:
        return differences(frontier, *(everyone.pooled(s + TRACE) for s in (in_first, ~in_first)))

    as_given, draws = np.asarray(everyone.names % 2 == 0), []
    for size in everyone.batches(shuffles):
        draws.append(measured(_shuffled(as_given, size, rng)))
        advance(size)
    [observed], shuffled = measured(as_given[None]), np.vstack(draws)
    above, below = _upper_tail(observed, shuffled), _upper_tail(-observed, -shuffled)
    two_sided = np.minimum(2 * np.minimum(above, below), 1)
    return shuffled.mean(axis=0), np.append(two_sided[:-1], above[-1])


def resample_test(
    frontier: Frontier,
    groups: list[Speakers],
    resamples: int,
    rng: np.random.Generator,
    advance: Advance,
) -> tuple[Floats, Floats]:
    """Welch's t test of the differences, with variances and bias from each group's own speakers.

    The bias is what the larger group gains when it is cut down to the smaller one's size. The gNID
    between the two is set against that between two parts of one of them, whichever gives the larger
    p. Each choice errs toward finding no difference: drawing speakers with replacement, the usual
    way, finds too many where a meaning has few responses.
    """
    from scipy.special import stdtr

    sizes = np.array([len(group.names) for group in groups])
    whole = [group.pooled(np.ones((1, len(group.names)))) for group in groups]
    larger, twins, cuts = int(sizes.argmax()), [], []
    parts = np.maximum(sizes * sizes.min() // sizes.sum(), 1)
    for pools in max((list(group.batches(resamples)) for group in groups), key=len):
        split = []
        for group, size, part in zip(groups, sizes, parts, strict=True):
            chosen = _shuffled(np.arange(size) < part, pools, rng)
            one, other = (group.pooled(side + TRACE) for side in (chosen, ~chosen))
            split.append(batch_gnid(one, other, frontier.domain.need))
        twins.append(split)
        kept = _shuffled(np.arange(sizes.max()) < sizes.min(), pools, rng)
        cuts.append(placed(frontier, groups[larger].pooled(kept + TRACE)))
        advance(pools)

    [observed], cut = differences(frontier, *whole), np.vstack(cuts)
    gain = cut.mean(axis=0) - placed(frontier, whole[larger])[0]
    bias = gain if larger else -gain
    variances = np.array([_jackknife_variance(frontier, group) for group in groups]) + _TIE**2
    if sizes.min() < sizes.max():
        # A few speakers can agree by luck, so theirs is at least what as many of the others give.
        spread = cut.var(axis=0) / (1 - sizes.min() / sizes.max())
        variances[1 - larger] = np.maximum(variances[1 - larger], spread)
    freedom = variances.sum(axis=0) ** 2 / (variances**2 / (sizes[:, None] - 1)).sum(axis=0)
    t = np.abs(observed[:-1] - bias) / np.sqrt(variances.sum(axis=0))
    p = np.maximum(2 * stdtr(freedom, -t), 1 / (1 + resamples))
    apart = np.concatenate(twins, axis=1)
    return np.append(bias, apart.mean()), np.append(p, _upper_tail(observed[-1], apart.T).max())


def _shuffled(chosen: Booleans, pools: int, rng: np.random.Generator) -> Booleans:
    """For each pool, a random choice of as many speakers as are ``chosen``."""
    return rng.permuted(np.tile(chosen, (pools, 1)), axis=1)


def _jackknife_variance(frontier: Frontier, group: Speakers) -> Floats:
    """How much a group's scores vary among samples, from leaving out each speaker in turn."""
    everyone = np.arange(len(group.names))
    batches = np.split(everyone, np.cumsum(list(group.batches(len(everyone))))[:-1])
    without = (group.pooled((everyone != out[:, None]) + TRACE) for out in batches)
    return (len(everyone) - 1) * np.vstack([placed(frontier, one) for one in without]).var(axis=0)
