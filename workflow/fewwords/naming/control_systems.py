"""Systems that a language should beat if its categories suit its domain."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats, one_hot
from fewwords.core.fitting import MEASURES, fit_each
from fewwords.core.limits import check_counts, check_size
from fewwords.core.matching import matched_systems
from fewwords.core.partitions import prototype_cells
from fewwords.errors import InputError
from fewwords.naming.language import Language, by_named_stimuli, major_terms
from fewwords.naming.methods import SCORES, described, of_model
from fewwords.naming.resampling import seeded
from fewwords.naming.systems import languages_in
from fewwords.progress import progress_bar

if TYPE_CHECKING:
    from fewwords.naming.model import Model

KINDS = {
    "rotations": "the language shifted along the hue circle of the survey's chips",
    "permuted": "the language with its meanings shuffled",
    "prototypes": "the hard cells around as many random meanings as the language has categories",
    "matched": "soft categories around random meanings, as complex and as noisily sampled as the "
    "language",
}
_REQUIRES = {
    "rotations": "every chip to be named",
    "matched": "counts, with two or more responses for most meanings",
}
MAX_CONTROL_ROWS = 500_000_000
MAX_MATCHED_RESPONSES = 10_000_000
_CELLS_AT_ONCE = 4_000_000
_ROTATIONS = 39
_TIE = 1e-9

log = logging.getLogger(__name__)


def applies(kind: str, language: Language) -> bool:
    """Whether the language has controls of this kind. One response has no softness to match."""
    if kind == "matched":
        return language.counted and (language.counts[language.named].sum(axis=1) > 1).mean() > 0.5
    return kind != "rotations" or bool(language.named.all())


@dataclass(frozen=True)
class Controls:
    """A kind of control, and how many of them each language gets."""

    kind: str
    draws: int

    def check(self, model: "Model", languages: Sequence[Language]) -> None:
        """Refuse what cannot be done before any work, and say who gets no controls."""
        if not isinstance(self.kind, str) or self.kind not in KINDS:
            raise InputError(f"the controls are {', '.join(KINDS)}; {self.kind!r} is none of them")
        check_counts(1, draws=self.draws)
        size = len(languages) * self.draws * len(model.labels)
        check_size("languages × draws × meanings", size, MAX_CONTROL_ROWS, "use fewer draws")
        if self.kind == "matched":
            most = int(max(language.counts.sum() for language in languages))
            check_size("a language's responses", most, MAX_MATCHED_RESPONSES, "use other controls")
        if self.kind == "rotations":
            model.rotations(self.draws)
        if without := [one.id for one in languages if not applies(self.kind, one)]:
            cause = f"the {self.kind} controls need {_REQUIRES[self.kind]}"
            if len(without) == len(languages):
                raise InputError(f"{cause}; try the permuted or prototypes controls")
            log.warning("%d of %d languages have none: %s.", len(without), len(languages), cause)

    @property
    def paragraph(self) -> str:
        """For a paper's methods."""
        draws = min(self.draws, _ROTATIONS) if self.kind == "rotations" else self.draws
        return (
            f"Each language got {draws:,} controls of the kind “{self.kind}”: {KINDS[self.kind]}. "
            "Its p is (1 + controls at least as good) / (1 + controls)."
        )

    def _drawn(self, part: "Model", language: Language) -> Sequence[Floats]:
        encoder, domain = language.named_encoder, part.domain
        rng = seeded(part.solving.seed, language)
        # Where every term is major, each stray response would otherwise add a prototype.
        words = max((language.major & major_terms(language.counts, wins=1)).sum(), 1)
        if self.kind == "rotations":
            return list(encoder[part.rotations(self.draws)])
        if self.kind == "matched":
            responses = language.counts[language.named].sum(axis=1).round().astype(int)
            complexity = float(domain.complexity(encoder))
            return matched_systems(domain, responses, complexity, words, self.draws, rng)
        orders = rng.permuted(np.tile(np.arange(len(encoder)), (self.draws, 1)), axis=1)
        if self.kind == "permuted":
            return list(encoder[orders])
        words = min(words, len(encoder))
        return list(one_hot(prototype_cells(domain, orders[:, :words]), words))

    def scored(self, part: "Model", group: Sequence[Language]) -> Iterator[pd.DataFrame]:
        """The scores of the controls of languages that name just the meanings of ``part``.

        Many languages' controls are fitted together, since those at one β share their work.
        """
        names: list[Any] = []
        systems: list[Floats] = []
        eligible = [language for language in group if applies(self.kind, language)]
        for language in eligible:
            drawn = self._drawn(part, language)
            names += [language.id] * len(drawn)
            systems += drawn
            if language is eligible[-1] or len(systems) * drawn[0].size > _CELLS_AT_ONCE:
                scores = pd.DataFrame({"language": names, **fit_each(part.frontier, systems)})
                draw = scores.groupby("language").cumcount() + 1
                yield scores.assign(draw=draw, coverage=language.named.mean())
                names, systems = [], []


def p_values(scores: pd.DataFrame, drawn: pd.DataFrame) -> pd.DataFrame:
    """Each language's (1 + controls at least as good) / (1 + controls), for ε and for gNID."""
    found = {}
    for measure in ("epsilon", "gnid"):
        own = scores[measure].reindex(drawn["language"]).to_numpy()
        as_good = (drawn[measure] <= own + _TIE).where(drawn[measure].notna() & ~np.isnan(own))
        counts = as_good.astype(float).groupby(drawn["language"]).agg(["sum", "count"])
        found[f"{measure}_p"] = (1 + counts["sum"]) / (1 + counts["count"][counts["count"] > 0])
    return pd.DataFrame(found).reindex(scores.index)


def controls(model: "Model", naming: Any, kind: str, draws: int = 40) -> pd.DataFrame:
    """Score systems that are like each language in some ways, and random in others.

    Args:
        model: What they are scored against. Its seed fixes the draws.
        naming: The languages, in any form that :meth:`Model.score` takes.
        kind: ``rotations`` shifts a language along the hue circle of the survey's chips.
            ``permuted`` shuffles its meanings. ``prototypes`` gives each meaning the name of the
            nearest of as many random meanings as the language has categories, which are its
            major terms that are the commonest for some meaning. ``matched`` makes
            those categories soft, until they are as complex as the language, and samples as many
            responses from them as it has.
        draws: How many controls each language gets. There are only 39 rotations.

    Returns:
        A row for each draw, with ``language``, ``draw`` and the columns of :meth:`Model.score`.
        Matched controls also have ``mismatch``, their complexity less the language's.
    """
    _, languages = languages_in(model, naming)
    wanted, parts = Controls(kind, draws), []
    wanted.check(model, languages)
    with progress_bar("Scoring controls", len(languages)) as bar:
        for group in by_named_stimuli(languages):
            part = model.restricted(group[0].named)
            own = {one.id: float(part.domain.complexity(one.named_encoder)) for one in group}
            for scores in wanted.scored(part, group):
                if kind == "matched":
                    scores["mismatch"] = scores["complexity"] - scores["language"].map(own)
                parts.append(scores)
                bar.update(scores["language"].nunique())
    place = {language.id: place for place, language in enumerate(languages)}
    table = pd.concat(parts).sort_values("language", key=lambda c: c.map(place), kind="stable")
    table = table.filter(["language", "draw", "coverage", *MEASURES, "mismatch"])
    return described(table.reset_index(drop=True), of_model(model), SCORES, wanted.paragraph)
