"""The tables of a naming domain, arranged for reading."""

from collections import defaultdict
from collections.abc import Iterable

import pandas as pd

from fewwords.naming.columns import MODEL_TITLES, NEED_TITLES
from fewwords.naming.layout import UNNAMED, letters_in
from fewwords.report.wording import cell


def mean_scores(table1: pd.DataFrame) -> pd.DataFrame:
    """A row for each need and model, with each score's mean and standard deviation."""
    cells = [
        cell(mean) if pd.isna(sd) else f"{cell(mean)} ± {cell(sd)}"
        for mean, sd in zip(table1["mean"], table1["sd"], strict=True)
    ]
    rows = table1["need"].map(NEED_TITLES) + ": " + table1["model"].map(MODEL_TITLES)
    wide = table1.assign(row=rows, cell=cells).pivot(index="row", columns="metric", values="cell")
    return wide.reset_index()


def with_intervals(scores: pd.DataFrame, intervals: pd.DataFrame) -> pd.DataFrame:
    """``scores``, with each interval written after its estimate."""
    written = {}
    for metric, own in intervals.groupby("metric"):
        ends = {
            row["language"]: f" [{cell(row['low'])}, {cell(row['high'])}]"
            for row in own.dropna(subset=["low", "high"]).to_dict("records")
        }
        estimates = zip(scores["language"], scores[str(metric)], strict=True)
        written[str(metric)] = [cell(value) + ends.get(name, "") for name, value in estimates]
    return scores.assign(**written)


def with_words(partitions: pd.DataFrame, meanings: Iterable[object]) -> pd.DataFrame:
    """``partitions``, with each paradigm's letters spelled out as its words' meanings."""
    labels = list(map(str, meanings))

    def spelled(paradigm: str) -> str:
        words = defaultdict(list)
        for letter, label in zip(letters_in(paradigm), labels, strict=True):
            if letter != UNNAMED:
                words[letter].append(label)
        return "  ".join(f"{{{', '.join(word)}}}" for word in words.values())

    return partitions.assign(paradigm=partitions["paradigm"].map(spelled))
