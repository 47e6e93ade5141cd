"""Systems that a language should beat if its categories suit its domain."""

import numpy as np
import pandas as pd

from fewwords.core.arrays import one_hot
from fewwords.core.partitions import prototype_cells
from fewwords.naming.frontiers import frontier_from
from fewwords.naming.language import languages_from
from fewwords.naming.resampling import seeded
from fewwords.naming.scorer import by_palette, palette_frontier
from fewwords.naming.scores import FIT_COLUMNS
from fewwords.naming.stimuli import labels_of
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
    meanings: pd.DataFrame,
    need: pd.DataFrame,
    curve: pd.DataFrame,
    optimal_encoders: pd.DataFrame,
    draws: int,
    max_words: int | None,
    seed: int,
) -> pd.DataFrame:
    """Score ``draws`` controls of each kind for each language."""
    whole, parts = frontier_from(need, meanings, curve, optimal_encoders), []
    for named, languages in by_palette(languages_from(encoders, labels_of(need))):
        frontier = palette_frontier(whole, languages[0], max_words, seed)
        for language in languages:
            rng = seeded(seed, language.id)
            orders = rng.permuted(np.tile(np.arange(named.sum()), (draws, 1)), axis=1)
            prototypes = orders[:, : max(language.major.sum(), 1)]
            systems = {
                "permuted": language.encoder[named][orders],
                "prototypes": one_hot(
                    prototype_cells(frontier.domain, prototypes), prototypes.shape[1]
                ),
            }
            for control, stack in systems.items():
                fits = pd.DataFrame(frontier.fit_many(stack))
                parts.append(
                    fits.assign(language=language.id, control=control, draw=fits.index + 1)
                )
    return CONTROLS(pd.concat(parts))
