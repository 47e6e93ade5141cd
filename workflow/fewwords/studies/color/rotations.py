"""The rotation control: the same category shapes, on the wrong hues."""

import pandas as pd

from fewwords.color.palette import HUES, Palette
from fewwords.naming.frontiers import StoredFrontier
from fewwords.naming.language import languages_from
from fewwords.naming.scores import FIT_COLUMNS
from fewwords.tables import Table

ROTATIONS = Table(
    "One fully named language, shifted along the hue circle, under the LI need.",
    language="the language's identifier",
    rotation="the shift, 1 to 39 [hue columns]",
    **FIT_COLUMNS,
)


def rotate_languages(
    chips: pd.DataFrame, encoders: pd.DataFrame, frontier: StoredFrontier
) -> pd.DataFrame:
    """Score the 39 rotations of every language that names all chips."""
    palette = Palette.of(chips)
    steps, rotations = range(1, HUES), palette.rotations()
    parts = []
    for language in languages_from(encoders, palette.labels):
        if language.named.all():
            fits = frontier.fit_many(language.encoder[rotations])
            parts.append(pd.DataFrame(fits).assign(language=language.id, rotation=steps))
    return ROTATIONS(pd.concat(parts))
