"""Iterating the update to a fixed point, with a given set of words."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fewwords.core.arrays import Floats
from fewwords.core.update import Bottleneck, Listener

_LONGEST_STEP = 1000.0


class Exchange(NamedTuple):
    """One update at one β: an encoder's listener, and the speaker's reply to that listener."""

    listener: Listener
    reply: Floats
    log_normalizer: Floats
    cost: float  # F/β in nats, less a constant of the domain; no update raises it
    gain: float  # how far the reply lowers F/β, in nats
    beta: float

    def growth(self, problem: Bottleneck) -> float:
        """The largest share by which the reply raises a word's use, over β."""
        ratios = (self.reply @ problem.need) / self.listener.mass[:, 0]
        return (float(ratios.max()) - 1) / self.beta


def exchange(problem: Bottleneck, listener: Listener, beta: float) -> Exchange:
    """Reply to ``listener``, and measure what the reply gains."""
    reply, log_normalizer = problem.speak(listener, beta)
    cost = -float(log_normalizer[0].astype(float) @ problem.need) / beta
    # The gain is the mean KL from encoder to reply. Its second-order form, unlike a
    # difference of two costs, is accurate in single precision.
    change = reply - listener.encoder
    total = reply + listener.encoder
    change *= np.divide(change, total, out=total)
    gain = float((change @ problem.need).sum()) / beta
    return Exchange(listener, reply, log_normalizer, cost, gain, beta)


def update(problem: Bottleneck, weights: Floats, beta: float) -> Exchange:
    """One whole update from the encoder proportional to ``weights``."""
    return exchange(problem, problem.listen(problem.admissible(weights)), beta)


def iterate(
    problem: Bottleneck, state: Exchange, is_settled: Callable[[Exchange], bool], cycles: int
) -> Exchange:
    """Update until ``is_settled``, for at most ``cycles`` extrapolations.

    This is SQUAREM (Varadhan and Roland 2008): two plain updates give a direction and a
    curvature, and the leap along them is shortened until it does not raise F.
    """
    beta, rounding = state.beta, float(np.finfo(problem.dtype).eps)
    for _ in range(cycles):
        if is_settled(state):
            break
        start = state.listener.encoder
        state = exchange(problem, problem.listen(state.reply), beta)
        if is_settled(state):
            break
        direction = state.listener.encoder - start
        curvature = state.reply - state.listener.encoder - direction
        metric = problem.need / (state.reply + start + 1e-6)
        speed = float(np.vdot(direction * metric, direction))
        bend = float(np.vdot(curvature * metric, curvature))
        step = min((speed / bend) ** 0.5, _LONGEST_STEP) if bend > 0 else 1.0
        while step > 1:
            leap = update(problem, start + 2 * step * direction + step**2 * curvature, beta)
            if leap.cost <= state.cost + rounding:
                state = leap
                break
            step /= 3
    return state
