"""Blahut's bound on how far an encoder is from the best of all encoders."""

import numpy as np

from fewwords.core.arrays import Floats
from fewwords.core.domain import Domain
from fewwords.core.fixed_point import update
from fewwords.core.information import entropy
from fewwords.core.update import Bottleneck
from fewwords.core.vocabulary import climb

_RARE = 1e-9


def optimality_bound(domain: Domain, encoder: Floats, beta: float) -> float:
    """The most, in bits, by which any encoder's F/β can be below that of ``encoder``, (M, words).

    In nats, the bound on F is [F + β I(M;U) + Σ p(m) ln Z(m)] + ln max c(r). The bracket is the
    mean KL from the encoder to its own update. The maximum is sought by climbing from every
    meaning and every word, which is a local search: the result is a strong check, not a proof.
    """
    problem = Bottleneck(
        domain.need, domain.meanings, np.float32 if len(encoder) > 100 else np.float64
    )
    state = update(problem, encoder.T, beta)
    used, need = state.listener.encoder.astype(float), problem.need
    unfinished = float((used * np.log(used / state.reply)).sum(axis=0) @ need)

    # Any positive Z gives a bound. A meaning too rare to earn a word would make c(r) huge, so its
    # Z is raised to 1, the most it can be, at the price of p(m) ln(1/Z).
    rare = domain.need < _RARE
    raised = np.where(rare, -beta * entropy(domain.meanings) * np.log(2), state.log_normalizer)
    unfinished += float(domain.need @ (raised - state.log_normalizer)[0])
    state = state._replace(log_normalizer=raised.astype(problem.dtype))

    starts = np.vstack([state.listener.encoder, np.diag(1 / need)[~rare]])
    _, heights = climb(problem, state, beta, starts)
    return max(unfinished + max(float(heights.max()), 0), 0) / beta / float(np.log(2))
