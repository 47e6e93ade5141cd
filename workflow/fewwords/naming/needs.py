"""Communicative need: the least informative (LI) estimate, its folds and the uniform baseline."""

import numpy as np
import pandas as pd

from fewwords.core.capacity import capacity_achieving_need
from fewwords.errors import InputError
from fewwords.naming.language import languages_from
from fewwords.naming.stimuli import STIMULUS, labels_of
from fewwords.tables import Table

NEED_NAME = "the need: li, uniform, given, or foldN for LI without the languages of fold N"

CAPACITIES = Table(
    "One entry of the need under which a language's encoder conveys the most.",
    language="the language's identifier",
    **STIMULUS,
    probability="the capacity-achieving p(m); zero for an unnamed stimulus",
).summing_to_one("probability", within=["language"])
FOLDS = Table(
    "One included language's cross-validation fold.",
    language="the language's identifier",
    fold="the fold, from 1",
)
NEED = Table(
    "One stimulus's probability under one need.", need=NEED_NAME, **STIMULUS, probability="p(m)"
).summing_to_one("probability", within=["need"])


def find_capacities(encoders: pd.DataFrame, stimuli: pd.DataFrame) -> pd.DataFrame:
    """Each language's capacity-achieving need, using all its terms."""
    labels = labels_of(stimuli)
    languages = languages_from(encoders, labels)
    needs = np.zeros((len(languages), len(labels)))
    for need, language in zip(needs, languages, strict=True):
        need[language.named] = capacity_achieving_need(language.encoder[language.named])
    return CAPACITIES(
        {
            "language": np.repeat([language.id for language in languages], len(labels)),
            str(labels.name): np.tile(labels, len(languages)),
            "probability": needs.ravel(),
        }
    )


def assign_folds(inclusion: pd.DataFrame, count: int, seed: int) -> pd.DataFrame:
    """Deal the included languages into ``count`` folds of nearly equal size."""
    included = inclusion.loc[inclusion["included"], "language"]
    if len(included) < count:
        raise InputError(
            f"{count} folds need as many included languages, but there are {len(included)}; "
            "lower the folds setting, or see inclusion.parquet for who is excluded and why"
        )
    folds = np.random.default_rng(seed).permutation(len(included)) % count + 1
    return FOLDS({"language": included, "fold": folds})


def held_out_languages(folds: pd.DataFrame, need_name: str) -> pd.Series:
    """The languages that the need of this name does not see."""
    return folds.loc["fold" + folds["fold"].astype(str) == need_name, "language"]


def estimate_need(
    name: str,
    stimuli: pd.DataFrame,
    capacities: pd.DataFrame | None = None,
    inclusion: pd.DataFrame | None = None,
    folds: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """The mean of the included languages' needs, outside the fold if any; else uniform."""
    labels = labels_of(stimuli)
    probability = np.full(len(labels), 1 / len(labels))
    if capacities is not None and inclusion is not None:
        used = capacities["language"].isin(inclusion.loc[inclusion["included"], "language"])
        if folds is not None:
            used &= ~capacities["language"].isin(held_out_languages(folds, name))
        if not used.any():
            raise InputError(
                "no language is included, so there is no LI need; see inclusion.parquet"
            )
        needs = capacities.loc[used, "probability"].to_numpy().reshape(-1, len(labels))
        probability = needs.mean(axis=0)
    return NEED({"need": name, str(labels.name): labels, "probability": probability})
