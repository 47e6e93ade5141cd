"""The data of the report's explorer of paradigms."""

import json

import pandas as pd

_PARADIGM = ["paradigm", "languages", "words", "complexity", "accuracy", "consistency"]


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
            "paradigms": winners.round(3).to_dict("records"),
        }
    )
