"""Neighbor-joining trees, and how well they keep families together."""

from collections.abc import Sequence, Set
from typing import Any

from Bio.Phylo.TreeConstruction import DistanceMatrix, DistanceTreeConstructor

from fewwords.core.arrays import Floats

Tree = Any  # Biopython's


def join_neighbors(names: Sequence[str], distances: Floats) -> Tree:
    """The unrooted tree. Distances by zipping are not additive, so negative branches become 0."""
    lower = [row[: index + 1].tolist() for index, row in enumerate(distances)]
    # Numbers, because Biopython confuses a leaf with an inner node of the same name.
    numbers = [str(index) for index in range(len(names))]
    tree = DistanceTreeConstructor().nj(DistanceMatrix(numbers, lower))  # type: ignore[no-untyped-call]
    for clade in tree.find_clades():
        clade.name = names[int(clade.name)] if clade.is_terminal() else None
        clade.branch_length = max(clade.branch_length or 0.0, 0.0)
    return tree


def newick(tree: Tree) -> str:
    return tree.format("newick").strip() + "\n"


def best_sides(tree: Tree, groups: Sequence[Set[str]]) -> list[tuple[float, set[str]]]:
    """For each group, its best Jaccard overlap with either side of any edge, and that side."""
    everything = {leaf.name for leaf in tree.get_terminals()}
    below = [{leaf.name for leaf in clade.get_terminals()} for clade in tree.find_clades()]
    sides = below + [everything - side for side in below]
    overlaps = ([(len(side & g) / len(side | g), side) for side in sides] for g in groups)
    return [max(scored, key=lambda pair: pair[0]) for scored in overlaps]
