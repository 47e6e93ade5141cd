"""Fitting languages to the two models, IB and RKK+."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field

import numpy as np

from fewwords.core.arrays import Floats, normalized, one_hot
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


def by_palette(
    whole: Frontier, languages: Iterable[Language], max_words: int | None, seed: int
) -> Iterator[tuple[Frontier, list[Language]]]:
    """The languages, grouped by the stimuli that they name, each group with their frontier.

    That is ``whole`` for a fully named palette. Any other is traced at the same β, with the need
    renormalized.
    """
    groups: dict[bytes, list[Language]] = {}
    for language in languages:
        groups.setdefault(language.named.tobytes(), []).append(language)
    for group in groups.values():
        if (named := group[0].named).all():
            yield whole, group
        elif whole.domain.need[named].any():
            domain = whole.domain.restricted(named)
            yield frontier(domain.need, domain.meanings, whole.beta, max_words, seed=seed), group
        else:
            raise InputError(f"language {group[0].id} names only stimuli whose need is zero")
