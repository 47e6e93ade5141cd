"""One language's naming data, as arrays."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from fewwords.core.arrays import Booleans, Floats, normalized


@dataclass(frozen=True, eq=False)
class Language:
    """Response counts, (M, terms), pooled over speakers. Terms are in sorted order."""

    id: str
    terms: list[str]
    counts: Floats
    major: Booleans

    @property
    def named(self) -> Booleans:
        """Which stimuli have any response."""
        return np.asarray(self.counts.any(axis=1))

    @property
    def encoder(self) -> Floats:
        """q(w|m). The row of an unnamed stimulus is zero."""
        return normalized(self.counts)


def major_terms(counts: Floats, wins: int) -> Booleans:
    """Which terms are the most frequent of at least ``wins`` stimuli; ties go to the first."""
    winners = counts[counts.any(axis=1)].argmax(axis=1)
    return np.bincount(winners, minlength=counts.shape[1]) >= wins


def languages_from(
    responses: pd.DataFrame, labels: pd.Index, major_term_wins: int | None = None
) -> list[Language]:
    """The languages of a table of responses or encoders, in order of first appearance.

    Without ``major_term_wins``, the table's own ``major`` column says which terms are major.
    """
    rows = labels.get_indexer(pd.Index(responses[labels.name]))
    codes, all_terms = pd.factorize(responses["term"].astype(str))
    # In any letter case, terms sort alike and so break ties alike.
    order = np.argsort([term.casefold() for term in all_terms], kind="stable")
    codes, all_terms = np.argsort(order)[codes], all_terms[order]
    weights = (
        responses["count"].fillna(1).to_numpy(float) if "count" in responses else np.ones(len(rows))
    )
    languages = []
    for name, own in responses.groupby("language", sort=False).indices.items():
        used, first, columns = np.unique(codes[own], return_index=True, return_inverse=True)
        cells = np.bincount(rows[own] * len(used) + columns, weights[own], len(labels) * len(used))
        counts = cells.reshape(len(labels), len(used)).astype(float)
        if major_term_wins is None:
            major = responses["major"].to_numpy()[own[first]]
        else:
            major = major_terms(counts, major_term_wins)
        languages.append(Language(str(name), all_terms[used].tolist(), counts, major))
    return languages
