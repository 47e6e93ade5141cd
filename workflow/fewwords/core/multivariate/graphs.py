"""The two graphs that say what to compress and what to keep."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from numbers import Integral
from typing import Self

from fewwords.errors import InputError

Graph = Mapping[str, str | Sequence[str]]
"""Each variable's parents. A variable that is left out has none."""


def checked_graph(graph: Graph, name: str) -> dict[str, tuple[str, ...]]:
    """``graph`` with a tuple of distinct parents for each child, unless it has a cycle."""
    if not isinstance(graph, Mapping):
        raise InputError(f"{name} must map each variable to its parents, as {{'B': ['A']}} does")
    families = {
        child: (parents,) if isinstance(parents, str) else tuple(dict.fromkeys(parents))
        for child, parents in graph.items()
        if parents
    }
    try:
        TopologicalSorter(families).prepare()
    except CycleError as error:
        raise InputError(f"{name} has a cycle: {' → '.join(map(str, error.args[1]))}") from None
    return families


def check_known(names: Collection[str], known: Collection[str], where: str) -> None:
    """Refuse a name that is not among the ``known`` variables."""
    for name in names:
        if name not in known:
            listed = ", ".join(map(repr, known))
            raise InputError(f"{where} names the unknown variable {name!r}; there are {listed}")


def nodes(graph: Mapping[str, tuple[str, ...]]) -> list[str]:
    """Every variable that a checked graph mentions."""
    return [name for child, parents in graph.items() for name in (child, *parents)]


@dataclass(frozen=True, init=False)
class Specification:
    """Cluster variables with their sizes, and two graphs that map children to parents.

    In ``g_in``, a cluster variable's parents are the observed variables that it compresses.
    Edges between observed variables may be left out, because they only add a constant.
    ``g_out`` says which variables should predict which.

    >>> Specification({"T": 3}, g_in={"T": "A"}, g_out={"B": "T"}).g_out
    {'B': ('T',)}
    """

    clusters: dict[str, int]
    g_in: dict[str, tuple[str, ...]]
    g_out: dict[str, tuple[str, ...]]

    def __init__(self, clusters: Mapping[str, int], g_in: Graph, g_out: Graph) -> None:
        object.__setattr__(self, "clusters", dict(clusters))
        object.__setattr__(self, "g_in", checked_graph(g_in, "g_in"))
        object.__setattr__(self, "g_out", checked_graph(g_out, "g_out"))
        if not self.clusters:
            raise InputError("clusters must name at least one cluster variable")
        for name, size in self.clusters.items():
            if not isinstance(size, Integral) or size < 1:
                raise InputError(f"{name!r} needs a whole number of clusters from 1, not {size!r}")
            if name not in self.g_in:
                raise InputError(f"g_in gives {name!r} no parents, so it has nothing to compress")
            if any(name in parents for parents in self.g_in.values()):
                raise InputError(f"in g_in, the cluster variable {name!r} cannot be a parent")

    def check_against(self, observed: Collection[str]) -> None:
        """Refuse graphs that do not fit a table of the ``observed`` variables."""
        for name in self.clusters:
            if name in observed:
                raise InputError(
                    f"{name!r} is a variable of the table; rename the cluster variable"
                )
        check_known(nodes(self.g_in), [*observed, *self.clusters], "g_in")
        check_known(nodes(self.g_out), [*observed, *self.clusters], "g_out")

    @classmethod
    def original(cls, a: str, b: str, size: int) -> Self:
        """``T_a`` compresses ``a`` and predicts ``b``."""
        return cls({f"T_{a}": size}, {f"T_{a}": a}, {b: f"T_{a}"})

    @classmethod
    def symmetric(cls, a: str, b: str, sizes: tuple[int, int]) -> Self:
        """``T_a`` and ``T_b`` compress ``a`` and ``b``, and predict each other."""
        first, second = f"T_{a}", f"T_{b}"
        return cls({first: sizes[0], second: sizes[1]}, {first: a, second: b}, {second: first})

    @classmethod
    def parallel(cls, a: str, b: str, sizes: Sequence[int]) -> Self:
        """``T1``, ``T2``, … each compress ``a``, and together predict ``b``."""
        clusters = {f"T{number}": size for number, size in enumerate(sizes, start=1)}
        return cls(clusters, dict.fromkeys(clusters, a), {b: list(clusters)})

    @classmethod
    def triplet(cls, a: str, middle: str, b: str, sizes: tuple[int, int]) -> Self:
        """``T_a`` and ``T_b`` compress ``a`` and ``b``, and together predict ``middle``."""
        sides = cls.symmetric(a, b, sizes)
        return cls(sides.clusters, sides.g_in, {middle: list(sides.clusters)})
