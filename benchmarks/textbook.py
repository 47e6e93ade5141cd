"""The baseline: the information bottleneck as it is usually solved.

It shares no code with ``fewwords``, so that it is also an independent check.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
TINY = 1e-300


def _entropy(p: Array) -> float:
    return -float(np.vdot(p, np.log(p + TINY))) / np.log(2)


def _information(joint: Array) -> float:
    return _entropy(joint.sum(axis=0)) + _entropy(joint.sum(axis=1)) - _entropy(joint)


def textbook_frontier(need: Array, meanings: Array, betas: Array) -> tuple[Array, Array]:
    """Complexity and accuracy at each of the rising ``betas``.

    Float64 matrix-product updates, annealed downward from the identity. Each beta stops at
    |change in F| < 1e-6 bits or after 300 steps, and words of mass under 1e-12 are dropped.
    """
    negentropy = np.sum(meanings * np.log(meanings + TINY), axis=1, keepdims=True)
    joint = np.diag(need)
    word_state = joint.T @ meanings
    complexity, accuracy = np.empty(len(betas)), np.empty(len(betas))
    for index in reversed(range(len(betas))):
        beta, previous = betas[index], np.inf
        for _ in range(300):
            mass = word_state.sum(axis=1)
            kept = mass >= 1e-12
            decoder = word_state[kept] / mass[kept, None]
            divergence = negentropy - meanings @ np.log(decoder + TINY).T
            logits = np.log(mass[kept]) - beta * divergence
            # The floor keeps exp and the products off their slow paths for subnormal numbers.
            encoder = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -300))
            joint = encoder * (need / encoder.sum(axis=1))[:, None]
            word_state = joint.T @ meanings
            complexity[index], accuracy[index] = _information(joint), _information(word_state)
            objective = complexity[index] - beta * accuracy[index]
            if abs(objective - previous) < 1e-6:
                break
            previous = objective
    return complexity, accuracy


def best_restart(
    need: Array,
    meanings: Array,
    betas: Array,
    restarts: int,
    updates: int,
    words: int | None = None,
) -> Array:
    """The least F/β at each β that plain updates reach from random encoders."""
    size, rng = len(need), np.random.default_rng(1)
    sharpness = rng.choice([1, 4, 16], (restarts, 1, 1))
    weights = rng.random((len(betas), restarts, words or size, size)) ** sharpness
    for _ in range(updates):
        encoders = np.maximum(weights / weights.sum(axis=-2, keepdims=True), 1e-100)
        mass = encoders @ need[:, None]
        beliefs = np.log(encoders @ (need[:, None] * meanings) / mass + 1e-200)
        logits = np.log(mass) + betas[:, None, None, None] * (beliefs @ meanings.T)
        weights = np.exp(np.maximum(logits - logits.max(axis=-2, keepdims=True), -200))
    return np.array(
        [
            min(_information(joint) / beta - _information(joint @ meanings) for joint in joints)
            for beta, joints in zip(betas, encoders * need, strict=True)
        ]
    )
