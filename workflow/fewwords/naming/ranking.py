"""Ranking a language among others that are cut down to as little data as it has."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats, Integers
from fewwords.core.frontier import Frontier
from fewwords.core.information import entropy, spread
from fewwords.errors import InputError
from fewwords.naming.data import Naming
from fewwords.naming.language import Language, weights_of

# With fewer of a large set of stimuli, or fewer languages that name them all, a rank says nothing.
FEWEST_STIMULI = 30
FEWEST_PEERS = 10


@dataclass(frozen=True)
class Rank:
    """``rank`` is 1 for the lowest ε, among the language itself and its ``peers``."""

    rank: int | None = None
    peers: int = 0
    peer_epsilon: float | None = None
    rank_note: str = ""


class Peers:
    """The other languages' responses, with each one's speakers queued in a seeded order.

    Cutting keeps the first speakers who named each stimulus. Whole speakers are consistent with
    themselves, as a field sample is; responses drawn one by one would be far noisier.
    """

    def __init__(self, naming: Naming, seed: int) -> None:
        responses, labels = naming.rows_of(*naming.pooled), naming.stimuli
        if (weights_of(responses) != 1).any():
            raise InputError("the languages to rank among must have one row for each response")
        self._noun = labels.name
        language = pd.factorize(responses["language"])[0]
        self._stimulus = labels.get_indexer(pd.Index(responses[labels.name]))
        speaker, speakers = _numbered(language, responses["speaker"])
        self._term, terms = _numbered(language, responses["term"])
        self._owner = np.zeros(terms, int)
        self._owner[self._term] = language

        turn = np.random.default_rng(seed).permutation(speakers)[speaker]
        cell = language * len(labels) + self._stimulus
        order = np.argsort(cell * speakers + turn)
        sizes = np.bincount(cell)
        self._place = np.empty(len(cell), np.int32)
        self._place[order] = np.arange(len(cell)) - (sizes.cumsum() - sizes)[cell[order]]
        self._deepest = int(sizes.max())

    def rank(self, languages: list[Language], epsilons: Floats, frontier: Frontier) -> list[Rank]:
        """Where each ε falls, for languages that name just the stimuli of ``frontier``."""
        scored: dict[bytes, Floats] = {}
        ranks = []
        for language, epsilon in zip(languages, epsilons, strict=True):
            if objection := self._objection(language):
                ranks.append(Rank(rank_note=objection))
                continue
            responses = language.counts.sum(axis=1) if language.counted else np.inf
            depth = (language.named * np.minimum(responses, self._deepest)).round().astype(int)
            if (key := depth.tobytes()) not in scored:
                scored[key] = self._cut_and_score(frontier, depth)
            ranks.append(self._among(scored[key], epsilon, language.counted))
        return ranks

    def _objection(self, language: Language) -> str:
        named, fewest = language.named.sum(), min(FEWEST_STIMULI, len(language.named))
        if len(language.terms) == 1:
            return "a single term conveys nothing, so there is nothing to rank"
        if named < fewest:
            return f"too thin to place: {named} of the {fewest} {self._noun}s needed"
        return ""

    def _among(self, others: Floats, epsilon: float, counted: bool) -> Rank:
        if len(others) < FEWEST_PEERS:
            note = f"too few other languages name these {self._noun}s"
            return Rank(peers=len(others), rank_note=note)
        note = "" if counted else "proportions hide the sample size, so peers keep all responses"
        better = int((others < epsilon - 1e-9).sum())
        return Rank(better + 1, len(others), float(np.median(others)), note)

    def _cut_and_score(self, frontier: Frontier, depth: Integers) -> Floats:
        kept = self._place < depth[self._stimulus]
        cells = self._term[kept] * len(depth) + self._stimulus[kept]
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
