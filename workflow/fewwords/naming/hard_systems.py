"""Hard naming systems, which give each meaning one word: the best ones, and the attested ones."""

import logging
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from fewwords.core.fitting import fit_each
from fewwords.core.hull import exact_hull, searched_hull, tie_beta
from fewwords.core.limits import check_size
from fewwords.core.partition_ranks import MAX_RANKED_MEANINGS, ranks_among_partitions
from fewwords.core.subsets import MAX_EXACT_MEANINGS
from fewwords.errors import InputError
from fewwords.naming.frontiers import spaced_by_complexity
from fewwords.naming.language import Language, by_named_stimuli, names_of
from fewwords.naming.layout import written
from fewwords.naming.methods import SCORES, described, of_model
from fewwords.naming.model import Model
from fewwords.naming.systems import languages_in

MAX_SEARCHED_MEANINGS = 400
_MOST_EXAMPLES = 3
_RANKS = (
    "We enumerated every partition of the meanings, and ranked each system by ε among all those "
    "with as many words."
)
log = logging.getLogger(__name__)


def hard_frontier(model: Model) -> pd.DataFrame:
    """The partitions of the meanings that are the best of all partitions at some β.

    Up to 16 meanings the result is exact. Up to 400 it comes from a local search, which may miss
    partitions, and the column ``exact`` says so.

    Returns:
        A row for each partition, by rising ``complexity``, with ``accuracy``, ``words``, the lowest
        ``beta`` at which it wins, and the ``paradigm``: a letter for each meaning, in their order.

    >>> model = Model.from_coordinates([[0], [1], [5], [6]], width=1)
    >>> hard_frontier(model)["paradigm"].tolist()
    ['AAAA', 'AABB', 'ABCD']
    """
    count = len(model.labels)
    check_size("the number of meanings", count, MAX_SEARCHED_MEANINGS, "use fewer")
    if exact := count <= MAX_EXACT_MEANINGS:
        corners = exact_hull(model.domain)
        how = "exactly, by dynamic programming over the subsets of meanings"
    else:
        traced = model.frontier
        steps = spaced_by_complexity(traced, np.inf, int(np.clip(4000 // count, 12, 100)))
        corners = searched_hull(model.domain, np.maximum(traced.beta[steps], 1))
        how = "by agglomeration and single moves, a local search that may miss some"
    table = pd.DataFrame(
        {
            "complexity": [corner.complexity for corner in corners],
            "accuracy": [corner.accuracy for corner in corners],
            "words": [len(set(corner.labels)) for corner in corners],
            "beta": [0.0, *(tie_beta(*pair) for pair in pairwise(corners))],
            "paradigm": [written(corner.labels) for corner in corners],
            "exact": exact,
        }
    )
    return described(table, f"We found the partitions that minimize F at some β {how}.")


def partition_ranks(model: Model, data: Any) -> pd.DataFrame:
    """Each language's exact rank by ε among all partitions with as many words.

    ``data`` is what :meth:`Model.score` takes, and may name up to 12 meanings. A language's words
    are its major terms, and only the meanings that it names count.

    Returns:
        A row for each language, with ``words``, ``epsilon``, ``rank`` (1 for the lowest ε, and tied
        partitions share the best rank) and the number of ``partitions``.
    """
    _, languages = languages_in(model, data)
    most = max(int(language.named.sum()) for language in languages)
    check_size("the number of meanings", most, MAX_RANKED_MEANINGS, "use the controls instead")
    parts = [_ranked(model, group) for group in by_named_stimuli(languages)]
    return described(pd.concat(parts).reindex(names_of(languages)), of_model(model), SCORES, _RANKS)


def _ranked(model: Model, group: list[Language]) -> pd.DataFrame:
    frontier = model.restricted(named := group[0].named).frontier
    epsilon = fit_each(frontier, [one.named_encoder for one in group], ["epsilon"])["epsilon"]
    words = np.clip([language.major.sum() for language in group], 1, named.sum())
    rank, partitions = ranks_among_partitions(frontier, epsilon, words)
    return pd.DataFrame(
        {"words": words, "epsilon": epsilon, "rank": rank, "partitions": partitions},
        names_of(group),
    )


def paradigm_of(language: Language) -> str | None:
    """The language in letters; None if it gives some meaning more than one term."""
    if (np.count_nonzero(language.counts, axis=1) > 1).any():
        return None
    return written(np.where(language.named, language.counts.argmax(axis=1), -1))


def paradigms(model: Model, data: Any) -> pd.DataFrame:
    """The distinct systems among languages that give each meaning one term, commonest first.

    ``data`` is what :meth:`Model.score` takes. Other languages are left out, with a warning.

    Returns:
        A row for each ``paradigm``, which has a letter for each meaning in the model's order and a
        dot where it has no name. The columns are the number of ``languages``, some ``examples``,
        ``words`` and those of :meth:`Model.score`. Up to 12 meanings, ``rank`` and ``partitions``
        are those of :func:`partition_ranks`.
    """
    _, languages = languages_in(model, data)
    alike: dict[str, list[Language]] = {}
    for language in languages:
        if (paradigm := paradigm_of(language)) is not None:
            alike.setdefault(paradigm, []).append(language)
    if not alike:
        raise InputError("no language has a paradigm: each gives some meaning more than one term")
    if varying := len(languages) - sum(map(len, alike.values())):
        log.warning("%d languages give some meaning several terms, and have no paradigm.", varying)
    systems = {paradigm: members[0].encoder for paradigm, members in alike.items()}
    about = {
        "languages": [len(members) for members in alike.values()],
        "examples": [", ".join(str(one.id) for one in m[:_MOST_EXAMPLES]) for m in alike.values()],
        "words": [members[0].counts.any(axis=0).sum() for members in alike.values()],
    }
    table = pd.DataFrame(about, list(alike)).join(model.score(systems))
    if ranked := len(model.labels) <= MAX_RANKED_MEANINGS:
        table = table.join(partition_ranks(model, systems)[["rank", "partitions"]])
    table = table.rename_axis("paradigm").sort_values("languages", ascending=False, kind="stable")
    counts = (
        f"The {len(languages) - varying:,} languages that give each meaning one term have "
        f"{len(table):,} distinct paradigms."
    )
    return described(table, of_model(model), SCORES, f"{counts} {_RANKS * ranked}".strip())
