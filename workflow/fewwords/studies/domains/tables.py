"""A user's domain, from its files to the tidy tables that the analysis starts from."""

from pathlib import Path
from typing import Any

import pandas as pd

from fewwords.color.models import ColorModel
from fewwords.color.stimuli import colors_of, hex_codes_in
from fewwords.naming.columns import STIMULI, meanings_table, need_table
from fewwords.naming.model import Model
from fewwords.naming.reading import with_options
from fewwords.naming.steps.user_data import tidy_user_data
from fewwords.naming.stored_model import StoredModel


def domain_model(files: list[Path], entry: dict[str, Any]) -> Model:
    """The model that an entry describes. ``files`` hold its table or, for ``hex``, its naming."""
    if "coordinates" in entry:
        return Model.from_coordinates(files[0], entry["width"], dimensions=entry["dimensions"])
    if "similarities" in entry:
        return Model.from_similarities(files[0], entry["gamma"])
    if "probabilities" in entry:
        return Model.from_probabilities(files[0])
    if entry["colors"] == "hex":
        colors = colors_of(hex_codes_in(with_options(files, {}, entry["reading"])))
    else:
        colors = colors_of(files[0])
    return ColorModel.of(colors, entry["variance"])


def model_meanings(files: list[Path], entry: dict[str, Any]) -> dict[str, pd.DataFrame]:
    """The domain's stimuli, with their colors if they have any, and the belief that each evokes."""
    model = domain_model(files, entry)
    stimuli = model.colors if isinstance(model, ColorModel) else pd.DataFrame(index=model.labels)
    return {"stimuli": STIMULI(stimuli.reset_index()), "meanings": meanings_table(model.meanings)}


def read_domain_naming(
    model: StoredModel, files: list[Path], reading: dict[str, Any]
) -> dict[str, pd.DataFrame]:
    """The domain's responses and languages."""
    return tidy_user_data(model.read(files, by_file=reading), "survey")


def read_domain_need(model: StoredModel, table: Path, column: str | None) -> pd.DataFrame:
    """The domain's own need."""
    return need_table(model.with_need(table, column).need)
