"""One language's naming data, as arrays."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from fewwords.core.arrays import Booleans, Floats, Integers, normalized


@dataclass(frozen=True, eq=False)
class Language:
    """Response counts, (M, terms), pooled over speakers."""

    id: Any
    """What the table that it came from calls it."""
    terms: list[str]
    counts: Floats
    major: Booleans
    counted: bool = True
    """False if ``counts`` are proportions, so that the number of responses is unknown."""
    seed_name: str | None = None
    """What seeds its random draws, if not ``id``: the same in the library and in the workflow."""
    rows: Integers = field(default_factory=lambda: np.empty(0, int))
    """Where its responses stand in that table."""

    @cached_property
    def named(self) -> Booleans:
        """Which stimuli have any response."""
        return np.asarray(self.counts.any(axis=1))

    @property
    def encoder(self) -> Floats:
        """q(w|m). The row of an unnamed stimulus is zero."""
        return normalized(self.counts)

    @property
    def named_encoder(self) -> Floats:
        """q(w|m) of the named stimuli alone."""
        return normalized(self.counts[self.named])


def major_terms(counts: Floats, wins: int) -> Booleans:
    """Which terms are the most frequent of at least ``wins`` stimuli. Tied terms share a stimulus.

    >>> major_terms(np.array([[2, 2, 0], [1, 1, 0], [0, 1, 0], [0, 0, 0]]), wins=2).tolist()
    [False, True, False]
    """
    winners = (counts == counts.max(axis=1, keepdims=True)) & (counts > 0)
    return normalized(winners).sum(axis=0) > wins - 1e-9


def weights_of(responses: pd.DataFrame) -> Floats:
    """How many responses each row stands for."""
    if "count" not in responses:
        return np.ones(len(responses))
    return responses["count"].fillna(1).to_numpy(float)


def languages_from(
    responses: pd.DataFrame, labels: pd.Index, major_term_wins: int = 0
) -> list[Language]:
    """The languages of a table of responses or encoders, in order of first appearance."""
    stimulus, weights = labels.get_indexer(pd.Index(responses[labels.name])), weights_of(responses)
    codes, spellings = pd.factorize(responses["term"])
    # Terms that differ only in case are sorted too, so that the order of the rows has no say.
    order = np.lexsort([list(spellings), [term.casefold() for term in spellings]])
    all_terms, place_of = np.asarray(spellings, object)[order], np.argsort(order)
    languages = []
    for name, indices in responses.groupby("language", sort=False).indices.items():
        rows = np.asarray(indices)
        term = place_of[codes[rows]]
        used = np.unique(term)
        cells = stimulus[rows] * len(used) + np.searchsorted(used, term)
        totals = np.bincount(cells, weights[rows], len(labels) * len(used))
        counts = totals.reshape(len(labels), -1).astype(float, copy=False)
        major = major_terms(counts, major_term_wins)
        languages.append(Language(str(name), all_terms[used].tolist(), counts, major, rows=rows))
    return sorted(languages, key=lambda language: language.rows[0])


def names_of(languages: list[Language]) -> pd.Index:
    """The index of a table with a row for each language."""
    return pd.Index([language.id for language in languages], name="language", tupleize_cols=False)


def by_named_stimuli(languages: list[Language]) -> list[list[Language]]:
    """The languages, in groups that name the same stimuli."""
    groups: dict[bytes, list[Language]] = {}
    for language in languages:
        groups.setdefault(language.named.tobytes(), []).append(language)
    return list(groups.values())


def widest_group(languages: list[Language]) -> list[Language]:
    """Those whose scores can be averaged: they name the most, and the same, stimuli."""
    groups = by_named_stimuli(languages)
    return max(groups, key=lambda group: (group[0].named.sum(), len(group)), default=[])
