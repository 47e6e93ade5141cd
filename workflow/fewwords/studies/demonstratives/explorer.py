"""The data of the report's explorer of paradigms."""

import json

import numpy as np
import pandas as pd

from fewwords.studies.demonstratives.paradigm import labels_of

_PARADIGM = ["paradigm", "languages", "words", "complexity", "accuracy", "consistency"]


def exceptions(paradigm: str) -> dict[str, list[int]]:
    """The rows, and the columns, whose pattern of shared words no other row or column has.

    >>> exceptions("AAB/AAB/CCB"), exceptions("AAB/CCD/CCD")
    ({'rows': [], 'columns': [2]}, {'rows': [], 'columns': []})
    """

    def alone(lines: np.ndarray) -> list[int]:
        patterns = (lines == np.roll(lines, 1, axis=1)).tolist()
        return [place for place, pattern in enumerate(patterns) if patterns.count(pattern) == 1]

    grid = labels_of([paradigm]).reshape(3, 3)
    return {"rows": alone(grid), "columns": alone(grid.T)}


def explorer_data(grid: pd.DataFrame) -> str:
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
            "paradigms": [
                winner | {"exceptions": exceptions(winner["paradigm"])}
                for winner in winners.round(6).to_dict("records")
            ],
        }
    )
