"""Scoring languages under one need."""

from dataclasses import replace

import pandas as pd

from fewwords.naming.columns import NEED_NAME, SCORE_COLUMNS, STIMULUS
from fewwords.naming.entries import SMALLEST_KEPT, entries_of
from fewwords.naming.frontiers import CURVE_COLUMNS, curve_of
from fewwords.naming.language import by_named_stimuli
from fewwords.naming.methods import described, paragraphs_of
from fewwords.naming.steps.needs import in_fold
from fewwords.naming.stored_data import StoredNaming
from fewwords.naming.stored_model import StoredModel
from fewwords.tables import Table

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


def score_languages(
    model: StoredModel, naming: StoredNaming, restarts: int, folds: pd.DataFrame | None = None
) -> dict[str, pd.DataFrame]:
    """Score every language or, given ``folds``, those that this need did not see."""
    model.solving = replace(model.solving, rkk_restarts=restarts)
    need_name = model.need_name
    if folds is not None:
        naming = naming[in_fold(folds, need_name)]

    scores, entries, curves = [], [], [curve_of(model.frontier).assign(language="").iloc[:0]]
    # Group by group, because a model keeps only its last partial frontier.
    for group in by_named_stimuli(naming.pooled):
        scores.append(model.score(naming[[language.id for language in group]], rkk=True))
        part = model.restricted(group[0].named)
        for language, fit in zip(group, scores[-1].to_dict("records"), strict=True):
            fitted = {"ib": part.optimum(fit["beta"])}
            if pd.notna(fit["rkk_epsilon"]):
                fitted["rkk"] = part.partition(language.major.sum())
            entries += [
                entries_of(encoder.to_numpy(), part.labels).assign(language=language.id, model=kind)
                for kind, encoder in fitted.items()
            ]
            if part is not model:
                curves.append(curve_of(part.frontier).assign(language=language.id))
    table = pd.concat(scores)[list(SCORE_COLUMNS)].reset_index().assign(need=need_name)
    return {
        "scores": SCORES(described(table, *paragraphs_of(*scores))),
        "models": MODELS(pd.concat(entries)),
        "partial_frontiers": PARTIAL_FRONTIERS(pd.concat(curves)),
    }
