"""The needs of a domain: uniform, least informative (LI), and LI without each fold."""

import pandas as pd

from fewwords.naming.columns import LANGUAGE, STIMULUS, labels_of, need_table
from fewwords.naming.needs import capacities, deal_folds, li_need
from fewwords.naming.stored_data import StoredNaming
from fewwords.tables import Table

CAPACITIES = Table(
    "One entry of the need under which a language's encoder conveys the most.",
    language=LANGUAGE["language"],
    **STIMULUS,
    probability="the capacity-achieving p(m); zero for an unnamed stimulus",
).summing_to_one("probability", within=["language"])
FOLDS = Table(
    "One included language's cross-validation fold.",
    language=LANGUAGE["language"],
    fold="the fold, from 1",
)


def find_capacities(naming: StoredNaming) -> pd.DataFrame:
    """Each language's capacity-achieving need, using all its terms."""
    return CAPACITIES(pd.Series(capacities(naming).stack(), name="probability").reset_index())


def assign_folds(inclusion: pd.DataFrame, count: int, seed: int) -> pd.DataFrame:
    """Deal the included languages into ``count`` folds of nearly equal size."""
    included = pd.Index(inclusion.loc[inclusion["included"], "language"])
    return FOLDS(deal_folds(included, count, seed).reset_index())


def in_fold(folds: pd.DataFrame, need_name: str) -> pd.Series:
    """For each included language, whether the need of this name does not see it."""
    return "fold" + folds.set_index("language")["fold"].astype(str) == need_name


def uniform_need(stimuli: pd.DataFrame) -> pd.DataFrame:
    """The same need for every stimulus."""
    return need_table(pd.Series(1 / len(stimuli), labels_of(stimuli), name="uniform"))


def estimate_need(
    name: str, naming: StoredNaming, folds: pd.DataFrame | None = None
) -> pd.DataFrame:
    """The LI need of the included languages or, given ``folds``, of those outside this fold."""
    seen = naming if folds is None else naming[~in_fold(folds, name)]
    return need_table(li_need(seen).rename(name))
