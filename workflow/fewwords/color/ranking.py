"""Ranking a language among survey languages that are cut down to as little data as it has."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats, Integers
from fewwords.core.frontier import Frontier
from fewwords.core.information import entropy, spread
from fewwords.naming.language import Language

# With fewer chips, or fewer languages that name them all, a rank says nothing.
FEWEST_CHIPS = 30
FEWEST_PEERS = 10


@dataclass(frozen=True)
class Rank:
    """``rank`` is 1 for the lowest ε, among the language itself and its ``peers``."""

    rank: int | None
    peers: int
    peer_epsilon: float | None
    note: str = ""


class Peers:
    """The survey's responses, with each language's speakers queued in a seeded order.

    Cutting keeps the first speakers who named each chip. Whole speakers are consistent with
    themselves, as a field sample is; responses drawn chip by chip would be far noisier.
    """

    def __init__(self, responses: pd.DataFrame, labels: pd.Index, seed: int) -> None:
        language = pd.factorize(responses["language"])[0]
        self._chip = labels.get_indexer(pd.Index(responses["chip"]))
        speaker, speakers = _numbered(language, responses["speaker"])
        self._term, terms = _numbered(language, responses["term"])
        self._owner = np.zeros(terms, int)
        self._owner[self._term] = language

        turn = np.random.default_rng(seed).permutation(speakers)[speaker]
        cell = language * len(labels) + self._chip
        order = np.argsort(cell * speakers + turn)
        sizes = np.bincount(cell)
        self._place = np.empty(len(cell), np.int32)
        self._place[order] = np.arange(len(cell)) - (sizes.cumsum() - sizes)[cell[order]]
        self._deepest = int(sizes.max())
        self._epsilons = lru_cache(maxsize=64)(self._cut_and_score)

    def rank(self, language: Language, epsilon: float, frontier: Frontier, counted: bool) -> Rank:
        """Where ``epsilon`` falls. Unless responses were ``counted``, peers keep all of theirs."""
        named = language.named
        if len(language.terms) == 1:
            return Rank(None, 0, None, "a single term conveys nothing, so there is nothing to rank")
        if named.sum() < FEWEST_CHIPS:
            note = f"too thin to place: {named.sum()} of the {FEWEST_CHIPS} chips needed"
            return Rank(None, 0, None, note)
        depth = (
            np.minimum(language.counts.sum(axis=1), self._deepest)
            if counted
            else named * self._deepest
        )
        epsilons = self._epsilons(frontier, depth.round().astype(np.int64).tobytes())
        if len(epsilons) < FEWEST_PEERS:
            return Rank(None, len(epsilons), None, "too few survey languages name these chips")
        note = "" if counted else "proportions hide the sample size, so peers keep all responses"
        better = int((epsilons < epsilon - 1e-9).sum())
        return Rank(better + 1, len(epsilons), float(np.median(epsilons)), note)

    def _cut_and_score(self, frontier: Frontier, depth_bytes: bytes) -> Floats:
        depth = np.frombuffer(depth_bytes, np.int64)
        kept = self._place < depth[self._chip]
        cells = self._term[kept] * len(depth) + self._chip[kept]
        counts = np.bincount(cells, minlength=len(self._owner) * len(depth))
        counts = counts.reshape(-1, len(depth))[:, depth > 0]
        totals = np.add.reduceat(counts, np.flatnonzero(np.diff(self._owner, prepend=-1)))
        comparable = totals.min(axis=1) > 0
        used = comparable[self._owner] & counts.any(axis=1)
        owner, domain = self._owner[used], frontier.domain
        # Information is a sum over words, so one product serves every language.
        word_meaning = counts[used] / totals[owner] * domain.need
        complexity, accuracy = (
            entropy(whole) - np.bincount(owner, spread(rows), len(totals))[comparable]
            for whole, rows in (
                (domain.need, word_meaning),
                (domain.need @ domain.meanings, word_meaning @ domain.meanings),
            )
        )
        return frontier.gap(complexity, accuracy)[1]


def _numbered(language: Integers, names: pd.Series) -> tuple[Integers, int]:
    """A number for each distinct (language, name), rising with the language, and how many."""
    codes, distinct = pd.factorize(names)
    pairs = language * len(distinct) + codes
    numbers = np.cumsum(np.bincount(pairs) > 0)
    return numbers[pairs] - 1, int(numbers[-1])
