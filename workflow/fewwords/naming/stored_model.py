"""Models, from the tables that the workflow wrote.

A step's parameter that is annotated ``StoredModel``, or ``StoredChips`` in the color study, arrives
built from its input's files.
"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import pandas as pd

from fewwords.color.models import ChipModel, ColorModel
from fewwords.errors import InputError
from fewwords.naming.columns import labels_of, meanings_from, need_in
from fewwords.naming.frontiers import beta_grid, frontier_from
from fewwords.naming.model import Model
from fewwords.naming.stored_data import rule_behind
from fewwords.tables import attributes_of, read_table, settings_behind


def model_from_files(
    stimuli: Path,
    meanings: Path,
    need: Path | None = None,
    curve: Path | None = None,
    encoders: Path | None = None,
) -> Model:
    """A model, with its frontier if those tables are given. ``stimuli`` may be the chips' table."""
    listed = read_table(stimuli)
    beliefs = meanings_from(read_table(meanings), labels_of(listed))
    weights = need_in(read_table(need)) if need else None
    if "L" in listed:
        kind = ChipModel if "row" in listed else ColorModel
        model: Model = kind(beliefs, weights, colors=listed)
    else:
        model = Model(beliefs, weights)
    model.meanings_text = attributes_of(meanings).get("in_words", f"those in {meanings}")
    if need:
        model.need_text = attributes_of(need).get("in_words", model.need_text)
    if "grid_row" in listed:
        places = {axis: listed[f"grid_{axis}"].array for axis in ("row", "column")}
        model.grid = pd.DataFrame(places, model.labels)
    if curve and encoders:
        given = settings_behind(curve)
        model.solving = replace(
            model.solving,
            betas=beta_grid(given["betas"]),
            max_words=given["max_words"],
            seed=given["seed"],
        )
        domain, labels = model.domain, model.labels
        model.adopt(lambda: frontier_from(domain, labels, read_table(curve), read_table(encoders)))
    return model


StoredModel = Annotated[Model, model_from_files]
StoredChips = Annotated[ChipModel, model_from_files]


def model_in(folder: Path, need: str) -> Model:
    """The model of a domain's results folder, or of the color study if given the folder above."""
    if not (folder / "by_need").is_dir() and (folder / "color/by_need").is_dir():
        folder /= "color"
    needs = sorted(path.parent.name for path in folder.glob("by_need/*/optimal_encoders.parquet"))
    if not needs:
        raise InputError(f"{folder} holds no frontier; name a folder such as results/color")
    if need not in needs:
        raise InputError(f"{folder} has no need {need!r}; it has {', '.join(needs)}")
    chips, under = folder / "tidy/chips.parquet", folder / "by_need" / need
    model = model_from_files(
        chips if chips.is_file() else folder / "stimuli.parquet",
        folder / "meanings.parquet",
        *(under / f"{name}.parquet" for name in ("need", "frontier", "optimal_encoders")),
    )
    # Read now: a later run may replace the files.
    _ = model.frontier
    if (counted := folder / "encoders.parquet").is_file():
        model.rule = rule_behind(counted)
    if (fits := under / "fits.parquet").is_file():
        model.solving = replace(model.solving, rkk_restarts=settings_behind(fits)["restarts"])
    return model
