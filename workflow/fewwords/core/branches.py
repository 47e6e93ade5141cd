"""Following one branch of solutions through a run of β. This loop is where the time goes.

It is one long function because Numba optimizes a callee again inside each caller: every level of
calls above the update would add a second to the first run.
"""

import numpy as np

from fewwords.core.arrays import Floats
from fewwords.core.compiled import inner, kernel
from fewwords.core.fixed_point import REMEMBERED, judged, leap, remember
from fewwords.core.policy import Limits
from fewwords.core.update import Bottleneck, admissible, listen, speak
from fewwords.core.vocabulary import merged, review

# The compiled loops take no infinities.
NO_LIMIT = 1e300
_CELLS_AT_ONCE = 2_000_000
# Among this many words, one that is due to be merged can wait for the next β.
_MANY_WORDS = 32
# A straight line is trusted for this many times the distance between its two points.
_FARTHEST_REACH = 3.0


@kernel
def follow(
    problem: Bottleneck, start: Floats, betas: Floats, ceilings: Floats, limits: Limits
) -> list[tuple[Floats, float, float, bool, int]]:
    """Settle the encoder proportional to ``start`` at each of ``betas`` in turn.

    Returns the encoders, each with its complexity, its accuracy, whether it settled, and how many
    β it serves. The run ends before a β at which F/β is not under its ceiling, or when its encoders
    have taken much memory.
    """
    need, memory, known = problem.need, np.empty((REMEMBERED, 2, start.size + 1)), np.int64(0)
    # Numba infers the list's type from this first entry, which is left out at the end.
    found = [(start, 0.0, 0.0, False, 0)]
    last = earlier = start
    last_beta = earlier_beta = 0.0
    index, stride, cells = 0, 1, 0
    while index < len(betas) and cells < _CELLS_AT_ONCE:
        # 1. Guess the encoder from the last two.
        beta = betas[index]
        encoder = admissible(_predicted(earlier, earlier_beta, last, last_beta, beta))

        # 2. Alternate updates and merges until neither helps.
        rounds = limits.rounds + len(encoder)
        while True:
            listener = listen(problem, encoder)
            spoken = speak(listener.affinity, listener.mass, beta)
            reply = judged(need, encoder, listener.mass, spoken, beta, limits)
            overshot = False
            for _ in range(limits.updates):
                if reply.settled:
                    break
                # A leap that raised F is dropped for a plain update, which cannot.
                trial = reply.encoder
                if not overshot:
                    trial = admissible(leap(need, encoder, reply, memory, known))
                heard = listen(problem, trial)
                spoken = speak(heard.affinity, heard.mass, beta)
                answer = judged(need, trial, heard.mass, spoken, beta, limits)
                overshot = not overshot and answer.cost > reply.cost + limits.rounding
                if overshot:
                    known = np.int64(0)
                else:
                    known = remember(memory, known, encoder, reply.slope, trial, answer.slope)
                    encoder, listener, reply = trial, heard, answer

            complexity, accuracy, staying, owners = review(problem, listener, beta, limits)
            onward, leaving, rounds = reply.encoder, len(encoder) - staying, rounds - 1
            if leaving:
                onward, last = merged(onward, owners, staying), merged(last, owners, staying)
                known = np.int64(0)
            can_wait = staying if index > 0 and len(encoder) <= limits.max_words else 0
            if rounds == 0 or (reply.settled and leaving * _MANY_WORDS <= can_wait):
                break
            encoder = onward
        if complexity / beta - accuracy >= ceilings[index]:
            break

        # 3. If it barely moved, keep it for the later β at which it is still settled. Asking takes
        # no matrix product, since the listener does not depend on β; and one β answers for those
        # before it, since an update's gain is convex in β.
        served = 1
        moved = abs((complexity - found[-1][1]) * (1 / beta - 1 / last_beta)) if index else 0.0
        while moved < 4 * stride * stride * reply.allowed and index + served < len(betas):
            ahead = min(index + served + stride, len(betas)) - 1
            spoken = speak(listener.affinity, listener.mass, betas[ahead])
            holds = judged(need, encoder, listener.mass, spoken, betas[ahead], limits).settled
            if not holds or complexity / betas[ahead] - accuracy >= ceilings[ahead]:
                stride = max(stride // 2, 1)
                break
            served, stride = ahead - index + 1, stride + 1 + stride // 2
            if len(encoder) > _MANY_WORDS:
                break

        found.append((encoder, complexity, accuracy, reply.settled, served))
        earlier, earlier_beta, last, last_beta = last, last_beta, onward, beta
        index, cells = index + served, cells + encoder.size
    return found[1:]


@inner
def _predicted(
    earlier: Floats, earlier_beta: float, last: Floats, last_beta: float, beta: float
) -> Floats:
    """Weights for the encoder at ``beta``, extrapolated in 1/β from the last two if they exist."""
    if earlier_beta == 0:
        return last
    reach = (last_beta - beta) / (earlier_beta - last_beta) * earlier_beta / beta
    if reach > _FARTHEST_REACH:
        return last
    guess = np.empty(last.shape)
    for w in range(len(last)):
        for m in range(last.shape[1]):
            guess[w, m] = max(last[w, m] + reach * (last[w, m] - earlier[w, m]), last[w, m] / 10)
    return guess
