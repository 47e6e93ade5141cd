"""What there is to talk about, and how well an encoder talks about it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from fewwords.core.arrays import (
    Booleans,
    Floats,
    checked_distribution,
    checked_numbers,
    normalized,
)
from fewwords.core.information import mutual_information
from fewwords.core.labels import Labels, aligned, in_order_of
from fewwords.errors import InputError


@dataclass(frozen=True, eq=False)
class Domain:
    """A need p(m), shape (M,), and meanings p(u|m), shape (M, U), with the meanings' labels if any.

    The methods take encoders q(w|m) of shape (..., M, words).

    >>> domain = Domain.checked([0.5, 0.5], [[1, 0], [0, 1]])
    >>> float(domain.complexity(np.eye(2))), float(domain.accuracy(np.eye(2)))
    (1.0, 1.0)
    """

    need: Floats
    meanings: Floats
    labels: "Labels | None" = None

    @classmethod
    def checked(cls, need: ArrayLike, meanings: ArrayLike) -> Self:
        """Build a domain from unchecked input, or raise an InputError that names the fault."""
        labels, (meanings, need) = aligned(meanings=meanings, need=need)
        need = checked_distribution(need, "need", ndim=1)
        return cls(need, checked_distribution(meanings, "meanings", ndim=2, rows=len(need)), labels)

    def checked_encoder(self, encoder: ArrayLike, name: str = "encoder") -> Floats:
        """q(w|m) as an array in this domain's order, or an InputError that names the fault."""
        ordered = in_order_of(self.labels, encoder, name)
        return checked_distribution(ordered, name, ndim=2, rows=len(self.need))

    @property
    def joint(self) -> Floats:
        """p(m, u)."""
        return self.need[:, None] * self.meanings

    @cached_property
    def information(self) -> float:
        """I(M;U), the accuracy that no encoder exceeds."""
        return float(mutual_information(self.joint))

    def word_meaning(self, encoder: Floats) -> Floats:
        """p(w, m), shape (..., words, M)."""
        return encoder.mT * self.need

    def word_state(self, encoder: Floats) -> Floats:
        """p(w, u), shape (..., words, U)."""
        joint = self.word_meaning(encoder)
        # One large product is several times faster than a stack of thin ones.
        flat = joint.reshape(-1, len(self.need)) @ self.meanings
        return flat.reshape(*joint.shape[:-1], -1)

    def decoder(self, encoder: Floats) -> Floats:
        """The Bayesian listener's belief m̂_w(u) = p(u|w), shape (..., words, U)."""
        return normalized(self.word_state(encoder))

    def complexity(self, encoder: Floats) -> Floats:
        """I(M;W)."""
        return mutual_information(self.word_meaning(encoder))

    def accuracy(self, encoder: Floats) -> Floats:
        """I(W;U)."""
        return mutual_information(self.word_state(encoder))

    def restricted(self, kept: Booleans) -> "Domain":
        """The domain of the kept meanings alone. The world keeps all its states."""
        labels = None if self.labels is None else self.labels[kept]
        return Domain(normalized(self.need[kept]), self.meanings[kept], labels)


def softmax_meanings(log_weights: Floats) -> Floats:
    """Meanings p(u|m) ∝ exp(log_weights[m, u])."""
    return normalized(np.exp(log_weights - log_weights.max(axis=-1, keepdims=True)))


def gaussian_meanings(coordinates: ArrayLike, variance: float) -> Floats:
    """Meanings m_c(u) ∝ exp(−‖u−c‖² / 2σ²) over M points of shape (M, dimensions).

    >>> gaussian_meanings([[0], [1]], variance=0.5).round(2).tolist()
    [[0.73, 0.27], [0.27, 0.73]]
    """
    points = checked_numbers(coordinates, "coordinates", ndim=2)
    if not 0 < variance < np.inf:
        raise InputError(f"the variance must be a positive number, not {variance}")
    points = points - points.mean(axis=0)
    # ‖c‖² is constant along a row, so the normalization absorbs it.
    return softmax_meanings((points @ points.T - np.vecdot(points, points) / 2) / variance)
