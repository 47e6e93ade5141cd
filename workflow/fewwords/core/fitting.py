"""Fitting naming systems to a frontier, many at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from fewwords.core.arrays import Floats, Integers, normalized
from fewwords.core.comparison import agreement, distance, mode_map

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
# Padding so small an encoder costs less than another stack would.
_FEW_CELLS = 300


def fit_stack(
    frontier: "Frontier",
    encoders: Floats,
    measures: Sequence[str] = MEASURES,
    *,
    regardless: bool = False,
) -> dict[str, Floats]:
    """Each of ``measures`` for a stack of unchecked encoders, (systems, M, words).

    Where the frontier jumps over a system's accuracy, its two sides fit about equally well and
    neither resembles the system. gNID and NID are then NaN; β and ε still hold. To repeat a
    study that compared them ``regardless``, ask for the measure "unmatched" too, which is 1 there.
    """
    domain, need = frontier.domain, frontier.domain.need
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
    found["unmatched"] = (~near).astype(float)
    if compared := [measure for measure in ("gnid", "nid") if measure in measures]:
        for fitted, optima, own in _optima(frontier, np.where(near | regardless, index, -1)):
            for measure in compared:
                systems, rivals = encoders[fitted], optima
                if measure == "nid":
                    systems, rivals = mode_map(systems, need), mode_map(rivals, need)
                found[measure][fitted] = distance(
                    agreement(systems, rivals[own], need),
                    agreement(systems, systems, need),
                    agreement(rivals, rivals, need)[own],
                )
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


def _optima(frontier: "Frontier", index: Integers) -> Iterator[tuple[Integers, Floats, Integers]]:
    """In batches: the systems whose ``index`` is not −1, their optima, and which is whose."""
    distinct = np.unique(index[index >= 0])
    for places, stack in _stacks([frontier.weights_at(one).T for one in distinct.tolist()]):
        fitted = np.flatnonzero(np.isin(index, distinct[places]))
        fitted = fitted[index[fitted].argsort(kind="stable")]
        own, optima = np.searchsorted(distinct[places], index[fitted]), normalized(stack)
        step = max(_CELLS_AT_ONCE // stack[0].size, 1)
        for start in range(0, len(fitted), step):
            some = own[start : start + step]
            yield fitted[start : start + step], optima[some[0] : some[-1] + 1], some - some[0]


def _stacks(encoders: Sequence[Floats]) -> Iterator[tuple[list[int], Floats]]:
    """Encoders of like width, with their places. Unused words pad them, and change no score."""
    alike = defaultdict(list)
    for place, encoder in enumerate(encoders):
        alike[(encoder.shape[1] - 1).bit_length() if encoder.size > _FEW_CELLS else 0].append(place)
    for places in alike.values():
        count, width = len(encoders[places[0]]), max(encoders[one].shape[1] for one in places)
        step = max(_CELLS_AT_ONCE // (max(count, width) * width), 1)
        for start in range(0, len(places), step):
            some = places[start : start + step]
            stack = np.zeros((len(some), width, count))
            for layer, place in zip(stack, some, strict=True):
                layer[: encoders[place].shape[1]] = encoders[place].T
            yield some, stack.mT
