"""The rate–distortion curve: the speaker's half of the update, with a listener who stays fixed."""

import warnings
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from fewwords.core.arrays import Booleans, Floats, checked_distribution, checked_numbers
from fewwords.core.compiled import kernel
from fewwords.core.fixed_point import REMEMBERED, judged, leap, remember
from fewwords.core.frontier import nearest_index
from fewwords.core.information import mutual_information
from fewwords.core.labels import aligned
from fewwords.core.limits import MAX_ENCODER_CELLS, check_size, checked_betas
from fewwords.core.policy import Limits
from fewwords.core.update import FLOOR, admissible, speak
from fewwords.errors import InputError

# In nats. By Blahut's bound, R + βD is above its least by no more than any word's use still grows.
_GROWTH = 5e-6
_GAIN = 1e-12
_MOST_UPDATES = 20_000
# Each β starts with this share of use spread evenly, so that unused words can come back.
_REVIVED = 1e-4


@dataclass(frozen=True, eq=False)
class RateDistortion:
    """The encoders that minimize I(M;W) + β E[d]. Every array is ordered by rising β."""

    beta: Floats
    """The slope −dR/dD, in nats for each unit of distortion: q(w|m) ∝ q(w) exp(−β d(m, w))."""
    rate: Floats
    """I(M;W), in bits."""
    distortion: Floats
    """The expected distortion, E[d]."""
    settled: Booleans
    """Whether each point is proved to be within 1e-5 bits of the curve."""
    _encoders: Floats = field(repr=False)

    def encoder(self, beta: float) -> Floats:
        """The optimal q(w|m), shape (M, words), at the nearest traced β."""
        return self._encoders[nearest_index(self.beta, beta)].T.copy()


def rate_distortion(
    need: ArrayLike, distortion: ArrayLike, betas: ArrayLike | None = None
) -> RateDistortion:
    """The least I(M;W) at each expected distortion, by the method of Blahut (1972).

    Args:
        need: p(m), shape (M,), summing to one.
        distortion: d(m, w), shape (M, words): the cost of saying w for m. Any finite numbers.
        betas: The slopes, in any order. By default 200, from no rate to the least distortion.

    Warns:
        RuntimeWarning: If some β did not converge; see ``RateDistortion.settled``.

    >>> curve = rate_distortion([0.5, 0.5], [[0, 1], [1, 0]], betas=[0, np.log(9)])
    >>> curve.rate.round(3).tolist(), curve.distortion.round(3).tolist()
    ([0.0, 0.531], [0.5, 0.1])
    """
    _, (distortion, need) = aligned(distortion=distortion, need=need)
    weights = checked_distribution(need, "need", ndim=1)
    costs = checked_numbers(distortion, "distortion", ndim=2).T
    if costs.shape[1] != len(weights):
        raise InputError(
            f"shapes do not match: distortion has shape {costs.T.shape}, "
            f"but needs one row for each of the need's {len(weights)} meanings"
        )
    affinity = np.ascontiguousarray(costs.min(axis=0) - costs)
    grid = _default_betas(-affinity) if betas is None else checked_betas(betas)
    check_size("β × words × meanings", len(grid) * costs.size, MAX_ENCODER_CELLS, "use fewer β")

    encoders, settled = np.zeros((len(grid), *costs.shape)), np.ones(len(grid), bool)
    mass, floored = np.full(len(costs), 1 / len(costs)), np.maximum(weights, FLOOR)
    for index, beta in reversed(list(enumerate(grid.tolist()))):
        if beta == 0:
            # Any encoder with no rate is then optimal; the curve ends at the least distorted.
            encoders[index, (costs @ weights).argmin()] = 1
        else:
            limits = Limits(
                np.zeros(1), least_gain=_GAIN / beta, growth=_GROWTH / beta, rounding=1e-14 / beta
            )
            start = speak(affinity, mass + _REVIVED / len(mass), beta)[0]
            encoders[index], settled[index] = _settle(floored, affinity, start, beta, limits)
            mass = encoders[index] @ weights
    if not settled.all():
        message = f"the curve did not converge at {(~settled).sum()} of {len(grid)} β"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    joint = encoders * weights
    return RateDistortion(
        grid, mutual_information(joint), np.tensordot(joint, costs), settled, encoders
    )


def _default_betas(regrets: Floats) -> Floats:
    """From 0 to where a word that is worse than a meaning's best is all but never used for it."""
    if not (regrets > 0).any():
        return np.zeros(1)
    least = regrets[regrets > 1e-9 * regrets.max()].min()
    return np.append(0, np.geomspace(0.01 / regrets.max(), 20 / least, 199))


@kernel
def _settle(
    need: Floats, affinity: Floats, encoder: Floats, beta: float, limits: Limits
) -> tuple[Floats, bool]:
    memory, known = np.empty((REMEMBERED, 2, encoder.size + 1)), np.int64(0)
    mass = (encoder * need).sum(axis=1)
    reply = judged(need, encoder, mass, speak(affinity, mass, beta), beta, limits)
    for _ in range(_MOST_UPDATES):
        if reply.settled:
            break
        trial = admissible(leap(need, encoder, reply, memory, known) if known else reply.encoder)
        mass = (trial * need).sum(axis=1)
        answer = judged(need, trial, mass, speak(affinity, mass, beta), beta, limits)
        if known and answer.cost > reply.cost + limits.rounding:
            known = np.int64(0)
        else:
            known = remember(memory, known, encoder, reply.slope, trial, answer.slope)
            encoder, reply = trial, answer
    return reply.encoder, reply.settled
