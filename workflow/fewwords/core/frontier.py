"""A traced frontier, and the fit of a naming system to it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fewwords.core.arrays import Booleans, Floats, Integers, normalized
from fewwords.core.domain import Domain
from fewwords.core.fitting import NO_OPTIMUM, fit_each
from fewwords.core.labels import row_labels
from fewwords.errors import InputError


def nearest_index(betas: Floats, beta: float) -> int:
    """The place of the nearest of the rising ``betas``."""
    if np.isnan(beta):
        raise InputError("beta is NaN")
    return int(np.abs(betas - min(beta, betas[-1])).argmin())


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
    """gNID from the optimal encoder at that β, or NaN: see ``reason``."""
    nid: float
    """NID between the two mode maps, or NaN."""

    @property
    def reason(self) -> str | None:
        """Why gNID and NID are NaN, or None if they are numbers."""
        return NO_OPTIMUM if np.isnan(self.gnid) else None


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
        encoder = normalized(self.weights_at(nearest_index(self.beta, beta)).T.astype(float))
        return encoder[:, np.argsort(-(self.domain.need @ encoder), kind="stable")]

    def optimality(self, beta: float) -> float:
        """Blahut's bound at the nearest traced β: no encoder's F/β is more bits than this lower.

        It comes from a local search, so it is a strong check and not a proof. It covers encoders
        with any number of words, and so is large where ``max_words`` binds.

        >>> import fewwords
        >>> fewwords.frontier([0.5, 0.5], [[0.9, 0.1], [0.1, 0.9]], [3]).optimality(3) < 1e-5
        True
        """
        beta = float(self.beta[nearest_index(self.beta, beta)])
        if beta <= 1:
            return 0.0
        # Numba is slow to import, and fitting does not need it.
        from fewwords.core.optimality import optimality_bounds

        return optimality_bounds(self.domain, self.encoder(beta), beta)[1]

    def gap(self, complexity: ArrayLike, accuracy: ArrayLike) -> tuple[Integers, Floats]:
        """For points on the plane, the index of the β that minimizes ΔF, and ε = ΔF/β there."""
        complexity, accuracy = np.asarray(complexity), np.asarray(accuracy)
        if not (np.isfinite(complexity).all() and np.isfinite(accuracy).all()):
            raise InputError("complexity and accuracy must be finite numbers")
        if self.beta[-1] == 0:
            raise InputError("nothing can be fitted to a frontier whose only β is 0")
        excess = np.subtract.outer(complexity, self.complexity)
        excess -= self.beta * np.subtract.outer(accuracy, self.accuracy)
        # Where meanings do not overlap, ΔF ties over many β: take the nearest in complexity.
        nearness = 1e-12 * np.abs(np.subtract.outer(complexity, self.complexity))
        # ε = ΔF/β has no value at β = 0.
        excess[..., self.beta == 0] = np.inf
        index = (excess + nearness).argmin(axis=-1)
        return index, excess.min(axis=-1) / self.beta[index]

    def epsilon(self, encoders: Any) -> Floats:
        """ε alone, for encoders as :meth:`fit_many` takes them."""
        return fit_each(self, self._checked(encoders), ["epsilon"])["epsilon"]

    def fit(self, encoder: ArrayLike) -> Fit:
        """Score the naming system q(w|m), shape (M, words), whose rows sum to one.

        An array's rows are paired with the meanings by position, and a DataFrame's by label.

        >>> import fewwords
        >>> traced = fewwords.frontier([0.5, 0.5], [[0.9, 0.1], [0.1, 0.9]])
        >>> fit = traced.fit([[1, 0], [0, 1]])
        >>> round(fit.complexity, 3), round(fit.accuracy, 3), abs(round(fit.epsilon, 6))
        (1.0, 0.531, 0.0)
        """
        return self._fits([self.domain.checked_encoder(encoder)])[0]

    def fit_many(self, encoders: Any) -> list[Fit]:
        """:meth:`fit` for a list of encoders of any widths, or a stack, (systems, M, words)."""
        return self._fits(self._checked(encoders))

    def _fits(self, encoders: list[Floats]) -> list[Fit]:
        scores = np.column_stack(list(fit_each(self, encoders).values()))
        return [Fit(*row) for row in scores.tolist()]

    def _checked(self, encoders: Any) -> list[Floats]:
        if row_labels(encoders) is not None or not isinstance(encoders, Iterable):
            raise InputError("encoders must be a list or a stack of encoders; for one, use fit")
        return [
            self.domain.checked_encoder(encoder, f"encoders[{place}]")
            for place, encoder in enumerate(encoders)
        ]
