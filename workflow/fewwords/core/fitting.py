"""Fitting naming systems to a frontier, many at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from fewwords.core.arrays import Floats
from fewwords.core.comparison import batch_gnid, mode_map

if TYPE_CHECKING:
    from fewwords.core.frontier import Frontier

MEASURES = ("complexity", "accuracy", "beta", "epsilon", "gnid", "nid")
NO_OPTIMUM = (
    "no optimum is singled out, because the best-fitting one differs from this system "
    "in accuracy by a tenth of I(M;U) or more"
)
"""Why gNID and NID are NaN."""
# As a share of I(M;U). The bits added to it keep rounding error from counting where I(M;U) is 0.
_FARTHEST, _ROUNDING = 0.1, 1e-13
_CELLS_AT_ONCE = 2_000_000


def fit_stack(
    frontier: "Frontier", encoders: Floats, measures: Sequence[str] = MEASURES
) -> dict[str, Floats]:
    """Each of ``measures`` for a stack of unchecked encoders, (systems, M, words).

    Where the frontier jumps over a system's accuracy, its two sides fit about equally well and
    neither resembles the system. gNID and NID are then NaN; β and ε still hold.
    """
    domain = frontier.domain
    complexity, accuracy = domain.complexity(encoders), domain.accuracy(encoders)
    index, epsilon = frontier.gap(complexity, accuracy)
    found = {
        "complexity": complexity,
        "accuracy": accuracy,
        "beta": frontier.beta[index],
        "epsilon": epsilon,
        "gnid": np.full(len(encoders), np.nan),
        "nid": np.full(len(encoders), np.nan),
    }
    near = np.abs(accuracy - frontier.accuracy[index]) < _FARTHEST * domain.information + _ROUNDING
    for nearest in np.unique(index[near]) if {"gnid", "nid"} & set(measures) else []:
        fitted, optimum = near & (index == nearest), frontier.encoder(frontier.beta[nearest])
        found["gnid"][fitted] = batch_gnid(encoders[fitted], optimum, domain.need)
        if "nid" in measures:
            maps = mode_map(encoders[fitted]), mode_map(optimum)
            found["nid"][fitted] = batch_gnid(*maps, domain.need)
    return {measure: found[measure] for measure in measures}


def fit_each(
    frontier: "Frontier", encoders: Sequence[Floats], measures: Sequence[str] = MEASURES
) -> dict[str, Floats]:
    """:func:`fit_stack` for unchecked encoders, each (M, words), of any widths."""
    found: dict[str, Floats] = {measure: np.empty(len(encoders)) for measure in measures}
    for places, stack in _stacks(encoders):
        for measure, values in fit_stack(frontier, stack, measures).items():
            found[measure][places] = values
    return found


def _stacks(encoders: Sequence[Floats]) -> Iterator[tuple[list[int], Floats]]:
    """Encoders of like width, with their places. Unused words pad them, and change no score."""
    alike = defaultdict(list)
    for place, encoder in enumerate(encoders):
        alike[(encoder.shape[1] - 1).bit_length()].append(place)
    for places in alike.values():
        count, width = len(encoders[places[0]]), max(encoders[one].shape[1] for one in places)
        step = max(_CELLS_AT_ONCE // (max(count, width) * width), 1)
        for start in range(0, len(places), step):
            some = places[start : start + step]
            stack = np.zeros((len(some), width, count))
            for layer, place in zip(stack, some, strict=True):
                layer[: encoders[place].shape[1]] = encoders[place].T
            yield some, stack.mT
