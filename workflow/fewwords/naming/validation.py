"""Scoring languages under a need that was estimated without them."""

from collections.abc import Callable, Mapping
from numbers import Integral

import pandas as pd

from fewwords.errors import InputError
from fewwords.naming.data import Naming
from fewwords.naming.methods import described, of_folds
from fewwords.naming.model import Model
from fewwords.naming.needs import deal_folds, included, li_need


def _with_rkk(model: Model, naming: Naming) -> pd.DataFrame:
    return model.score(naming, rkk=True)


def cross_validate(
    model: Model,
    naming: Naming,
    folds: int | Mapping[str, int] | pd.Series = 5,
    *,
    seed: int | None = None,
    score: Callable[[Model, Naming], pd.DataFrame] | None = None,
) -> pd.DataFrame:
    """Score each included language under the LI need of the languages outside its fold.

    Args:
        model: Gives the meanings. Its own need is not used.
        naming: The languages. Those that its rule excludes get no row.
        folds: How many folds to deal the languages into, or each language's fold.
        seed: Fixes that dealing. By default it is the model's seed.
        score: What to make of a fold's model and its held-out languages. By default, the
            columns of :meth:`Model.score` with those of RKK+.
    """
    naming, score = included(naming).over(model.labels), score or _with_rkk
    names = pd.Index(list(naming), name="language")
    if isinstance(folds, Integral):
        fold_of = deal_folds(names, int(folds), model.solving.seed if seed is None else seed)
    else:
        fold_of = pd.Series(folds).reindex(names).rename("fold")
        if fold_of.isna().any() or fold_of.nunique() < 2:
            raise InputError("folds must put every included language into one of two or more folds")
    parts = [
        score(model.with_need(li_need(naming[fold_of != fold])), naming[fold_of == fold])
        for fold in fold_of.unique()
    ]
    paragraph = (
        f"{of_folds(len(names), fold_of.nunique())} The meanings were {model.meanings_text}."
    )
    # Each fold's first paragraph is on its own need.
    scored = dict.fromkeys(text for part in parts for text in part.attrs.get("methods", [])[1:])
    return described(pd.concat(parts).loc[names].join(fold_of), paragraph, *scored)
