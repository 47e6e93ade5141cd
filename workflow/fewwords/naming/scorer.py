"""Fitting languages to the two models, IB and RKK+."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field

import numpy as np

from fewwords.core.arrays import Booleans, Floats, normalized, one_hot
from fewwords.core.comparison import gnid, nid
from fewwords.core.frontier import Frontier
from fewwords.core.partitions import best_partition
from fewwords.core.solver import frontier
from fewwords.errors import InputError
from fewwords.naming.language import Language


@dataclass(frozen=True, eq=False)
class Scored:
    """A language's scores, and each model's encoder over the stimuli that the language names."""

    language: Language
    scores: dict[str, float]
    models: dict[str, Floats]


@dataclass(eq=False)
class Scorer:
    """Scores the languages that name exactly the stimuli of ``frontier``."""

    frontier: Frontier
    restarts: int
    seed: int
    _partitions: dict[int, Floats] = field(default_factory=dict)

    def partition(self, categories: int) -> Floats:
        """The RKK+ encoder with this many categories."""
        if categories not in self._partitions:
            labels = best_partition(self.frontier.domain, categories, self.restarts, self.seed)
            self._partitions[categories] = one_hot(labels, labels.max() + 1)
        return self._partitions[categories]

    def score(self, language: Language) -> Scored:
        """IB sees all terms. RKK+ sees major terms, and so needs one for every named stimulus."""
        domain, counts = self.frontier.domain, language.counts[language.named]
        fit = self.frontier.fit(normalized(counts))
        scores = {"coverage": float(language.named.mean()), **asdict(fit)}
        scores |= dict.fromkeys(["rkk_epsilon", "rkk_gnid", "rkk_nid"], np.nan)
        models = {"ib": self.frontier.encoder(fit.beta)}
        major = normalized(counts[:, language.major])
        if major.any(axis=1).all():
            models["rkk"] = partition = self.partition(major.shape[1])
            scores["rkk_epsilon"] = float(domain.accuracy(partition) - domain.accuracy(major))
            scores["rkk_gnid"] = gnid(major, partition, domain.need)
            scores["rkk_nid"] = nid(major, partition, domain.need)
        return Scored(language, scores, models)


def by_palette(languages: Iterable[Language]) -> Iterator[tuple[Booleans, list[Language]]]:
    """The languages, grouped by the stimuli that they name."""
    groups: dict[bytes, list[Language]] = {}
    for language in languages:
        groups.setdefault(language.named.tobytes(), []).append(language)
    return ((group[0].named, group) for group in groups.values())


def palette_frontier(
    whole: Frontier, language: Language, max_words: int | None, seed: int
) -> Frontier:
    """The frontier of what the language names, at the same β, with the need renormalized."""
    if (named := language.named).all():
        return whole
    if not whole.domain.need[named].any():
        raise InputError(f"language {language.id} names only stimuli whose need is zero")
    domain = whole.domain.restricted(named)
    return frontier(domain.need, domain.meanings, whole.beta, max_words, seed=seed)
