"""Table 1 made again under other choices: σ², folds, and who is included."""

import numpy as np
import pandas as pd

from fewwords.color.palette import Palette
from fewwords.core.domain import gaussian_meanings
from fewwords.core.solver import frontier
from fewwords.naming.language import languages_from
from fewwords.naming.needs import assign_folds, estimate_need, held_out_languages
from fewwords.naming.scorer import Scorer, by_palette
from fewwords.naming.scores import SCORE_COLUMNS
from fewwords.studies.robustness.intervals import families_of
from fewwords.tables import Table

VARIANT = {
    "variance": "σ² of the meanings [squared CIELAB units]",
    "fold_seed": "the seed of the folds",
    "by_family": "whether each family is kept within one fold",
    "everyone": "whether the excluded languages are included",
}
VARIANT_SCORES = Table(
    "One language under one variant, scored under the LI need that did not see its fold.",
    **VARIANT,
    language="the language's identifier",
    fold="its fold in this variant",
    **SCORE_COLUMNS,
    rotated_epsilon="the mean ε of its hue rotations by 5, 10, … 35 columns; null if it is "
    "partly named [bits]",
)

# No language is fitted above this β, so a tenth of the steps there serves to anneal.
_COARSE_ABOVE = 2


def family_folds(families: pd.Series, count: int, seed: int) -> np.ndarray:
    """Folds that keep families whole: largest family first, each into the smallest fold."""
    sizes = families.value_counts().sort_index().sample(frac=1, random_state=seed)
    totals, fold_of = np.zeros(count), {}
    for family, size in sizes.sort_values(ascending=False, kind="stable").items():
        fold_of[family] = int(totals.argmin()) + 1
        totals[totals.argmin()] += size
    return families.map(fold_of).to_numpy()


def score_variant(
    chips: pd.DataFrame,
    languages: pd.DataFrame,
    encoders: pd.DataFrame,
    inclusion: pd.DataFrame,
    capacities: pd.DataFrame,
    curve: pd.DataFrame,
    variant: dict[str, float],
    fold_count: int,
    max_words: int | None,
    restarts: int,
    seed: int,
) -> pd.DataFrame:
    """Cross-validate as the color study does, with the variant's choices in place of its own."""
    palette = Palette.of(chips)
    meanings = gaussian_meanings(palette.lab, variant["variance"])
    rotations = palette.rotations()[4::5]
    betas = curve["beta"].to_numpy()
    betas = np.concatenate([betas[betas <= _COARSE_ABOVE], betas[betas > _COARSE_ABOVE][::10]])
    inclusion = inclusion.assign(included=inclusion["included"] | bool(variant["everyone"]))
    folds = assign_folds(inclusion, fold_count, int(variant["fold_seed"]))
    if variant["by_family"]:
        families = families_of(folds["language"], languages)
        folds["fold"] = family_folds(families, fold_count, int(variant["fold_seed"]))

    rows = []
    for fold in sorted(set(folds["fold"])):
        name = f"fold{fold}"
        need = estimate_need(name, chips[["chip"]], capacities, inclusion, folds)
        whole = frontier(need["probability"], meanings, betas, max_words, seed=seed)
        held_out = encoders[encoders["language"].isin(held_out_languages(folds, name))]
        observed = languages_from(held_out, palette.labels)
        for own, group in by_palette(whole, observed, max_words, seed):
            scorer = Scorer(own, restarts, seed)
            for language in group:
                turned = own.epsilon(language.encoder[rotations]).mean() if own is whole else np.nan
                about = {"language": language.id, "fold": fold, "rotated_epsilon": turned}
                rows.append(variant | about | scorer.score(language).scores)
    return VARIANT_SCORES(pd.DataFrame(rows).astype({"variance": float}))
