"""The tables that `fewwords score` needs, made by the workflow's own steps and kept on disk."""

import hashlib
import logging
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from platformdirs import user_cache_path

from fewwords.color.notation import chip_stimuli
from fewwords.color.perception import list_chips, model_perception
from fewwords.color.synthetic import generate_survey
from fewwords.color.wcs import tidy_survey
from fewwords.core.frontier import Frontier
from fewwords.errors import InputError
from fewwords.naming.encoders import count_responses
from fewwords.naming.frontiers import StoredFrontier, trace_frontier
from fewwords.naming.given_need import given_need
from fewwords.naming.needs import estimate_need, find_capacities
from fewwords.pipeline.code import code_digest
from fewwords.pipeline.fetch import RAW, fetch_collection
from fewwords.pipeline.project import PROJECT
from fewwords.pipeline.settings import table_path
from fewwords.pipeline.sources import sources_digest
from fewwords.tables import read_table, write_table

Tables = dict[str, pd.DataFrame]
log = logging.getLogger(__name__)


def cache_folder() -> Path:
    """FEWWORDS_CACHE, or this user's cache folder. It is safe to delete."""
    return Path(os.environ.get("FEWWORDS_CACHE") or user_cache_path("fewwords"))


def _kept(what: str, key: object, names: list[str], make: Callable[[], Tables]) -> Tables:
    """The named tables, made anew unless this code has made them for this key before."""
    digest = hashlib.sha256(repr((key, code_digest("color.model_cache"))).encode()).hexdigest()
    paths = {name: cache_folder() / digest[:20] / f"{name}.parquet" for name in names}
    try:
        return {name: read_table(path) for name, path in paths.items()}
    except InputError:
        log.info("Preparing %s; later calls will reuse it.", what)
    made = make()
    for name, path in paths.items():
        write_table(made[name], path, {"key": repr(key)})
    return {name: read_table(path) for name, path in paths.items()}


@dataclass(frozen=True, eq=False)
class Survey:
    """The survey under some settings."""

    config: dict[str, Any]
    key: object
    chips: pd.DataFrame
    responses: pd.DataFrame

    def frontier(self, need: str, variance: float) -> Frontier:
        """The frontier under li, uniform, or the need in the file of that name."""
        color, table = self.config["color"], self._need(need)
        options = color["betas"], color["max_words"], self.config["seed"]
        meanings = model_perception(self.chips, variance)
        key = self.key, table["probability"].tolist(), float(variance), options
        traced = _kept(
            "the frontier",
            key,
            ["curve", "encoders"],
            lambda: trace_frontier(table, meanings, *options),
        )
        return StoredFrontier.from_tables(table, meanings, traced["curve"], traced["encoders"])

    def _need(self, need: str) -> pd.DataFrame:
        stimuli = list_chips(self.chips)
        if need.lower() == "uniform":
            return estimate_need("uniform", stimuli)
        if need.lower() != "li":
            if not Path(need).is_file():
                raise InputError(
                    f"the need must be li, uniform or a file, and {need} is none of them"
                )
            return given_need(Path(need), chip_stimuli(self.chips))
        rules = self.config["color"]["major_term_wins"], self.config["color"]["min_responses"]

        def estimate() -> Tables:
            ids = self.responses["language"].unique()
            languages = pd.DataFrame({"language": ids, "name": ids, "source": "survey"})
            counted = count_responses(self.responses, languages, stimuli, *rules)
            capacities = find_capacities(counted["encoders"], stimuli)
            return {"need": estimate_need("li", stimuli, capacities, counted["inclusion"])}

        return _kept("the LI need", (self.key, rules), ["need"], estimate)["need"]


def load_survey(config: dict[str, Any]) -> Survey:
    """The real survey, or the made-up one if the settings say so."""
    sources = table_path(config["sources"])
    key = config["seed"] if config["synthetic"] else sources_digest(sources, "wcs")

    def tidy() -> Tables:
        if config["synthetic"]:
            return generate_survey(config["seed"])
        # The command runs anywhere, so it downloads to the cache and not to the user's folder.
        nearby = [
            str(base / name) for name in (RAW, *config["mirrors"]) for base in (Path(), PROJECT)
        ]
        os.environ.setdefault("FEWWORDS_MIRRORS", os.pathsep.join(nearby))
        raw = cache_folder() / "raw"
        return tidy_survey(fetch_collection(str(sources), "wcs", raw), raw)

    tables = _kept("the survey", key, ["chips", "responses"], tidy)
    return Survey(config, key, tables["chips"], tables["responses"])
