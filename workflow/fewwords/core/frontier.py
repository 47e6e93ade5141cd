"""A traced frontier, and the fit of a naming system to it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from fewwords.core.arrays import Booleans, Floats, Integers, checked_distribution, normalized
from fewwords.core.comparison import batch_gnid, mode_map
from fewwords.core.domain import Domain
from fewwords.core.optimality import optimality_bounds
from fewwords.errors import InputError


@dataclass(frozen=True)
class Fit:
    """Where a naming system lies, and how it compares with the optimum it is closest to."""

    complexity: float
    """I(M;W), in bits."""
    accuracy: float
    """I(W;U), in bits."""
    beta: float
    """The traced β at which ΔF, the system's F less the optimum's, is least."""
    epsilon: float
    """ΔF/β there, in bits."""
    gnid: float
    """gNID from the optimal encoder at that β."""
    nid: float
    """NID between the two mode maps."""


@dataclass(frozen=True, eq=False)
class Frontier:
    """The encoders that minimize F = I(M;W) − β I(W;U). Every array is ordered by rising β."""

    domain: Domain = field(repr=False)
    beta: Floats
    complexity: Floats
    accuracy: Floats
    words: Integers
    settled: Booleans
    """Whether the iteration met its tolerance at each β."""
    weights_at: Callable[[int], Floats] = field(repr=False)
    """The encoder at an index, (words, M), in whatever precision it is stored."""

    @property
    def converged(self) -> bool:
        """Whether the iteration met its tolerance at every β."""
        return bool(self.settled.all())

    def encoder(self, beta: float) -> Floats:
        """The optimal q(w|m), shape (M, words), at the nearest traced β; commonest word first."""
        encoder = normalized(self.weights_at(self._nearest(beta)).T.astype(float))
        return encoder[:, np.argsort(-(self.domain.need @ encoder), kind="stable")]

    def optimality(self, beta: float) -> float:
        """Blahut's bound at the nearest traced β: no encoder's F/β is more bits than this lower.

        It comes from a local search, so it is a strong check and not a proof. It covers encoders
        with any number of words, and so is large where ``max_words`` binds.

        >>> import fewwords
        >>> fewwords.frontier([0.5, 0.5], [[0.9, 0.1], [0.1, 0.9]], [3]).optimality(3) < 1e-5
        True
        """
        beta = float(self.beta[self._nearest(beta)])
        return optimality_bounds(self.domain, self.encoder(beta), beta)[1]

    def _nearest(self, beta: float) -> int:
        if np.isnan(beta):
            raise InputError("beta is NaN")
        return int(np.abs(self.beta - min(beta, self.beta[-1])).argmin())

    def gap(self, complexity: ArrayLike, accuracy: ArrayLike) -> tuple[Integers, Floats]:
        """For points on the plane, the index of the β that minimizes ΔF, and ε = ΔF/β there."""
        excess = np.subtract.outer(complexity, self.complexity)
        excess -= self.beta * np.subtract.outer(accuracy, self.accuracy)
        # Where meanings do not overlap, ΔF ties over many β: take the nearest in complexity.
        nearness = 1e-12 * np.abs(np.subtract.outer(complexity, self.complexity))
        index = (excess + nearness).argmin(axis=-1)
        return index, excess.min(axis=-1) / self.beta[index]

    def epsilon(self, encoders: Floats) -> Floats:
        """ε alone, for unchecked encoders (..., M, words)."""
        return self.gap(self.domain.complexity(encoders), self.domain.accuracy(encoders))[1]

    def fit(self, encoder: ArrayLike) -> Fit:
        """Score the naming system q(w|m), shape (M, words), whose rows sum to one.

        >>> import fewwords
        >>> traced = fewwords.frontier([0.5, 0.5], [[0.9, 0.1], [0.1, 0.9]])
        >>> fit = traced.fit([[1, 0], [0, 1]])
        >>> round(fit.complexity, 3), round(fit.accuracy, 3), abs(round(fit.epsilon, 6))
        (1.0, 0.531, 0.0)
        """
        system = checked_distribution(encoder, "encoder", ndim=2, rows=len(self.domain.need))
        return self.fit_many(system[None])[0]

    def fit_many(self, encoders: Floats) -> list[Fit]:
        """:meth:`fit` for a stack of unchecked encoders, (systems, M, words)."""
        complexity, accuracy = self.domain.complexity(encoders), self.domain.accuracy(encoders)
        index, epsilon = self.gap(complexity, accuracy)
        need, (gnid, nid) = self.domain.need, np.empty((2, len(encoders)))
        for fitted, optimum in self.optima(index):
            gnid[fitted] = batch_gnid(encoders[fitted], optimum, need)
            nid[fitted] = batch_gnid(mode_map(encoders[fitted]), mode_map(optimum), need)
        scores = np.column_stack([complexity, accuracy, self.beta[index], epsilon, gnid, nid])
        return [Fit(*row) for row in scores.tolist()]

    def optima(self, index: Integers) -> Iterator[tuple[Booleans, Floats]]:
        """For each distinct index of β, where it stands in ``index``, and its optimal encoder."""
        for nearest in np.unique(index):
            yield index == nearest, self.encoder(self.beta[nearest])
