"""The data of the color explorer."""

import base64
import json
import logging
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_hex

from fewwords.color.maps import visible, word_colors
from fewwords.color.palette import ROWS, Palette
from fewwords.core.arrays import Floats
from fewwords.naming.entries import encoder_from, word_name
from fewwords.naming.frontiers import curve_of, spaced_by_complexity
from fewwords.naming.language import languages_from
from fewwords.naming.stored_model import StoredChips

# These keep the page under 15 MB.
_MOST_LANGUAGES = 400
_MOST_WORDS = 30
_RAREST = 0.1
_STEPS = 120

_SCORES = ["coverage", "complexity", "accuracy", "beta", "epsilon", "gnid", "nid", "rkk_gnid"]

log = logging.getLogger(__name__)


def _system(
    palette: Palette, need: Floats, encoder: Floats, terms: list[str] | None = None
) -> dict[str, Any]:
    """A naming system's commoner words, each with its probabilities as one byte per chip."""
    named = encoder.any(axis=1)
    wins = np.bincount(encoder[named].argmax(axis=1), minlength=encoder.shape[1])
    order = np.lexsort([-encoder.sum(axis=0), wins == 0])[:_MOST_WORDS]
    kept = np.sort([word for word in order if wins[word] or encoder[:, word].max() >= _RAREST])
    colors = word_colors(palette, encoder, need)[kept]
    return {
        "words": [terms[word] if terms else word_name(word) for word in kept],
        "fills": [to_hex(color) for color in colors.tolist()],
        "lines": [to_hex(color) for color in visible(colors).tolist()],
        "bytes": base64.b64encode(
            (255 * encoder[:, kept].T).round().astype(np.uint8).tobytes()
        ).decode(),
    }


def explorer_data(
    encoders: pd.DataFrame,
    languages: pd.DataFrame,
    models: pd.DataFrame,
    model: StoredChips,
    table1: pd.DataFrame,
    highest_beta: float,
) -> str:
    """The languages with their fitted models, and steps along the frontier, as JSON."""
    palette, frontier = model.palette, model.frontier
    curve = curve_of(frontier)
    weights, scores = frontier.domain.need, languages[languages["need"] == "li"]
    if len(scores) > _MOST_LANGUAGES:
        log.warning("The report shows %d of %d languages.", _MOST_LANGUAGES, len(scores))
    observed = {language.id: language for language in languages_from(encoders, palette.labels)}
    fitted = models.groupby(["language", "model"]).indices

    def fitted_model(language: str, name: str) -> dict[str, Any] | None:
        if (language, name) not in fitted:
            return None
        return _system(
            palette, weights, encoder_from(models.iloc[fitted[language, name]], palette.labels)
        )

    entries = [
        {
            "name": row["name"],
            "added": row["source"] != "survey",
            **{key: None if np.isnan(row[key]) else round(row[key], 4) for key in _SCORES},
            "data": _system(
                palette, weights, observed[row["language"]].encoder, observed[row["language"]].terms
            ),
            "ib": fitted_model(row["language"], "ib"),
            "rkk": fitted_model(row["language"], "rkk"),
        }
        for row in scores.head(_MOST_LANGUAGES).to_dict("records")
    ]
    steps = [
        {
            key: round(float(curve[key].iloc[index]), 4)
            for key in ("beta", "complexity", "accuracy", "words")
        }
        | {"system": _system(palette, weights, frontier.encoder(frontier.beta[index]))}
        for index in spaced_by_complexity(frontier, highest_beta, _STEPS)
    ]
    return json.dumps(
        {
            "rows": list(ROWS),
            "chips": np.column_stack([palette.row, palette.column]).tolist(),
            "curve": {key: curve[key].round(4).tolist() for key in ("complexity", "accuracy")},
            "languages": entries,
            "steps": steps,
            "table1": table1.to_dict("records"),
        }
    )
