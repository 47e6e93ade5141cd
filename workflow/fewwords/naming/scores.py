"""Scoring languages under one need."""

import pandas as pd

from fewwords.naming.entries import SMALLEST_KEPT, entries_of
from fewwords.naming.frontiers import CURVE_COLUMNS, StoredFrontier, curve_of
from fewwords.naming.language import languages_from
from fewwords.naming.needs import NEED_NAME, held_out_languages
from fewwords.naming.scorer import Scored, Scorer, by_palette
from fewwords.naming.stimuli import STIMULUS
from fewwords.tables import Table

FIT_COLUMNS = {
    "complexity": "I(M;W) [bits]",
    "accuracy": "I(W;U) [bits]",
    "beta": "the β that minimizes ΔF, the gap in F to the optimum",
    "epsilon": "ΔF/β there [bits]",
    "gnid": "gNID from the optimal encoder at that β",
    "nid": "NID between the two mode maps",
}
SCORE_COLUMNS = {
    "coverage": "the share of stimuli that have a response",
    **FIT_COLUMNS,
    "rkk_epsilon": "RKK+'s accuracy less that of the major terms [bits]",
    "rkk_gnid": "gNID between RKK+ and the major terms",
    "rkk_nid": "NID between their mode maps",
}
SCORES = Table(
    "One language under one need. RKK+ is null if a named stimulus has no major term.",
    need=NEED_NAME,
    language="the language's identifier",
    **SCORE_COLUMNS,
)
MODELS = Table(
    f"One entry of a model fitted to a language. Entries under {SMALLEST_KEPT:g} have no row.",
    language="the language's identifier",
    model="ib for the optimum at the fitted β; rkk for the best hard partition",
    **STIMULUS,
    word="the model's word, numbered from 0",
    probability="q(w|m)",
).summing_to_one("probability", within=["language", "model", *STIMULUS])
PARTIAL_FRONTIERS = Table(
    "One point of the frontier of a language that names only some stimuli.",
    language="the language's identifier",
    **CURVE_COLUMNS,
)


def models_table(results: list[Scored], labels: pd.Index) -> pd.DataFrame:
    """The fitted models, row by row."""
    parts = []
    for result in results:
        named = labels[result.language.named]
        for model, encoder in result.models.items():
            entries = entries_of(encoder, named)
            parts.append(entries.assign(language=result.language.id, model=model))
    return MODELS(pd.concat(parts))


def score_languages(
    encoders: pd.DataFrame,
    frontier: StoredFrontier,
    max_words: int | None,
    restarts: int,
    seed: int,
    folds: pd.DataFrame | None = None,
) -> dict[str, pd.DataFrame]:
    """Score every language or, given ``folds``, those that this need did not see."""
    labels, need_name = frontier.labels, frontier.need_name
    if folds is not None:
        encoders = encoders[encoders["language"].isin(held_out_languages(folds, need_name))]

    results: list[Scored] = []
    curves = [curve_of(frontier).assign(language="").iloc[:0]]
    for own, languages in by_palette(frontier, languages_from(encoders, labels), max_words, seed):
        results += map(Scorer(own, restarts, seed).score, languages)
        if own is not frontier:
            curves += [curve_of(own).assign(language=one.id) for one in languages]

    scores = [{"need": need_name, "language": one.language.id, **one.scores} for one in results]
    return {
        "scores": SCORES(pd.DataFrame(scores)),
        "models": models_table(results, labels),
        "partial_frontiers": PARTIAL_FRONTIERS(pd.concat(curves)),
    }
