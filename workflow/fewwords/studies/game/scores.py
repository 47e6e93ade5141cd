"""Placing the trained speakers on the plane, by the same measures as human languages."""

from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from fewwords.core.arrays import Floats
from fewwords.naming.columns import FIT_COLUMNS, LANGUAGE
from fewwords.naming.frontiers import curve_of
from fewwords.naming.stored_model import StoredModel
from fewwords.studies.game.runs import KEY, RUN, read_encoders
from fewwords.studies.game.training import LEARNING, PLAY
from fewwords.tables import Table

NEED = {"need": "the need that scores the system, li or uniform; training is always uniform"}
INEFFICIENCY = {"inefficiency": "the Euclidean distance to the frontier on the plane [bits]"}
RUNS = Table(
    "One trained pair of networks under one need. Failed runs are kept.",
    **RUN,
    **NEED,
    steps="the number of batches that it learned from",
    **PLAY,
    successful="whether the success reaches game.success_bar",
    **FIT_COLUMNS,
    **INEFFICIENCY,
)
LANGUAGES = Table(
    "One fully named language of the survey under one need, to set beside the networks.",
    **LANGUAGE,
    **NEED,
    major_terms="the number of major terms",
    complexity=FIT_COLUMNS["complexity"],
    accuracy=FIT_COLUMNS["accuracy"],
    epsilon=FIT_COLUMNS["epsilon"],
    **INEFFICIENCY,
)
_PLANE = ["complexity", "accuracy"]


def distance_to_curve(points: ArrayLike, curve: ArrayLike) -> Floats:
    """From each of ``points`` (n, 2) to the line that joins the origin and ``curve`` (m, 2).

    >>> distance_to_curve([[3, 1], [5, 2]], [[2, 2], [4, 2]]).tolist()
    [1.0, 1.0]
    """
    corners = np.vstack([[0, 0], curve])
    segments = np.diff(corners, axis=0)
    offsets = np.asarray(points, float)[:, None] - corners[:-1]
    along = np.vecdot(offsets, segments) / np.maximum(np.vecdot(segments, segments), 1e-30)
    gaps = offsets - np.clip(along, 0, 1)[..., None] * segments
    return np.sqrt(np.vecdot(gaps, gaps).min(axis=1))


def score_runs(encoders: list[Path], model: StoredModel) -> pd.DataFrame:
    """Every run's scores under one need."""
    scores = pd.DataFrame(
        dict(zip(KEY, key, strict=True)) | asdict(model.frontier.fit(encoder))
        for key, encoder in read_encoders(encoders, model.labels)
    )
    scores["inefficiency"] = distance_to_curve(scores[_PLANE], curve_of(model.frontier)[_PLANE])
    return RUNS(scores.assign(need=model.need_name))


def gather_runs(
    scores: pd.DataFrame,
    learning: pd.DataFrame,
    languages: pd.DataFrame,
    curves: pd.DataFrame,
    success_bar: float,
) -> dict[str, pd.DataFrame]:
    """The whole sweep in one table, its learning curves, and the languages on the same scales."""
    final = learning.drop_duplicates(KEY, keep="last")[[*KEY, "step", *PLAY]]
    runs = scores.merge(final.rename(columns={"step": "steps"}), on=KEY, validate="many_to_one")
    surveyed = languages[(languages["source"] == "survey") & (languages["coverage"] == 1)]
    placed = []
    for need, curve in curves.groupby("need"):
        own = surveyed[surveyed["need"] == need].filter(list(LANGUAGES.columns))
        placed.append(own.assign(inefficiency=distance_to_curve(own[_PLANE], curve[_PLANE])))
    return {
        "runs": RUNS(runs.assign(successful=runs["success"] >= success_bar)),
        "learning": LEARNING(learning),
        "languages": LANGUAGES(pd.concat(placed)),
    }
