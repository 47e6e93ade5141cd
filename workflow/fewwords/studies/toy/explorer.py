"""The data of the report's explorers of the lockers and the circle."""

import json
from typing import Any

import pandas as pd


def _steps(curve: pd.DataFrame, encoders: pd.DataFrame, stimulus: str) -> dict[str, Any]:
    """A frontier's points, and at each its encoder in percent, word by word."""
    wide = encoders.pivot(index=["beta", "word"], columns=stimulus, values="probability")
    percent = (100 * wide.fillna(0)).round().astype(int)
    points = curve[["beta", "complexity", "accuracy"]].round(4).to_dict("list")
    listed = [rows.to_numpy().tolist() for _, rows in percent.groupby(level="beta")]
    return {str(key): values for key, values in points.items()} | {"encoders": listed}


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
            "hard": lockers.round(4).to_dict("list"),
            "lockers": _steps(lockers_frontier, lockers_encoders, "reading"),
            "circles": circles,
        }
    )
