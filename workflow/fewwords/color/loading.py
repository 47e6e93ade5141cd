"""The World Color Survey and its model, fetched and traced once and then cached."""

import hashlib
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from fewwords.color.cache import Tables, cache_folder, kept
from fewwords.color.models import ChipModel, ColorModel
from fewwords.color.stimuli import colors_of
from fewwords.core.frontier import Frontier
from fewwords.errors import InputError
from fewwords.naming.columns import need_in, need_table
from fewwords.naming.data import Naming
from fewwords.naming.frontiers import beta_grid, frontier_from, frontier_tables
from fewwords.naming.inclusion import InclusionRule
from fewwords.naming.needs import li_need
from fewwords.pipeline.project import PROJECT
from fewwords.pipeline.settings import load, table_path
from fewwords.pipeline.sources import sources_digest

Settings = str | PathLike[str] | dict[str, Any] | None


def survey(*, settings: Settings = None) -> Naming:
    """The World Color Survey's 110 languages, with each speaker's age and sex.

    Chips are labelled by their survey numbers. The paper's rule includes 95 of the languages. The
    first call downloads the survey. ``settings`` is a file like ``config/config.yaml``.
    """
    config = _config(settings)
    chips, languages, responses, speakers = _tidy(
        config, "chips", "languages", "responses", "speakers"
    ).values()
    names = pd.Series(languages["name"].to_numpy(), languages["language"])
    for table in (responses, speakers):
        codes, numbers = pd.factorize(table["language"])
        table["language"] = pd.Categorical.from_codes(codes, pd.Index(names[numbers].tolist()))
    about = languages.rename(columns={"language": "id", "name": "language"})
    # Equal abbreviations in two of the survey's languages are not the same word.
    about["vocabulary"] = about["language"]
    return Naming.from_tidy(responses, pd.Index(chips["chip"]), _rule(config), about, speakers)


def model(
    need: Any = None,
    variance: float | None = None,
    stimuli: Any = None,
    *,
    settings: Settings = None,
) -> ColorModel:
    """The model of Zaslavsky et al. (2018): each color evokes a Gaussian belief in CIELAB.

    Args:
        need: ``"li"``, ``"uniform"``, a Series or a file. By default the survey's chips get its
            least informative need (LI), and your own colors a uniform one.
        variance: σ² of the beliefs, in squared CIELAB units. By default the paper's 64.
        stimuli: Your own colors, in place of the survey's chips: hex codes, or a labelled table
            or file with the columns r, g, b or L, a, b. This needs no download.
        settings: A file like ``config/config.yaml``, whose ``color`` section replaces the defaults.

    >>> model(stimuli=["#c8283c", "#d04040", "#28965a"]).need.round(2).to_dict()
    {'#c8283c': 0.33, '#d04040': 0.33, '#28965a': 0.33}
    """
    config = _config(settings)
    color, wants_li = config["color"], isinstance(need, str) and need.lower() == "li"
    variance = color["variance"] if variance is None else variance
    solving = {key: color[key] for key in ("max_words", "rkk_restarts")} | {"seed": config["seed"]}
    if stimuli is not None:
        if wants_li:
            raise InputError(
                "the survey's LI need is over its own chips; for your colors, give a table of "
                "weights, or estimate a need from your languages with li_need"
            )
        return ColorModel.of(colors_of(stimuli), variance, need, **solving)

    chips = _tidy(config, "chips")["chips"]
    need = _li_need(config) if need is None or wants_li else need
    made = ChipModel.of(chips, variance, need, betas=beta_grid(color["betas"]), **solving)
    made.rule = _rule(config)
    made.adopt(lambda: _kept_frontier(made, (color["betas"], solving)))
    return made


def _config(settings: Settings) -> dict[str, Any]:
    return settings if isinstance(settings, dict) else load(Path(settings) if settings else None)


def _rule(config: dict[str, Any]) -> InclusionRule:
    return InclusionRule(config["color"]["major_term_wins"], config["color"]["min_responses"])


def _survey_key(config: dict[str, Any]) -> object:
    synthetic = config["synthetic"]
    return config["seed"] if synthetic else sources_digest(table_path(config["sources"]), "wcs")


def _tidy(config: dict[str, Any], *names: str) -> Tables:
    """Some tidy tables of the real survey, or of the made-up one if the settings say so."""

    def make() -> Tables:
        from fewwords.color.synthetic import generate_survey
        from fewwords.color.wcs import tidy_survey
        from fewwords.pipeline.fetch import RAW, fetch_collection

        if config["synthetic"]:
            return generate_survey(config["seed"])
        # The library runs anywhere, so it downloads to the cache and not to the user's folder.
        nearby = [base / name for name in (RAW, *config["mirrors"]) for base in (Path(), PROJECT)]
        sources, raw = str(table_path(config["sources"])), cache_folder() / "raw"
        return tidy_survey(fetch_collection(sources, "wcs", raw, nearby), raw)

    return kept("the survey", _survey_key(config), list(names), make)


def _li_need(config: dict[str, Any]) -> pd.Series:
    key = _survey_key(config), _rule(config)
    found = kept(
        "the LI need", key, ["need"], lambda: {"need": need_table(li_need(survey(settings=config)))}
    )
    return need_in(found["need"])


def _kept_frontier(made: ChipModel, solving: object) -> Frontier:
    domain, labels = made.domain, made.labels
    key = hashlib.sha256(domain.need.tobytes() + domain.meanings.tobytes()).hexdigest(), solving
    tables = kept(
        "the frontier", key, ["curve", "encoders"], lambda: frontier_tables(made.trace(), labels)
    )
    return frontier_from(domain, labels, tables["curve"], tables["encoders"])
