"""The least informative (LI) need, which is estimated from how languages name."""

import numpy as np
import pandas as pd

from fewwords.core.capacity import capacity_achieving_need
from fewwords.core.limits import check_counts
from fewwords.errors import InputError
from fewwords.naming.data import Naming
from fewwords.naming.need_names import named_need


def capacities(naming: Naming) -> pd.DataFrame:
    """The need under which each language conveys the most, language × meaning.

    All of a language's terms count. A meaning that it does not name gets no need.
    """
    known = naming.known_capacities
    for language in naming.pooled:
        if language.id not in known:
            need = np.zeros(len(naming.stimuli))
            need[language.named] = capacity_achieving_need(language.named_encoder)
            known[language.id] = need
    names = pd.Index(list(naming), name="language")
    return pd.DataFrame([known[name] for name in names], names, naming.stimuli)


def included(naming: Naming) -> Naming:
    """The languages that pass the data's rule of inclusion."""
    if not isinstance(naming, Naming):
        raise InputError("this takes a Naming; make one with the model's `read`")
    about = naming.languages
    if not about["included"].any():
        raise InputError(
            f"no language is included ({about.index[0]}: {about['reason'].iloc[0]}); "
            "lower min_responses or major_term_wins"
        )
    return naming[about["included"]]


def li_need(naming: Naming) -> pd.Series:
    """The mean, over the included languages, of the need under which each conveys the most.

    Zaslavsky et al. (2018) take it for how often each meaning is spoken of.
    """
    return named_need(capacities(included(naming)).mean(), "li")


def deal_folds(languages: pd.Index, count: int, seed: int) -> pd.Series:
    """Each language's fold, from 1, in ``count`` folds of nearly equal size."""
    check_counts(2, folds=count)
    if len(languages) < count:
        raise InputError(
            f"{count} folds need as many included languages, but there are {len(languages)}; "
            "use fewer folds, or a milder rule of inclusion"
        )
    order = np.random.default_rng(seed).permutation(len(languages))
    return pd.Series(order % count + 1, languages, name="fold")
