"""Systems that a language should beat if its categories suit its domain."""

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats, one_hot
from fewwords.core.domain import Domain
from fewwords.core.partitions import prototype_cells
from fewwords.naming.frontiers import StoredFrontier
from fewwords.naming.language import Language, languages_from
from fewwords.naming.resampling import seeded
from fewwords.naming.scorer import by_palette
from fewwords.naming.scores import FIT_COLUMNS
from fewwords.tables import Table

CONTROLS = Table(
    "One control for one language, under the domain's first need.",
    language="the language's identifier",
    control="permuted: the language with its meanings shuffled; prototypes: the cells around as "
    "many random meanings as the language has major terms",
    draw="the draw, from 1",
    **FIT_COLUMNS,
)


def score_controls(
    encoders: pd.DataFrame,
    frontier: StoredFrontier,
    draws: int,
    max_words: int | None,
    seed: int,
) -> pd.DataFrame:
    """Score ``draws`` controls of each kind for each language."""
    parts, observed = [], languages_from(encoders, frontier.labels)
    for own, languages in by_palette(frontier, observed, max_words, seed):
        for language in languages:
            for control, stack in _controls(language, own.domain, draws, seed).items():
                fits = pd.DataFrame(own.fit_many(stack)).assign(draw=np.arange(draws) + 1)
                parts.append(fits.assign(language=language.id, control=control))
    return CONTROLS(pd.concat(parts))


def _controls(language: Language, domain: Domain, draws: int, seed: int) -> dict[str, Floats]:
    unshuffled = np.tile(np.arange(len(domain.need)), (draws, 1))
    orders = seeded(seed, language.id).permuted(unshuffled, axis=1)
    words = max(language.major.sum(), 1)
    return {
        "permuted": language.encoder[language.named][orders],
        "prototypes": one_hot(prototype_cells(domain, orders[:, :words]), words),
    }
