"""Intervals for each language, and for Table 1."""

from dataclasses import asdict

import numpy as np
import pandas as pd

from fewwords.naming.frontiers import StoredFrontier
from fewwords.naming.language import languages_from
from fewwords.naming.resampling import intervals, seeded, speaker_counts
from fewwords.naming.scorer import by_palette
from fewwords.naming.summary import TABLE1, table1
from fewwords.tables import Table

INTERVALS = Table(
    "One score of one language under the LI need, over resamples of its speakers. A language "
    "without two named speakers for most chips has no rows.",
    language="the language's identifier",
    speakers="its number of speakers",
    metric="epsilon [bits], beta or gnid",
    estimate="the score of all speakers",
    low="the lower percentile of the resamples, less their bias",
    high="the upper percentile of the resamples, less their bias",
    bias="the resamples' median less the estimate",
)
TABLE1_INTERVALS = Table(
    "One mean of Table 1, over resamples of whole language families.",
    **TABLE1.columns,
    low="the lower percentile of the resampled means",
    high="the upper percentile of the resampled means",
    families="the number of families",
)


def resample_speakers(
    responses: pd.DataFrame,
    frontier: StoredFrontier,
    resamples: int,
    confidence: float,
    max_words: int | None,
    seed: int,
) -> pd.DataFrame:
    """Intervals for every language of a group."""
    labels, rows_of, rows = frontier.labels, responses.groupby("language"), []
    several = responses[rows_of["speaker"].transform("nunique") > 1]
    for own, languages in by_palette(frontier, languages_from(several, labels, 0), max_words, seed):
        for language in languages:
            counts = speaker_counts(rows_of.get_group(language.id), labels)[:, language.named]
            found = intervals(counts, own, resamples, confidence, seeded(seed, language.id))
            about = {"language": language.id, "speakers": len(counts)}
            rows += [about | {"metric": key, **asdict(one)} for key, one in found.items()]
    return INTERVALS(pd.DataFrame(rows, columns=list(INTERVALS.columns)))


def families_of(ids: pd.Series, languages: pd.DataFrame) -> pd.Series:
    """Each language's family. One whose family is not known is a family of its own."""
    known = languages[languages["family"].fillna("") != ""].set_index("language")["family"]
    return ids.map(dict(zip(ids, ids, strict=True)) | known.to_dict())


def resample_families(
    scores: pd.DataFrame, languages: pd.DataFrame, resamples: int, confidence: float, seed: int
) -> pd.DataFrame:
    """Related languages are not independent, so families are drawn whole, with replacement."""
    table, counted = table1(scores), scores[scores["included"]]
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
        ends.append(np.quantile(means, [(1 - confidence) / 2, (1 + confidence) / 2]))
    low, high = np.transpose(ends)
    return TABLE1_INTERVALS(table.assign(low=low, high=high, families=len(names)))
