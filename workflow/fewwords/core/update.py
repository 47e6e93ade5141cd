"""The bottleneck update, as a listener's half and a speaker's half.

For speed, the solver's modules work in nats and keep encoders word first, (..., words, M).
Leading axes are batch axes, for the problem as well as for the encoder.
"""

from copy import copy
from typing import Any, NamedTuple, Self

import numpy as np

from fewwords.core.arrays import Booleans, Floats


class Listener(NamedTuple):
    """What an encoder leads a Bayesian listener to believe. None of it depends on β."""

    encoder: Floats  # q(w|m)
    word_state: Floats  # p(w, u)
    mass: Floats  # q(w), shape (..., words, 1)
    log_decoder: Floats  # ln m̂_w(u)
    affinity: Floats  # Σ_u m(u) ln m̂_w(u), which is −KL[m‖m̂_w] up to a constant per meaning


class Bottleneck:
    """A need (..., M) and meanings (..., M, U), prepared for many updates in one precision.

    Tables and encoders have floors whose product is still a normal number: logarithms stay
    finite, and no subnormal number slows a matrix product.
    """

    def __init__(
        self, need: Floats, meanings: Floats, dtype: type[np.floating[Any]] = np.float64
    ) -> None:
        self.dtype = dtype
        tiny = float(np.finfo(self.dtype).tiny)
        self.floor = tiny**0.42
        self.need = np.maximum(need, tiny**0.53).astype(dtype)
        self.joint = np.maximum(need[..., None] * meanings, tiny**0.53).astype(dtype)
        self._state_meaning = np.maximum(meanings.mT, self.floor).astype(dtype, order="C")
        self._ones = np.ones((meanings.shape[-1], 1), dtype)
        # NumPy's maximum is twice as fast against a row as against a number.
        self._floors = np.full(meanings.shape[-2], self.floor, dtype)
        self._log_floors = np.full_like(self._floors, np.log(self.floor))

    def members(self, chosen: Booleans) -> Self:
        """The chosen problems of a batch."""
        part = copy(self)
        part.need, part.joint = self.need[chosen], self.joint[chosen]
        part._state_meaning = self._state_meaning[chosen]
        return part

    def admissible(self, weights: Floats) -> Floats:
        """The encoder proportional to ``weights``, with anything below the floor raised to it."""
        encoder: Floats = np.maximum(weights, self._floors, dtype=self.dtype, order="C")
        encoder /= encoder.sum(axis=-2, keepdims=True)
        return encoder

    def listen(self, encoder: Floats) -> Listener:
        """m̂_w(u) = Σ_m p(m|w) m(u), and how well each such belief suits each meaning."""
        word_state = encoder @ self.joint
        mass = word_state @ self._ones
        log_decoder = word_state / mass
        np.log(log_decoder, out=log_decoder)
        return Listener(encoder, word_state, mass, log_decoder, log_decoder @ self._state_meaning)

    def speak(self, listener: Listener, beta: float | Floats) -> tuple[Floats, Floats]:
        """The best reply q(w|m) ∝ q(w) exp(−β KL[m‖m̂_w]), and its log normalizer (..., 1, M).

        An array of β has shape (..., 1, 1).
        """
        logits = np.multiply(listener.affinity, beta, dtype=self.dtype)
        logits += np.log(listener.mass)
        encoder, log_normalizer = self.softmax(logits, axis=-2)
        return encoder, log_normalizer

    def softmax(self, logits: Floats, axis: int) -> tuple[Floats, Floats]:
        """Turn ``logits`` into floored probabilities in place; also return the log normalizer."""
        peak = np.maximum.reduce(logits, axis, keepdims=True)
        logits -= peak
        np.exp(np.maximum(logits, self._log_floors, out=logits), out=logits)
        total = np.add.reduce(logits, axis, keepdims=True)
        logits /= total
        return logits, np.log(total) + peak
