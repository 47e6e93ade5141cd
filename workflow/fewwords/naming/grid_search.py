"""Trying many models of meaning on the same languages."""

import logging
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from inspect import signature
from itertools import product
from math import prod
from numbers import Real
from typing import Any, Self

import numpy as np
import pandas as pd

from fewwords.core.arrays import Booleans, Floats
from fewwords.core.fitting import fit_each
from fewwords.core.limits import check_size
from fewwords.errors import InputError
from fewwords.naming.data import Naming
from fewwords.naming.language import Language, widest_group
from fewwords.naming.methods import SCORES, described
from fewwords.naming.model import Model
from fewwords.naming.selection import positions_named
from fewwords.naming.systems import languages_in
from fewwords.progress import progress_bar

MAX_SETTINGS = 100_000
_SEARCHED = ("epsilon", "gnid")
log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class _Systems:
    """The distinct encoders of some languages, since a typology repeats most of its systems."""

    encoders: list[Floats]
    of_language: np.ndarray
    named: Booleans

    @classmethod
    def of(cls, languages: list[Language]) -> Self:
        places: dict[bytes, int] = {}
        encoders: list[Floats] = []
        of_language = []
        for language in languages:
            encoder = language.named_encoder
            encoder = encoder[:, np.lexsort(encoder)]
            if (key := encoder.tobytes()) not in places:
                places[key] = len(encoders)
                encoders.append(encoder)
            of_language.append(places[key])
        return cls(encoders, np.array(of_language), languages[0].named)

    def scores(self, model: Model) -> Floats:
        """ε and gNID, (2, languages)."""
        fits = fit_each(model.restricted(self.named).frontier, self.encoders, _SEARCHED)
        return np.array(list(fits.values()))[:, self.of_language]


def search(
    make_model: Callable[..., Model],
    grid: Mapping[str, Iterable[Any]],
    naming: Any,
    *,
    held_out: Iterable[str] = (),
) -> pd.DataFrame:
    """Score the same languages under a model for every combination of some settings.

    Do not choose a model by ε alone: it always prefers sharper meanings, since where meanings do
    not overlap every hard system is optimal. It also shrinks where meanings are so blurred that
    little is left to convey. gNID is the better guide.

    Args:
        make_model: Takes the settings by name, and returns a :class:`Model`.
        grid: The values to try for each setting, such as ``{"width": [0.5, 1, 2]}``.
        naming: The languages, in any form that :meth:`Model.score` takes. Only the included ones
            that name the same meanings are averaged.
        held_out: Names of languages to average apart, to check a choice made on the others.

    Returns:
        A row for each combination, with the settings, the mean ``epsilon`` and ``gnid``, and the
        number of languages that are ``unfitted``: they have no gNID, so its mean lacks them. With
        ``held_out``, the same three again, as ``held_out_epsilon`` and so on.
    """
    settings = _combinations(grid)
    try:
        signature(make_model).bind(**settings[0])
    except TypeError as error:
        raise InputError(f"make_model does not take the grid's settings: {error}") from None
    first = _made(make_model, settings[0])
    data, everyone = languages_in(first, naming)
    languages, names = _comparable(data, everyone), [str(language.id) for language in everyone]
    wanted = [held_out] if isinstance(held_out, str) else held_out
    chosen = {everyone[place] for place in positions_named(names, names, wanted)}
    apart = np.array([language in chosen for language in languages])
    if apart.all():
        raise InputError("every language is held out, so none is left to choose a setting by")
    sets = {"": ~apart} | ({"held_out_": apart} if apart.any() else {})

    systems, rows = _Systems.of(languages), []
    with progress_bar("Searching", len(settings)) as bar:
        for place, setting in enumerate(settings):
            model = _made(make_model, setting) if place else first
            if not model.labels.equals(first.labels):
                raise InputError(f"at {setting}, the model's meanings are not those of the first")
            (epsilon, gnid), row = systems.scores(model), dict(setting)
            for prefix, members in sets.items():
                fitted = members & ~np.isnan(gnid)
                row[f"{prefix}epsilon"] = epsilon[members].mean()
                row[f"{prefix}gnid"] = gnid[fitted].mean() if fitted.any() else np.nan
                row[f"{prefix}unfitted"] = members.sum() - fitted.sum()
            rows.append(row)
            bar.update()
    tried = "; ".join(f"{name} over {_span([one[name] for one in settings])}" for name in grid)
    paragraph = (
        f"We tried {len(settings):,} models, varying {tried}. In the first, the meanings were "
        f"{first.meanings_text}, and the need was {first.need_text}. For each we traced the "
        f"frontier, and averaged ε and gNID over {(~apart).sum():,} languages"
        + (f" and, apart, over {apart.sum():,} held-out ones." if apart.any() else ".")
    )
    return described(pd.DataFrame(rows), SCORES, paragraph)


def _span(values: list[Any]) -> str:
    """The values of one setting, in a few words."""
    if not all(isinstance(value, Real) for value in values):
        return f"{len(set(map(repr, values)))} values"
    return f"{len(set(values))} values from {min(values):g} to {max(values):g}"


def _combinations(grid: Mapping[str, Iterable[Any]]) -> list[dict[str, Any]]:
    lists = isinstance(grid, Mapping) and all(
        isinstance(values, Iterable) and not isinstance(values, str) for values in grid.values()
    )
    if not lists or not grid or not all(values := [list(one) for one in grid.values()]):
        raise InputError("the grid must give a list of values for each setting, by its name")
    if taken := {*_SEARCHED, "unfitted"} & set(grid):
        raise InputError(f"a setting may not be called {taken.pop()}, which names a result")
    check_size("the number of settings", prod(map(len, values)), MAX_SETTINGS, "use a coarser grid")
    return [dict(zip(grid, combination, strict=True)) for combination in product(*values)]


def _made(make_model: Callable[..., Model], setting: dict[str, Any]) -> Model:
    if not isinstance(model := make_model(**setting), Model):
        raise InputError(f"make_model must return a Model, not a {type(model).__name__}")
    return model


def _comparable(naming: Naming | None, languages: list[Language]) -> list[Language]:
    included = [True] * len(languages) if naming is None else naming.languages["included"]
    kept = widest_group([one for one, counts in zip(languages, included, strict=True) if counts])
    if not kept:
        raise InputError("no language is included")
    if left_out := sum(included) - len(kept):
        log.warning("%d languages name other meanings than the rest, and are left out.", left_out)
    return kept
