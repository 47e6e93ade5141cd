"""The data of the report's explorers of the lockers and the circle."""

import json
from typing import Any

import pandas as pd

from fewwords.core.lineage import lasting_numbers


def _steps(curve: pd.DataFrame, encoders: pd.DataFrame, stimulus: str) -> dict[str, Any]:
    """A frontier's points. At each are its words' lasting numbers and probabilities in percent."""
    wide = encoders.pivot(index=["beta", "word"], columns=stimulus, values="probability").fillna(0)
    tables = [rows.to_numpy() for _, rows in wide.groupby(level="beta")]
    # Steps are far enough apart for a word to change much, so any overlap will do.
    numbers = lasting_numbers(tables, least_overlap=0)
    words = [
        sorted(zip((own + 1).tolist(), (100 * table).round().astype(int).tolist(), strict=True))
        for own, table in zip(numbers, tables, strict=True)
    ]
    points = curve[["beta", "complexity", "accuracy"]].round(6).to_dict("list")
    return {str(key): values for key, values in points.items()} | {"words": words}


def explorer_data(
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
            "hard": lockers.round(4).to_dict("records"),
            "lockers": _steps(lockers_frontier, lockers_encoders, "reading"),
            "circles": circles,
        }
    )
