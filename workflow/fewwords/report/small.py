"""The data of the smaller explorers: the lockers, the circle and the demonstratives."""

import json
from typing import Any

import pandas as pd

_PARADIGM = ["paradigm", "languages", "words", "complexity", "accuracy", "consistency"]


def _steps(curve: pd.DataFrame, encoders: pd.DataFrame, stimulus: str) -> dict[str, Any]:
    """A frontier's points, and at each its encoder in percent, word by word."""
    wide = encoders.pivot(index=["beta", "word"], columns=stimulus, values="probability")
    percent = (100 * wide.fillna(0)).round().astype(int)
    points = curve[["beta", "complexity", "accuracy"]].round(4).to_dict("list")
    listed = [rows.to_numpy().tolist() for _, rows in percent.groupby(level="beta")]
    return {str(key): values for key, values in points.items()} | {"encoders": listed}


def toy_data(
    lockers: pd.DataFrame,
    lockers_frontier: pd.DataFrame,
    lockers_encoders: pd.DataFrame,
    circle_frontier: pd.DataFrame,
    circle_encoders: pd.DataFrame,
) -> str:
    """The lockers, and the circle at each width under its first need, as JSON."""
    need = circle_frontier["need"].iloc[0]
    encoders = circle_encoders[circle_encoders["need"] == need].groupby("width")
    circles = [
        {"width": width, "need": need} | _steps(curve, encoders.get_group(width), "meaning")
        for width, curve in circle_frontier[circle_frontier["need"] == need].groupby("width")
    ]
    return json.dumps(
        {
            "hard": lockers.round(4).to_dict("list"),
            "lockers": _steps(lockers_frontier, lockers_encoders, "reading"),
            "circles": circles,
        }
    )


def demonstratives_data(grid: pd.DataFrame) -> str:
    """The winner among all partitions at each γ and β, under the authors' model, as JSON."""
    grid = grid[(grid["variant"] == "authors") & grid["one_word"]]
    winners = grid.drop_duplicates("paradigm").sort_values("complexity")[_PARADIGM]
    place = pd.Index(winners["paradigm"]).get_indexer(pd.Index(grid["paradigm"]))
    wide = grid.assign(place=place).pivot(index="gamma", columns="beta", values="place")
    return json.dumps(
        {
            "beta": wide.columns.tolist(),
            "gamma": wide.index.tolist(),
            "winner": wide.to_numpy().tolist(),
            "paradigms": winners.round(3).to_dict("records"),
        }
    )
