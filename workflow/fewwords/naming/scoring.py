"""Scoring languages against a model: what :meth:`Model.score` does."""

import logging
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from fewwords.core.arrays import normalized
from fewwords.core.comparison import gnid, nid
from fewwords.core.fitting import NO_OPTIMUM, fit_each
from fewwords.errors import InputError
from fewwords.naming.control_systems import Controls, p_values
from fewwords.naming.data import Naming
from fewwords.naming.language import Language, by_named_stimuli, names_of
from fewwords.naming.methods import PARTLY_NAMED, SCORES, described, of_model
from fewwords.naming.ranking import Peers
from fewwords.naming.reading import labelled_table, with_labels
from fewwords.naming.resampling import Resampling, Speakers, seeded
from fewwords.naming.selection import NoSuchLanguageError, positions_named
from fewwords.naming.systems import languages_in
from fewwords.progress import progress_bar

if TYPE_CHECKING:
    from fewwords.naming.model import Model

_RKK = ["rkk_epsilon", "rkk_gnid", "rkk_nid"]
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Extras:
    """What is wanted beside each language's fit."""

    resampling: Resampling | None = None
    rkk: bool = False
    among: Naming | None = None
    controls: Controls | None = None
    needs: Any = None

    def paragraphs(self) -> Iterator[str]:
        """For a paper's methods."""
        if self.needs is not None:
            yield "Each language was scored under a need of its own, in place of that one."
        if self.rkk:
            yield (
                "We also compared each language's major terms with RKK+, the most accurate hard "
                "partition into as many categories."
            )
        if self.among is not None:
            yield (
                f"Each language was ranked by ε among {len(self.among):,} others, of which those "
                "that name its meanings were cut down to them and to as many responses."
            )
        yield from (part.paragraph for part in (self.resampling, self.controls) if part)


def score(model: "Model", data: Any, extras: Extras) -> pd.DataFrame:
    """The scores, in the order of the data."""
    naming, languages = languages_in(model, data)
    if extras.resampling and naming is None:
        raise InputError("intervals come from resampling speakers, and an encoder has none")
    if extras.controls:
        extras.controls.check(model, languages)
    among = extras.among
    peers = None if among is None else Peers(among.over(model.labels), model.solving.seed)
    with progress_bar("Scoring languages", len(languages)) as bar:
        parts = [
            _score_group(part, group, naming, extras, peers, bar.update)
            for part, group in _models_for(model, languages, extras.needs)
        ]
    scores = pd.concat(parts).reindex(names_of(languages))
    if unfitted := scores["gnid"].isna().sum():
        log.warning("No gNID or NID for %d of %d: %s.", unfitted, len(scores), NO_OPTIMUM)
    if naming is not None:
        scores["included"] = naming.languages["included"]
    if extras.needs is not None:
        scores["own_need"] = True
    partly_named = PARTLY_NAMED * bool((scores["coverage"] < 1).any())
    return described(scores, of_model(model), SCORES, partly_named, *extras.paragraphs())


def _models_for(
    model: "Model", languages: list[Language], needs: Any
) -> Iterator[tuple["Model", list[Language]]]:
    """The languages in groups, each with the model of its need and its named meanings."""
    if needs is None:
        for group in by_named_stimuli(languages):
            yield model.restricted(group[0].named), group
        return
    if isinstance(needs, Mapping | pd.DataFrame):
        # As in a file, an empty cell is a need of zero.
        needs = with_labels(pd.DataFrame(needs)).fillna(0)
    table = labelled_table(needs, "needs", signed=False)
    headers = list(map(str, table.columns))
    try:
        columns = positions_named(headers, headers, [str(language.id) for language in languages])
    except NoSuchLanguageError as error:
        raise InputError(f"the needs must have a column for each language, but {error}") from None
    models = [model.with_need(table.iloc[:, column]) for column in columns]
    for language in languages:
        # Taken off the list, so that its frontier is freed once the language is scored.
        own = models.pop(0)
        if (idle := language.named & (own.domain.need == 0)).any():
            log.warning("%s names %d meanings for which its need is zero.", language.id, idle.sum())
        yield own.restricted(language.named), [language]


def _score_group(
    part: "Model",
    group: list[Language],
    naming: Naming | None,
    extras: Extras,
    peers: Peers | None,
    advance: Callable[[], object],
) -> pd.DataFrame:
    """Languages that name just the meanings of ``part``."""
    names = names_of(group)
    fits = fit_each(part.frontier, [language.named_encoder for language in group])
    scores = pd.DataFrame({"coverage": group[0].named.mean(), **fits}, names)
    rows = []
    for language in group:
        row = _against_rkk(part, language) if extras.rkk else {}
        if extras.resampling and naming is not None:
            speakers = Speakers.of(naming.rows_of(language), part.labels)
            rng = seeded(part.solving.seed, language)
            row |= extras.resampling.intervals(speakers, part.frontier, rng)
        rows.append(row)
        advance()
    added = [pd.DataFrame(rows, names)]
    if peers:
        ranks = pd.DataFrame(map(vars, peers.rank(group, fits["epsilon"], part.frontier)), names)
        added.append(ranks.astype({"rank": "Int64", "peer_epsilon": float}))
    if extras.controls and (drawn := list(extras.controls.scored(part, group))):
        added.append(p_values(scores, pd.concat(drawn, ignore_index=True)))
    return pd.concat([scores, *added], axis=1)


def _against_rkk(part: "Model", language: Language) -> dict[str, float]:
    """RKK+ sees only the major terms, and so needs one for every named stimulus."""
    major = normalized(language.counts[language.named][:, language.major])
    if not major.any(axis=1).all():
        return dict.fromkeys(_RKK, np.nan)
    domain, best = part.domain, part.partition(major.shape[1]).to_numpy()
    shortfall = float(domain.accuracy(best) - domain.accuracy(major))
    distances = gnid(major, best, domain.need), nid(major, best, domain.need)
    return dict(zip(_RKK, [shortfall, *distances], strict=True))
