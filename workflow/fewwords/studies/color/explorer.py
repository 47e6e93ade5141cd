"""The data of the color explorers."""

import base64
import json
import logging
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_hex

from fewwords.color.maps import word_colors
from fewwords.color.palette import ROWS
from fewwords.color.spaces import srgb
from fewwords.core.arrays import Floats
from fewwords.naming.entries import encoder_from, word_name
from fewwords.naming.frontiers import curve_of, spaced_by_complexity
from fewwords.naming.language import languages_from
from fewwords.naming.stored_model import StoredChips

# These keep the page light enough to send.
_MOST_LANGUAGES = 400
_MOST_WORDS = 40
_RAREST = 0.1
_STEPS = 120

_SCORES = ["coverage", "complexity", "accuracy", "beta", "epsilon", "gnid", "rkk_gnid"]
# In place of a chip's likeliest word.
_UNNAMED, _LEFT_OUT = 255, 254

log = logging.getLogger(__name__)


def _bytes(values: np.ndarray) -> str:
    return base64.b64encode(values.astype(np.uint8).tobytes()).decode()


def _system(model: StoredChips, encoder: Floats, names: Sequence[str] = ()) -> dict[str, Any]:
    """A system's commoner words, their probabilities in 255ths, and each chip's likeliest word."""
    named, winners = encoder.any(axis=1), encoder.argmax(axis=1)
    wins = np.bincount(winners[named], minlength=encoder.shape[1])
    order = np.lexsort([-encoder.sum(axis=0), wins == 0])
    worthy = [word for word in order if wins[word] or encoder[:, word].max() >= _RAREST]
    kept = np.sort(worthy[:_MOST_WORDS])
    places = np.full(encoder.shape[1], _LEFT_OUT)
    places[kept] = np.arange(len(kept))
    colors = word_colors(model.palette, encoder, model.domain.need)[kept]
    return {
        "words": [names[word] if names else word_name(word) for word in kept],
        "fills": [to_hex(color) for color in colors.tolist()],
        "shares": _bytes((255 * encoder[:, kept].T).round()),
        "winners": _bytes(np.where(named, places[winners], _UNNAMED)),
    }


def _languages(
    model: StoredChips,
    scores: pd.DataFrame,
    encoders: pd.DataFrame,
    models: pd.DataFrame,
    terms: pd.DataFrame,
) -> list[dict[str, Any]]:
    labels = model.palette.labels
    observed = {language.id: language for language in languages_from(encoders, labels)}
    fitted = models.groupby(["language", "model"]).indices
    spelled = {
        (row["language"], row["term"]): f"{row['term']} ({row['transcription']})"
        for row in terms.dropna(subset="transcription").to_dict("records")
        if row["transcription"]
    }

    def entry(row: dict[Any, Any]) -> dict[str, Any]:
        language = observed[row["language"]]
        names = [spelled.get((language.id, term), term) for term in language.terms]
        rivals = {
            name: _system(model, encoder_from(models.iloc[fitted[language.id, name]], labels))
            for name in ("ib", "rkk")
            if (language.id, name) in fitted
        }
        return {
            "id": language.id,
            "name": " ".join(row["name"].split()),
            "added": row["source"] != "survey",
            "included": row["included"],
            "reason": row["reason"],
            **{key: None if np.isnan(row[key]) else round(row[key], 6) for key in _SCORES},
            "systems": {"data": _system(model, language.encoder, names), **rivals},
        }

    return list(map(entry, scores.to_dict("records")))


def _steps(model: StoredChips, categories: pd.DataFrame) -> list[dict[str, Any]]:
    """Optima along the frontier. Words are named by their category, which lasts as β changes."""
    frontier, steps = model.frontier, []
    for index in spaced_by_complexity(frontier, categories["beta"].max(), _STEPS):
        beta = frontier.beta[index]
        encoder = frontier.encoder(beta)
        numbers = categories.loc[categories["beta"] == beta, "category"].to_numpy()
        order = numbers.argsort()
        steps.append(
            {
                "beta": round(beta, 8),
                "complexity": round(frontier.complexity[index], 6),
                "accuracy": round(frontier.accuracy[index], 6),
                "words": len(numbers),
                "system": _system(model, encoder[:, order], list(map(word_name, numbers[order]))),
            }
        )
    return steps


def explorer_data(
    model: StoredChips,
    languages: pd.DataFrame,
    inclusion: pd.DataFrame,
    encoders: pd.DataFrame,
    models: pd.DataFrame,
    terms: pd.DataFrame,
    categories: pd.DataFrame,
) -> str:
    """The languages with their fitted models, and steps along the frontier, as JSON."""
    palette = model.palette
    scores = languages[languages["need"] == "li"].merge(inclusion[["language", "reason"]])
    if len(scores) > _MOST_LANGUAGES:
        log.warning("The report's explorer has %d of %d languages.", _MOST_LANGUAGES, len(scores))
    colors = map(to_hex, srgb(palette.lab).tolist())
    places = zip(palette.row.tolist(), palette.column.tolist(), colors, strict=True)
    return json.dumps(
        {
            "rows": list(ROWS),
            "chips": [{"row": row, "column": column, "fill": fill} for row, column, fill in places],
            "frontier": curve_of(model.frontier)[["complexity", "accuracy"]]
            .round(5)
            .to_dict("list"),
            "languages": _languages(model, scores.head(_MOST_LANGUAGES), encoders, models, terms),
            "steps": _steps(model, categories),
            "rarest": _RAREST,
        }
    )
