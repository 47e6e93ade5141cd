"""The rotation control: the same category shapes, on the wrong hues."""

import pandas as pd

from fewwords.color.palette import HUES
from fewwords.naming.columns import FIT_COLUMNS
from fewwords.naming.control_systems import controls
from fewwords.naming.stored_data import StoredNaming
from fewwords.naming.stored_model import StoredModel
from fewwords.tables import Table

ROTATIONS = Table(
    "One fully named language, shifted along the hue circle, under the LI need.",
    language="the language's identifier",
    rotation="the shift, 1 to 39 [hue columns]",
    **FIT_COLUMNS,
)


def rotate_languages(model: StoredModel, naming: StoredNaming) -> pd.DataFrame:
    """Score the 39 rotations of every language that names all chips."""
    rotated = controls(model, naming[naming.languages["coverage"] == 1], "rotations", HUES - 1)
    return ROTATIONS(rotated.rename(columns={"draw": "rotation"}).drop(columns="coverage"))
