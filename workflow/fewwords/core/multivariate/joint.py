"""A sparse joint distribution over named variables, and what graphs make of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from fewwords.core.arrays import Floats, Integers, checked_numbers, normalized
from fewwords.core.information import entropy
from fewwords.core.multivariate.graphs import Graph, check_known, checked_graph, nodes
from fewwords.errors import InputError


@dataclass(frozen=True, eq=False)
class Joint:
    """p(x₁, …, xₙ), as a list of the cells that occur. Build one with a ``from_`` method."""

    values: dict[str, NDArray[Any]]
    """Each variable's values."""
    codes: dict[str, Integers] = field(repr=False)
    """For each variable, the position in ``values`` of each cell's value."""
    probability: Floats = field(repr=False)

    @classmethod
    def from_array(cls, table: Any, names: Sequence[str]) -> Self:
        """From a dense or SciPy sparse array of counts or probabilities, one axis per name.

        >>> Joint.from_array([[3, 0], [0, 1]], ["A", "B"]).probability.tolist()
        [0.75, 0.25]
        """
        if not sparse.issparse(table):
            try:
                table = np.asarray(table, float)
            except (TypeError, ValueError) as error:
                raise InputError(f"the table must be an array of numbers: {error}") from None
        if len(set(names)) != table.ndim or len(names) != table.ndim:
            raise InputError(f"the table needs {table.ndim} different names, not {list(names)}")
        cells = sparse.coo_array(table)
        values = {name: np.arange(size) for name, size in zip(names, table.shape, strict=True)}
        return cls._checked(values, dict(zip(names, cells.coords, strict=True)), cells.data)

    @classmethod
    def from_records(cls, columns: Mapping[str, Any], weights: ArrayLike | None = None) -> Self:
        """From one column of labels per variable, such as a data frame's. Repeats add up.

        Each variable's values are kept in order of first appearance.

        >>> Joint.from_records({"A": ["y", "x", "y"], "B": [1, 2, 1]}).values["A"].tolist()
        ['y', 'x']
        """
        import pandas as pd

        values, codes = {}, {}
        for name in columns:
            codes[name], distinct = pd.factorize(pd.Series(columns[name]))
            values[name] = np.asarray(distinct)
            if (codes[name] < 0).any():
                raise InputError(f"{name!r} has no value in record {codes[name].argmin()}")
        if len(lengths := {len(column) for column in codes.values()}) != 1:
            raise InputError("the records need one or more columns, all of the same length")
        return cls._checked(values, codes, np.ones(lengths.pop()) if weights is None else weights)

    @classmethod
    def _checked(
        cls, values: dict[str, NDArray[Any]], codes: dict[str, Any], given: ArrayLike
    ) -> Self:
        if not np.any(given):
            raise InputError("every number in the table is zero")
        weights = checked_numbers(given, "weights", ndim=1)
        if any(len(column) != len(weights) for column in codes.values()):
            raise InputError("there must be one weight for each record")
        if (weights < 0).any():
            raise InputError(f"the table holds a negative number, {weights.min():g}")
        probability = normalized(weights / weights.max())
        occurs = probability > 0
        return cls(values, {name: codes[name][occurs] for name in codes}, probability[occurs])

    @property
    def names(self) -> tuple[str, ...]:
        """The variables."""
        return tuple(self.values)

    def combinations(self, names: Sequence[str]) -> tuple[Integers, Integers]:
        """Number the combinations of ``names`` that occur, in order.

        Returns each cell's number, and for each number one cell that has it.
        """
        numbers, count = np.zeros(len(self.probability), np.int64), 1
        for name in names:
            size = len(self.values[name])
            keys = numbers * size + self.codes[name]
            if count * size <= 4 * len(keys):
                # Counting is several times faster than sorting.
                ranks = np.cumsum(np.bincount(keys) > 0) - 1
                numbers = ranks[keys]
            else:
                numbers = np.unique(keys, return_inverse=True)[1]
            count = int(numbers.max()) + 1
        examples = np.empty(count, np.int64)
        examples[numbers] = np.arange(len(numbers))
        return numbers, examples

    def entropy(self, names: Sequence[str]) -> float:
        """The joint entropy of ``names``, in bits."""
        return float(entropy(np.bincount(self.combinations(names)[0], self.probability)))


def multi_information(joint: Joint) -> float:
    """KL[p(x₁, …, xₙ) ‖ p(x₁)…p(xₙ)], in bits. For two variables it is their mutual information.

    >>> multi_information(Joint.from_records({"A": [0, 1], "B": [0, 1], "C": [0, 1]}))
    2.0
    """
    apart = sum(joint.entropy([name]) for name in joint.names)
    return max(apart - joint.entropy(joint.names), 0.0)


def graph_information(joint: Joint, graph: Graph) -> float:
    """I^G = Σ I(Z; parents of Z) over a directed acyclic graph, in bits."""
    families = checked_graph(graph, "the graph")
    check_known(nodes(families), joint.names, "the graph")
    terms = (
        joint.entropy([child]) + joint.entropy(parents) - joint.entropy([child, *parents])
        for child, parents in families.items()
    )
    return max(sum(terms), 0.0)


def graph_distance(joint: Joint, graph: Graph) -> float:
    """The least KL from ``joint`` to a distribution that factorizes over ``graph``, in bits.

    >>> copies = Joint.from_records({"A": [0, 1], "B": [0, 1], "C": [0, 1]})
    >>> graph_distance(copies, {"B": "A"}), graph_distance(copies, {"B": "A", "C": "B"})
    (1.0, 0.0)
    """
    return max(multi_information(joint) - graph_information(joint, graph), 0.0)
