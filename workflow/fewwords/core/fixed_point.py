"""Measuring how far an encoder is from a fixed point of the update, and leaping toward one.

Plain updates creep where F is flat. But an update is a step down F's gradient, so the quasi-Newton
method L-BFGS (Nocedal 1980) can learn F's curvature from the last few. The curvature changes little
from one β to the next, so what it has learned is kept for as long as the words stay the same.
"""

from typing import NamedTuple

import numpy as np

from fewwords.core.arrays import Floats
from fewwords.core.compiled import inner
from fewwords.core.policy import Limits

REMEMBERED = 4
# A leap lowers no probability to less than this share of the plain reply's.
_DEEPEST_CUT = 0.1
_MOST_BOOST = 100.0
# In nats. A gain that is asked for near β = 1 stays above rounding error.
_SMALLEST_GAIN = 1e-14


class Reply(NamedTuple):
    """The speaker's reply to an encoder's listener, and what it shows about that encoder."""

    encoder: Floats
    slope: Floats  # the gradient of F
    cost: float  # F/β if the listener stayed as it is; no update raises it
    settled: bool
    allowed: float  # the most that the reply may lower F/β, for the encoder to be settled


@inner
def judged(
    need: Floats,
    encoder: Floats,
    mass: Floats,
    spoken: tuple[Floats, Floats],
    beta: float,
    limits: Limits,
) -> Reply:
    """Compare an encoder, whose words have ``mass``, with what ``speak`` replied to it."""
    (reply, log_normalizer), slope = spoken, np.empty(encoder.shape)
    cost = gain = growth = 0.0
    for m in range(len(need)):
        cost -= need[m] * log_normalizer[m] / beta
    for w in range(len(reply)):
        added = 0.0
        for m in range(len(need)):
            # The slope is p(m) ln(encoder/reply), and the gain is the mean KL between the two.
            # These forms agree with them near a fixed point, and are not lost in rounding.
            change = reply[w, m] - encoder[w, m]
            slope[w, m] = steepness = -2 * need[m] * change / (reply[w, m] + encoder[w, m])
            gain -= steepness * change / 2
            added += need[m] * change
        growth = max(growth, added / mass[w])
    allowed = max(-cost * limits.gains[min(len(reply), limits.max_words)], limits.least_gain)
    if 0 < beta - 1 < limits.flat:
        allowed = max(allowed * (beta - 1) / limits.flat, min(allowed, _SMALLEST_GAIN))
    settled = gain <= beta * allowed and growth <= beta * limits.growth
    return Reply(reply, slope, cost, settled, allowed)


@inner
def remember(
    memory: Floats, known: np.int64, old: Floats, old_slope: Floats, new: Floats, new_slope: Floats
) -> np.int64:
    """Note a move between two encoders. Returns how many moves are then known.

    ``memory`` is a ring of the last moves and the changes in slope, (REMEMBERED, 2, cells + 1). The
    last cell holds their product, the curvature. Where that is not positive, all is forgotten.
    """
    slot, curvature = known % REMEMBERED, 0.0
    old, old_slope, new, new_slope = old.ravel(), old_slope.ravel(), new.ravel(), new_slope.ravel()
    for i in range(len(new)):
        memory[slot, 0, i] = move = new[i] - old[i]
        memory[slot, 1, i] = bend = new_slope[i] - old_slope[i]
        curvature += move * bend
    memory[slot, 0, -1] = curvature
    return known + 1 if curvature > 0 else np.int64(0)


@inner
def leap(need: Floats, encoder: Floats, reply: Reply, memory: Floats, known: np.int64) -> Floats:
    """Weights for the next encoder, by the two loops of L-BFGS around a plain update."""
    step, shares = np.empty(encoder.shape), np.empty(REMEMBERED)
    cells, slope, oldest = step.ravel(), reply.slope.ravel(), max(int(known) - REMEMBERED, 0)
    for i in range(len(cells)):
        cells[i] = slope[i]
    for move in range(known - 1, oldest - 1, -1):
        slot, share = move % REMEMBERED, 0.0
        for i in range(len(cells)):
            share += memory[slot, 0, i] * cells[i]
        shares[slot] = share = share / memory[slot, 0, -1]
        for i in range(len(cells)):
            cells[i] -= share * memory[slot, 1, i]

    for w in range(len(encoder)):
        added = mass = use = 0.0
        for m in range(len(need)):
            step[w, m] *= (encoder[w, m] + reply.encoder[w, m]) / (2 * need[m])
            added += need[m] * step[w, m]
            mass += need[m] * encoder[w, m]
            use += need[m] * encoder[w, m] * encoder[w, m]
        # A word that wins few of its own meanings has far to grow or shrink before that slows it.
        boost = min(max(mass / (2 * use) - 1, 0.0), _MOST_BOOST) * added / mass
        for m in range(len(need)):
            step[w, m] += boost * encoder[w, m]

    for move in range(oldest, known):
        slot, share = move % REMEMBERED, 0.0
        for i in range(len(cells)):
            share += memory[slot, 1, i] * cells[i]
        share = shares[slot] - share / memory[slot, 0, -1]
        for i in range(len(cells)):
            cells[i] += share * memory[slot, 0, i]
    now, plain = encoder.ravel(), reply.encoder.ravel()
    for i in range(len(cells)):
        cells[i] = max(now[i] - cells[i], _DEEPEST_CUT * plain[i])
    return step
