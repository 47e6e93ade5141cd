"""A solution of the multivariate bottleneck."""

from dataclasses import dataclass, field
from math import prod
from typing import Self

import numpy as np

from fewwords.core.arrays import Floats, Integers
from fewwords.core.multivariate.graphs import check_known
from fewwords.core.multivariate.marginals import Encoders, Marginal, check_cells
from fewwords.core.multivariate.problem import Problem
from fewwords.errors import InputError


@dataclass(frozen=True, eq=False)
class Clustering:
    """An encoder q(t|u) for each cluster variable, and what they achieve, in bits."""

    beta: float
    compression: float
    """Σ I(T;U) over the cluster variables: I^Gin, less a constant of the table."""
    information: float
    """I^Gout."""
    converged: bool
    problem: Problem = field(repr=False)
    encoders: Encoders = field(repr=False)
    """The solver's own form: (clusters, combinations of parents that occur)."""

    @classmethod
    def of(cls, problem: Problem, encoders: Encoders, beta: float, converged: bool) -> Self:
        """Measure ``encoders``."""
        measures = problem.compression(encoders), problem.information(encoders)
        return cls(beta, *measures, converged, problem, encoders)

    @property
    def objective(self) -> float:
        """L = compression − β · information; at β = ∞, −information."""
        if self.beta == np.inf:
            return -self.information
        return self.compression - self.beta * self.information

    @property
    def ceiling(self) -> float:
        """I^Gout if every cluster variable copied its parents. No encoders reach more."""
        return self.problem.ceiling

    @property
    def kept(self) -> float:
        """The information as a share of the ceiling; 1 if there is nothing to keep."""
        return min(self.information / self.ceiling, 1.0) if self.ceiling > 1e-12 else 1.0

    @property
    def distance(self) -> float:
        """I^Gin − I^Gout: the least KL from all the variables' joint to one that fits G_out."""
        return max(self.problem.multi_information + self.compression - self.information, 0.0)

    def encoder(self, name: str) -> Floats:
        """q(t|u), with an axis for each parent and then one for the clusters.

        Values that never occur get p(t).
        """
        check_known([name], self.encoders, "the call")
        variable, encoder = self.problem.variables[name], self.encoders[name]
        return self._spread(variable.parents, encoder.T, encoder @ variable.need)

    def labels(self, name: str) -> Integers:
        """The likeliest cluster, with an axis for each parent."""
        return np.asarray(self.encoder(name).argmax(axis=-1))

    def marginal(self, *names: str) -> Floats:
        """The joint distribution of any observed and cluster variables, with an axis for each."""
        check_known(names, [*self.problem.joint.names, *self.encoders], "the call")
        if len(set(names)) < len(names):
            raise InputError(f"a variable is named twice in {names}")
        observed = [name for name in names if name not in self.encoders]
        sizes = {name: len(self.encoders[name]) for name in names if name in self.encoders}
        table = Marginal(self.problem.numbering, observed, list(sizes))
        table.check(sizes)
        rows = table(self.encoders).reshape(-1, *sizes.values())
        axes = [[*observed, *sizes].index(name) for name in names]
        return self._spread(tuple(observed), rows, 0.0).transpose(axes)

    def _spread(self, names: tuple[str, ...], rows: Floats, absent: Floats | float) -> Floats:
        """Rows for the combinations of ``names`` that occur, as an array over all of them."""
        if not names:
            return rows[0]
        joint, (_, cells) = self.problem.joint, self.problem.numbering(names)
        shape = (*(len(joint.values[name]) for name in names), *rows.shape[1:])
        check_cells(prod(shape), f"an array over {' × '.join(names)}")
        whole = np.full(shape, absent)
        whole[tuple(joint.codes[name][cells] for name in names)] = rows
        return whole
