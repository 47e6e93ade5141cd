"""The tree of languages, and recognizing a language from a snippet."""

from pathlib import Path

import numpy as np
import pandas as pd

from fewwords.compression.texts import folded
from fewwords.compression.trees import Tree, best_sides, join_neighbors, newick
from fewwords.compression.zipping import cost_matrix, credit, distances
from fewwords.errors import InputError
from fewwords.studies.compression.corpora import declarations
from fewwords.tables import Table

HELD_OUT, SPACING = 2_000, 200
EU_TEN = ["dan", "nld", "eng", "fin", "fra", "deu_1996", "ita", "por_PT", "spa", "swe"]
_METHOD = "deflate, or predictor (the built-in one)"
_VARIANT = {"method": _METHOD, "form": "plain, or folded to the letters a to z"}

DISTANCES = Table(
    "The distance by zipping between two translations of the Declaration.",
    **_VARIANT,
    language="one language",
    other="the other",
    related="whether they are of one family",
    distance="the extra cost of each after the other, as a share of its own cost, summed",
)
NODES = Table(
    "One node of the neighbor-joining tree, in preorder from an arbitrary root.",
    **_VARIANT,
    node="the node's number",
    parent="its parent's number; −1 for the root",
    length="the length of the branch above it, in units of distance",
    language="the language, at a leaf",
    family="its family (model-labelled)",
)
FAMILIES = Table(
    "How well a tree keeps together a family of two or more languages.",
    **_VARIANT,
    family="the family (model-labelled)",
    languages="its number of languages",
    jaccard="its best overlap with either side of any edge; 1 for an exact clade",
    gains="the other languages on that side",
    loses="the family's languages that are not on it",
    nearest_related="how many of its languages are nearest to one of their own family",
)
RECOGNITION = Table(
    "How often held-out snippets of a language are cheapest after that language's reference.",
    method=_METHOD,
    candidates="all, or eu_ten: ten languages of the European Union",
    characters="the snippets' length",
    language="the snippets' language",
    accuracy="the mean over ten snippets; a right answer among t tied ones counts 1/t",
)


def _labelled(sources: pd.DataFrame, families: Path) -> pd.DataFrame:
    """Each translation's language, family and text, by its file's name."""
    texts = pd.Series(declarations(sources), name="text")
    labels = pd.read_csv(families, dtype=str, index_col=0).reindex(
        index=texts.index, columns=["language", "family"]
    )
    if missing := list(labels.index[labels.isna().any(axis=1) | labels["language"].duplicated()]):
        raise InputError(f"{families} lacks a language of its own or a family for {missing}")
    return labels.join(texts)


def grow_tree(
    sources: pd.DataFrame, families: Path, method: str, form: str
) -> dict[str, pd.DataFrame | str]:
    """The distances, their tree, and its score against the families."""
    languages = _labelled(sources, families).set_index("language")
    names, family = list(languages.index), languages["family"]
    apart = distances([folded(t) if form == "folded" else t for t in languages["text"]], method)
    tree = join_neighbors(names, apart)
    related = family.to_numpy()[:, None] == family.to_numpy()
    pairs = {
        "language": np.repeat(names, len(names)),
        "other": np.tile(names, len(names)),
        "related": related.ravel(),
        "distance": apart.ravel(),
    }
    nearest = credit(np.where(np.eye(len(names)), np.inf, apart), related)
    scores = _score_families(tree, family, pd.Series(nearest, names))
    variant = {"method": method, "form": form}
    return {
        "distances": DISTANCES(pairs | variant),
        "families": FAMILIES(scores.assign(**variant)),
        "newick": newick(tree),
        "nodes": NODES(_nodes(tree, family).assign(**variant)),
    }


def _score_families(tree: Tree, family: pd.Series, nearest: pd.Series) -> pd.DataFrame:
    groups = {name: set(rows.index) for name, rows in family.groupby(family) if len(rows) > 1}
    sides = best_sides(tree, list(groups.values()))
    return pd.DataFrame(
        {
            "family": name,
            "languages": len(members),
            "jaccard": jaccard,
            "gains": ", ".join(sorted(side - members)),
            "loses": ", ".join(sorted(members - side)),
            "nearest_related": nearest[sorted(members)].sum(),
        }
        for (name, members), (jaccard, side) in zip(groups.items(), sides, strict=True)
    )


def _nodes(tree: Tree, family: pd.Series) -> pd.DataFrame:
    tree.ladderize()
    clades = list(tree.find_clades())
    parents = {child: number for number, clade in enumerate(clades) for child in clade}
    return pd.DataFrame(
        {
            "node": number,
            "parent": parents.get(clade, -1),
            "length": clade.branch_length,
            "language": clade.name,
            "family": family.get(clade.name),
        }
        for number, clade in enumerate(clades)
    )


def recognize(sources: pd.DataFrame, families: Path, lengths: list[int]) -> pd.DataFrame:
    """Give ten held-out snippets of each language to the reference that makes them cheapest."""
    languages = _labelled(sources, families)
    texts, count = list(languages["text"]), len(languages)
    references = [text[:-HELD_OUT].encode() for text in texts]
    probes = [
        text[-HELD_OUT:][start : start + length].encode()
        for length in lengths
        for text in texts
        for start in range(0, HELD_OUT, SPACING)
    ]
    sets = {"all": np.arange(count), "eu_ten": np.flatnonzero(languages.index.isin(EU_TEN))}
    rows = []
    for method in ("deflate", "predictor"):
        costs = cost_matrix(references, probes, method).reshape(len(lengths), count, -1, count)
        for candidates, chosen in sets.items():
            right = np.eye(len(chosen), dtype=bool)[:, None]
            accuracy = credit(costs[:, chosen][..., chosen], right).mean(axis=-1)
            names = languages["language"].to_numpy()[chosen]
            rows += [
                (method, candidates, lengths[i], names[j], value)
                for (i, j), value in np.ndenumerate(accuracy)
            ]
    return RECOGNITION(pd.DataFrame(rows, columns=list(RECOGNITION.columns)))
