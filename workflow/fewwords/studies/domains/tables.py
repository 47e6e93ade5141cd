"""A user's domain, from its files to the tidy tables that the analysis starts from."""

from pathlib import Path
from typing import Any

import pandas as pd

from fewwords.color.models import ColorModel
from fewwords.color.stimuli import colors_of, hex_codes_in
from fewwords.naming.columns import LANGUAGE, STIMULI, given_need_table, meanings_table
from fewwords.naming.model import Model
from fewwords.naming.reading import with_options
from fewwords.naming.steps.user_data import tidy_user_data
from fewwords.naming.stored_model import StoredModel
from fewwords.reading.sheet import written
from fewwords.tables import Table

SPEAKERS = Table(
    "One thing that a user's file says of a speaker, in a column that has one value for each.",
    language=LANGUAGE["language"],
    speaker="the speaker, within the language",
    column="the column's header",
    value="the speaker's value",
)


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
    """The domain's stimuli, with any colors or grid, and the belief that each evokes."""
    model = domain_model(files, entry)
    stimuli = model.colors if isinstance(model, ColorModel) else pd.DataFrame(index=model.labels)
    if model.grid is not None:
        stimuli = stimuli.assign(**model.grid.add_prefix("grid_"))
    return {"stimuli": STIMULI(stimuli.reset_index()), "meanings": meanings_table(model)}


def read_domain_naming(
    model: StoredModel, files: list[Path], reading: dict[str, Any]
) -> dict[str, pd.DataFrame]:
    """The domain's responses, languages and speakers."""
    naming = model.read(files, by_file=reading)
    speakers = naming.speakers.melt(["language", "speaker"], var_name="column").dropna()
    speakers["value"] = speakers["value"].astype(object).map(written)
    speakers["language"] = speakers["language"].map(naming.languages["id"])
    return tidy_user_data(naming, "survey") | {"speakers": SPEAKERS(speakers.astype(str))}


def read_domain_need(model: StoredModel, table: Path, column: str | None) -> pd.DataFrame:
    """The domain's own need."""
    return given_need_table(model.with_need(table, column))
