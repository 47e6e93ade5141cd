"""Table 1 made again under other choices: σ², folds, who is included, and what is a term."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from fewwords.color.models import ChipModel
from fewwords.color.wcs import NO_RESPONSE
from fewwords.naming.columns import SCORE_COLUMNS
from fewwords.naming.control_systems import controls
from fewwords.naming.data import Naming
from fewwords.naming.frontiers import beta_grid
from fewwords.naming.model import Model
from fewwords.naming.needs import included
from fewwords.naming.steps.counting import COMPARABLE
from fewwords.naming.stored_data import StoredNaming
from fewwords.naming.validation import cross_validate
from fewwords.studies.robustness.intervals import families_of
from fewwords.tables import Table

VARIANT = {
    "variance": "σ² of the meanings [squared CIELAB units]",
    "fold_seed": "the seed of the folds",
    "by_family": "whether each family is kept within one fold",
    "everyone": "whether the excluded languages are included",
    "missing_as_term": "whether the survey's mark for no response counts as a term",
}
VARIANT_SCORES = Table(
    "One language under one variant, scored under the LI need that did not see its fold.",
    **VARIANT,
    language="the language's identifier",
    fold="its fold in this variant",
    **COMPARABLE,
    **SCORE_COLUMNS,
    rotated_epsilon="the mean ε of its hue rotations by 5, 10, … 35 columns; null if it is "
    "partly named [bits]",
)

# No language is fitted above this β, so a tenth of the steps there serves to anneal.
_COARSE_ABOVE = 2
_ROTATIONS = 7


def family_folds(families: pd.Series, count: int, seed: int) -> pd.Series:
    """Folds that keep families whole: largest family first, each into the smallest fold."""
    sizes = families.value_counts().sort_index().sample(frac=1, random_state=seed)
    totals, fold_of = np.zeros(count), {}
    for family, size in sizes.sort_values(ascending=False, kind="stable").items():
        fold_of[family] = int(totals.argmin()) + 1
        totals[totals.argmin()] += size
    return families.map(fold_of)


def with_missing_as_term(naming: Naming, languages: pd.DataFrame) -> Naming:
    """The same included languages, with each missing response of the survey counted as a term.

    Every speaker of the survey was shown every chip once, so those who gave no term are the rest.
    """
    kept = included(naming)
    counts = kept.responses[["language", "chip", "term", "count"]]
    speakers = languages.query("source == 'survey'").set_index("language")["speakers"]
    answered = counts.pivot_table("count", "chip", "language", "sum")
    answered = answered.reindex(naming.stimuli).fillna(0).filter(speakers.index)
    missing = (speakers[answered.columns] - answered).melt(value_name="count", ignore_index=False)
    marks = missing[missing["count"] > 0].reset_index().assign(term=NO_RESPONSE)
    rule = replace(naming.rule, min_responses=0)
    return Naming.from_tidy(pd.concat([counts, marks], ignore_index=True), naming.stimuli, rule)


def _scores_with_rotations(model: Model, naming: Naming) -> pd.DataFrame:
    scores = model.score(naming, rkk=True)
    if not (whole := scores["coverage"] == 1).any():
        return scores
    rotated = controls(model, naming[whole], "rotations", _ROTATIONS)
    return scores.assign(rotated_epsilon=rotated.groupby("language")["epsilon"].mean())


def score_variant(
    chips: pd.DataFrame,
    languages: pd.DataFrame,
    naming: StoredNaming,
    variant: dict[str, Any],
    fold_count: int,
    betas: list[dict[str, Any]] | None,
    solving: dict[str, Any],
) -> pd.DataFrame:
    """Cross-validate as the color study does, with the variant's choices in place of its own."""
    if (grid := beta_grid(betas)) is not None:
        grid = np.concatenate([grid[grid <= _COARSE_ABOVE], grid[grid > _COARSE_ABOVE][::10]])
    model = ChipModel.of(chips, variant["variance"], betas=grid, strict=False, **solving)
    if variant["everyone"]:
        naming = naming.with_rule(naming.rule.major_term_wins, min_responses=0)
    if variant["missing_as_term"]:
        naming = with_missing_as_term(naming, languages)
    folds: int | pd.Series = fold_count
    if variant["by_family"]:
        families = families_of(included(naming).languages["language"], languages)
        folds = family_folds(families, fold_count, variant["fold_seed"])
    scores = cross_validate(
        model, naming, folds, seed=variant["fold_seed"], score=_scores_with_rotations
    )
    scores = scores.drop(columns="included").join(naming.languages["comparable"])
    return VARIANT_SCORES(scores.reset_index().assign(**variant).astype({"variance": float}))
