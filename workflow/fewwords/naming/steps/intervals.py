"""Intervals for each language."""

import pandas as pd

from fewwords.naming.methods import described
from fewwords.naming.resampling import ENDS, RESAMPLED, Resampling
from fewwords.naming.stored_data import StoredNaming
from fewwords.naming.stored_model import StoredModel
from fewwords.tables import Table

INTERVALS = Table(
    "One score of one language under its domain's first need, over resamples of its speakers. "
    "A language without two named speakers for most stimuli has no rows.",
    language="the language's identifier",
    speakers="its number of speakers",
    metric="complexity, accuracy or epsilon [bits], beta or gnid",
    estimate="the score of all speakers",
    low="the lower percentile of the resamples, less their bias",
    high="the upper percentile of the resamples, less their bias",
    bias="the resamples' median less the estimate",
)


def resample_speakers(
    model: StoredModel, naming: StoredNaming, resamples: int, confidence: float
) -> pd.DataFrame:
    """Intervals for every language of a group."""
    speakers, rows = naming.speakers["language"].value_counts(sort=False), []
    if (speakers > 1).any():
        several = naming[speakers > 1]
        scores = model.score(several, True, resamples=resamples, confidence=confidence)
        rows = [
            [language, speakers[str(language)], metric, row[metric]]
            + [row[f"{metric}_{end}"] for end in ENDS]
            for language, row in scores.dropna(subset="epsilon_low").iterrows()
            for metric in RESAMPLED
        ]
    table = pd.DataFrame(rows, columns=list(INTERVALS.columns))
    return INTERVALS(described(table, Resampling(resamples, confidence).paragraph * bool(rows)))
