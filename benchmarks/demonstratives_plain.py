"""The baseline: the cost grid's cells as the study describes them, in double precision.

It shares no code with ``fewwords``, so that it is also an independent check. Leading axes of
``need`` and ``meanings`` are cells; without any, this is the plain loop over one cell.
"""

import numpy as np

TINY = 1e-300


def plain_model(frequencies, goal, source, decay):
    cells = [(distance, position) for distance in range(3) for position in (0, goal, source)]
    weights = np.array([[decay ** (abs(d - e) + abs(x - y)) for e, y in cells] for d, x in cells])
    return frequencies.ravel() / frequencies.sum(), weights / weights.sum(axis=1, keepdims=True)


def _information(joint):
    independent = joint.sum(axis=-1, keepdims=True) * joint.sum(axis=-2, keepdims=True)
    return np.sum(joint * (np.log2(joint + TINY) - np.log2(independent + TINY)), axis=(-2, -1))


def plain_trace(need, meanings, betas, updates):
    """The encoders, (β, ..., meaning, word), at the rising ``betas``."""
    encoder, encoders = np.eye(need.shape[-1]), []
    for beta in betas[::-1]:
        for _ in range(updates):
            joint = need[..., None] * encoder
            mass = joint.sum(axis=-2, keepdims=True)
            logits = np.log(mass) + beta * (meanings @ np.log(meanings.mT @ (joint / mass)))
            # The floor keeps exp and the products off their slow paths for subnormal numbers.
            encoder = np.exp(np.maximum(logits - logits.max(axis=-1, keepdims=True), -300))
            encoder /= encoder.sum(axis=-1, keepdims=True)
        encoders.append(encoder)
    return np.array(encoders[::-1])


def plain_mean_gnid(need, meanings, optima, betas, paradigms):
    """One cell's mean gNID, from its trace and a list of the languages' paradigms."""

    def objective(encoder):
        joint = need[:, None] * encoder
        return _information(joint) - betas * _information(joint.mT @ meanings)

    def shared(one, other):
        return _information((need[:, None] * one).T @ other)

    best, gnid = objective(optima), {}
    for paradigm in set(paradigms):
        system = np.eye(9)[["ABCDEFGHI".index(word) for word in paradigm.replace("/", "")]]
        optimum = optima[np.argmin(objective(system) - best)]
        scale = max(shared(system, system), shared(optimum, optimum))
        gnid[paradigm] = 1 - shared(system, optimum) / scale
    return np.mean([gnid[paradigm] for paradigm in paradigms])
