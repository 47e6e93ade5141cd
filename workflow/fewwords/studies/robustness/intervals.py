"""Intervals for Table 1."""

import numpy as np
import pandas as pd

from fewwords.naming.steps.summary import TABLE1, table1
from fewwords.tables import Table

TABLE1_INTERVALS = Table(
    "One mean of Table 1, over resamples of whole language families.",
    **TABLE1.columns,
    low="the lower percentile of the resampled means",
    high="the upper percentile of the resampled means",
    families="the number of families",
)


def families_of(ids: pd.Series, languages: pd.DataFrame) -> pd.Series:
    """Each language's family. One whose family is not known is a family of its own."""
    known = languages[languages["family"].fillna("") != ""].set_index("language")["family"]
    return ids.map(dict(zip(ids, ids, strict=True)) | known.to_dict())


def resample_families(
    scores: pd.DataFrame, languages: pd.DataFrame, resamples: int, confidence: float, seed: int
) -> pd.DataFrame:
    """Related languages are not independent, so families are drawn whole, with replacement."""
    table, counted = table1(scores), scores[scores["comparable"]]
    family, names = pd.factorize(families_of(counted["language"], languages))
    drawn = np.random.default_rng(seed).multinomial(
        len(names), np.full(len(names), 1 / len(names)), resamples
    )
    ends = []
    for row in table.to_dict("records"):
        values = counted[("rkk_" if row["model"] == "rkk" else "") + row["metric"]]
        used = ((counted["need"] == row["need"]) & values.notna()).to_numpy()
        weights = drawn[:, family[used]]
        weights = weights[weights.any(axis=1)]
        means = weights @ values[used].to_numpy() / weights.sum(axis=1)
        ends.append(pd.Series(means).quantile([(1 - confidence) / 2, (1 + confidence) / 2]))
    low, high = np.transpose(ends)
    return TABLE1_INTERVALS(table.assign(low=low, high=high, families=len(names)))
