"""Marginals of p(x) Π q(t|u), found without ever forming that whole table."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import prod
from typing import Any

import numpy as np
from scipy import sparse

from fewwords.core.arrays import Floats, Integers
from fewwords.core.limits import check_size
from fewwords.core.multivariate.joint import Joint

Encoders = Mapping[str, Floats]
"""q(t|u) for each cluster variable, cluster first as in ``core.update``: (clusters, inputs)."""

MAX_CELLS = 20_000_000
MAX_PRODUCTS = 2_000_000_000
_BLOCK = 2_000_000


def check_cells(cells: int, what: str, limit: int = MAX_CELLS) -> None:
    """Refuse a table that is too large."""
    check_size(f"the size of {what}", cells, limit, "use fewer clusters, values or parents")


class Numbering:
    """A table's combinations of values, each set of variables numbered only once."""

    def __init__(self, joint: Joint, inputs: Mapping[str, tuple[str, ...]]) -> None:
        self.joint = joint
        self.inputs = inputs
        self._known: dict[tuple[str, ...], tuple[Integers, Integers]] = {}

    def __call__(self, names: Sequence[str]) -> tuple[Integers, Integers]:
        """As ``Joint.combinations``."""
        if (key := tuple(names)) not in self._known:
            self._known[key] = self.joint.combinations(key)
        return self._known[key]


class Marginal:
    """The table p(rows, columns), for whatever the encoders are.

    Rows are the combinations that occur of some observed variables. Columns are those of some
    other observed variables, each followed by every combination of some cluster variables.
    """

    def __init__(self, numbering: Numbering, rows: Sequence[str], columns: Sequence[str]) -> None:
        self.names = (*rows, *columns)
        self.clusters = [name for name in columns if name in numbering.inputs]
        self._probability = numbering.joint.probability
        self._row, row_cells = numbering(rows)
        self._column, column_cells = numbering([c for c in columns if c not in self.clusters])
        self.shape = len(row_cells), len(column_cells)
        compressed = dict.fromkeys(p for name in self.clusters for p in numbering.inputs[name])
        self._source, cells = numbering(list(compressed))
        self._sources = len(cells)
        self._inputs = [numbering(numbering.inputs[name])[0][cells] for name in self.clusters]

    def width(self, sizes: Mapping[str, int]) -> int:
        """The number of columns, when the cluster variables have these sizes."""
        return self.shape[1] * prod(int(sizes[name]) for name in self.clusters)

    def check(self, sizes: Mapping[str, int]) -> None:
        """Refuse sizes for which calling this would take too much memory or time."""
        width, what = self.width(sizes), f"the table of {' × '.join(self.names)}"
        check_cells(self.shape[0] * width, what)
        check_cells(self._sources * (width // self.shape[1]), f"the sum for {what}", MAX_PRODUCTS)

    @cached_property
    def observed(self) -> sparse.csr_array:
        """The table of the observed variables alone."""
        return sparse.csr_array((self._probability, (self._row, self._column)), self.shape)

    @cached_property
    def _by_source(self) -> Any:  # SciPy's stubs cannot slice a csc_array.
        places = self._row * self.shape[1] + self._column, self._source
        return sparse.csc_array((self._probability, places), (prod(self.shape), self._sources))

    def _memberships(self, encoders: Encoders, sources: slice) -> Floats:
        """q(t₁, t₂, … | source), a product: clusters are independent given what they compress."""
        product: Floats = np.ones((len(range(self._sources)[sources]), 1))
        for name, inputs in zip(self.clusters, self._inputs, strict=True):
            factor = encoders[name].T[inputs[sources], None, :]
            product = (product[:, :, None] * factor).reshape(len(product), -1)
        return product

    def __call__(self, encoders: Encoders) -> Floats:
        step = max(_BLOCK // prod(len(encoders[name]) for name in self.clusters), 1)
        if step >= self._sources:
            table = self._by_source @ self._memberships(encoders, slice(None))
        else:
            blocks = (slice(start, start + step) for start in range(0, self._sources, step))
            table = sum(self._by_source[:, at] @ self._memberships(encoders, at) for at in blocks)
        return np.reshape(table, (self.shape[0], -1))
