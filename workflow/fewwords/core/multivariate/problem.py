"""The objective that two graphs define, and the update that they imply.

With the other encoders fixed, every term of I^Gout that holds a cluster variable T is a sum of
ordinary informations I(T; view), up to a constant:

    I(T; V) where T is the child, and I(Z; T, R) = I(T; Z, R) − I(T; R) + I(Z; R) otherwise.

The paper's distortion is therefore the same signed sum of ordinary bottleneck distortions.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np

from fewwords.core.arrays import Floats
from fewwords.core.information import entropy, mutual_information
from fewwords.core.multivariate.graphs import Specification
from fewwords.core.multivariate.joint import Joint, multi_information
from fewwords.core.multivariate.marginals import Encoders, Marginal, Numbering, check_cells
from fewwords.core.update import FLOOR, admissible, speak


def _signed(terms: Iterable[tuple[Iterable[str], int]]) -> dict[tuple[str, ...], int]:
    """Add up the weights of equal sets of variables."""
    total: Counter[tuple[str, ...]] = Counter()
    for names, weight in terms:
        total[tuple(sorted(names))] += weight
    return {names: weight for names, weight in total.items() if names and weight}


class Variable:
    """One cluster variable T, which compresses its inputs U, and the views that pull on it."""

    def __init__(self, name: str, specification: Specification, numbering: Numbering) -> None:
        self.name = name
        self.parents = specification.g_in[name]
        inputs, _ = numbering(self.parents)
        self.need: Floats = np.bincount(inputs, numbering.joint.probability).astype(float)
        self.size = min(int(specification.clusters[name]), len(self.need))
        terms: list[tuple[Iterable[str], int]] = [(specification.g_out.get(name, ()), 1)]
        for child, parents in specification.g_out.items():
            if name in parents:
                rest = set(parents) - {name}
                terms += [(rest | {child}, 1), (rest, -1)]

        # A view that includes U tells exactly I(T;U), and needs no table.
        self.own_weight = 0
        self.views: list[tuple[Marginal, int]] = []
        for names, weight in _signed(terms).items():
            if set(self.parents) <= set(names):
                self.own_weight += weight
            else:
                self.views.append((Marginal(numbering, self.parents, names), weight))
        self.neighbors = {other for view, _ in self.views for other in view.clusters}
        self._fixed: dict[Marginal, Floats] = {}

    def _table(self, view: Marginal, encoders: Encoders) -> Floats:
        table = self._fixed[view] if view in self._fixed else view(encoders)
        if not view.clusters:
            self._fixed[view] = table
        return table

    def _own(self, encoders: Encoders) -> Floats:
        return admissible(np.ascontiguousarray(encoders[self.name], float))

    def affinity(self, encoders: Encoders) -> Floats:
        """−d(t, u) from the views, in nats, up to a constant for each u."""
        encoder = self._own(encoders)
        need = np.maximum(self.need, FLOOR)
        total, mass = np.zeros_like(encoder), encoder @ need
        # A view changes with its clusters, so arranging it for `update.listen` would not pay.
        for view, weight in self.views:
            table = self._table(view, encoders)
            beliefs = encoder @ table / mass[:, None]
            total += weight * np.log(beliefs + FLOOR) @ table.T
        return total / need

    def updated(self, encoders: Encoders, beta: float) -> Floats:
        """The reply q(t|u) ∝ p(t) exp(−β d(t, u)), which never raises the objective."""
        encoder = self._own(encoders)
        mass, affinity = encoder @ np.maximum(self.need, FLOOR), self.affinity(encoders)
        if self.own_weight:
            if beta * self.own_weight < 1 and all(weight > 0 for _, weight in self.views):
                # Both graphs hold I(T;U). Cancelling it keeps the fixed points and is far faster.
                beta /= 1 - beta * self.own_weight
            else:
                affinity += self.own_weight * np.log(encoder / mass[:, None])
        return speak(affinity, mass, float(beta))[0]


class Problem:
    """A table and a specification, prepared for many updates."""

    def __init__(self, joint: Joint, specification: Specification) -> None:
        specification.check_against(joint.names)
        self.joint = joint
        self.specification = specification
        inputs = {name: specification.g_in[name] for name in specification.clusters}
        self.numbering = Numbering(joint, inputs)
        self.variables = {name: Variable(name, specification, self.numbering) for name in inputs}
        self.sizes = {name: variable.size for name, variable in self.variables.items()}

        entropies = _signed(
            term
            for child, parents in specification.g_out.items()
            for term in (([child], 1), (parents, 1), ([child, *parents], -1))
        )
        self._constant = 0.0
        self._entropies: list[tuple[Marginal, int]] = []
        for names, weight in entropies.items():
            if inputs.keys().isdisjoint(names):
                self._constant += weight * joint.entropy(names)
            else:
                self._entropies.append((Marginal(self.numbering, (), names), weight))

    def check(self, sizes: Mapping[str, int], soft: bool) -> None:
        """Refuse sizes that need too much memory. A hard search keeps observed views sparse."""
        for marginal, _ in self._entropies:
            marginal.check(sizes)
        for name, variable in self.variables.items():
            check_cells(sizes[name] * len(variable.need), f"the encoder of {name}")
            for view, _ in variable.views:
                if soft or view.clusters:
                    view.check(sizes)

    @cached_property
    def multi_information(self) -> float:
        """That of the observed variables."""
        return multi_information(self.joint)

    @cached_property
    def ceiling(self) -> float:
        """I^Gout with each cluster variable replaced by its parents."""

        def uncompressed(*names: str) -> float:
            inputs = self.numbering.inputs
            return self.joint.entropy(sorted({x for n in names for x in inputs.get(n, [n])}))

        terms = (
            uncompressed(child) + uncompressed(*parents) - uncompressed(child, *parents)
            for child, parents in self.specification.g_out.items()
        )
        return max(sum(terms), 0.0)

    def compression(self, encoders: Encoders) -> float:
        """Σ I(T;U), the part of I^Gin that the encoders decide."""
        tables = (encoders[name] * variable.need for name, variable in self.variables.items())
        return float(sum(map(mutual_information, tables)))

    def information(self, encoders: Encoders) -> float:
        """I^Gout."""
        terms = (weight * entropy(table(encoders)[0]) for table, weight in self._entropies)
        return max(self._constant + float(sum(terms)), 0.0)

    def cost(self, encoders: Encoders, beta: float) -> float:
        """L/β, which stays finite as β grows."""
        paid = self.compression(encoders) / beta if beta < np.inf else 0
        return paid - self.information(encoders)

    def relax(
        self, start: Encoders, beta: float, tolerance: float, max_sweeps: int
    ) -> tuple[dict[str, Floats], bool]:
        """Update one encoder at a time. Also says whether a sweep moved none by ``tolerance``."""
        encoders = dict(start)
        for _ in range(max_sweeps):
            change = 0.0
            for name, variable in self.variables.items():
                reply = variable.updated(encoders, beta)
                change = max(change, float(np.abs(reply - encoders[name]).max()))
                encoders[name] = reply
            if change <= tolerance:
                return encoders, True
        return encoders, False
