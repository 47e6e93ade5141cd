"""Single speakers, and what pooling them does."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from fewwords.color.palette import Palette
from fewwords.core.arrays import Floats, normalized
from fewwords.core.information import entropy
from fewwords.errors import InputError
from fewwords.naming.frontiers import StoredFrontier
from fewwords.naming.resampling import seeded, speaker_counts
from fewwords.naming.scores import FIT_COLUMNS
from fewwords.tables import Table

SPEAKERS = Table(
    "One speaker who named every chip, under the LI need.",
    language="the language's identifier",
    speaker="the speaker, within the language",
    included="whether the language counts toward Table 1",
    terms="the number of terms the speaker used",
    **FIT_COLUMNS,
    rotated_epsilon="the mean ε of the speaker's 39 hue rotations [bits]",
    better_rotations="how many of them have a lower ε than the speaker",
)
POOLS = Table(
    "One draw of speakers who named every chip, pooled, under the LI need. Only included "
    "languages with enough such speakers for the largest pool have rows.",
    language="the language's identifier",
    speakers="the number of speakers pooled",
    draw="the draw, from 1",
    **FIT_COLUMNS,
    softness="H(W|M), the uncertainty about a chip's name [bits]",
    rotated_epsilon="ε of the pool under one random hue rotation [bits]",
)
BIAS = Table(
    "One score's mean over pools, and the bias that a line in 1/speakers gives it.",
    metric="complexity, accuracy or epsilon",
    speakers="the number of speakers pooled",
    mean="the mean over languages and draws [bits]",
    limit="the value for infinitely many speakers, on a line through the larger pools [bits]",
    bias="the mean less that limit [bits]",
)


def _complete_speakers(
    responses: pd.DataFrame, palette: Palette
) -> Iterator[tuple[str, pd.Index, Floats]]:
    """For each language, the speakers who named every chip, and their counts."""
    for language, rows in responses.groupby("language", sort=False):
        counts = speaker_counts(rows, palette.labels)
        complete = np.all(counts.sum(axis=2) > 0, axis=1)
        yield str(language), pd.Index(rows["speaker"].unique())[complete], counts[complete]


def score_speakers(
    responses: pd.DataFrame,
    chips: pd.DataFrame,
    inclusion: pd.DataFrame,
    frontier: StoredFrontier,
) -> pd.DataFrame:
    """Score each speaker alone, against that speaker's own rotations."""
    palette = Palette.of(chips)
    rotations, rows = palette.rotations(), []
    for language, speakers, all_counts in _complete_speakers(responses, palette):
        for speaker, counts in zip(speakers, all_counts, strict=True):
            encoder = normalized(counts[:, counts.any(axis=0)].astype(float))
            fit, rotated = frontier.fit(encoder), frontier.epsilon(encoder[rotations])
            rows.append(
                {"language": language, "speaker": speaker, "terms": encoder.shape[1], **vars(fit)}
                | {
                    "rotated_epsilon": rotated.mean(),
                    "better_rotations": (rotated < fit.epsilon).sum(),
                }
            )
    return SPEAKERS(pd.DataFrame(rows).merge(inclusion[["language", "included"]]))


def pool_speakers(
    responses: pd.DataFrame,
    chips: pd.DataFrame,
    inclusion: pd.DataFrame,
    frontier: StoredFrontier,
    sizes: list[int],
    draws: int,
    seed: int,
) -> dict[str, pd.DataFrame]:
    """Score pools of each size, drawn without replacement from the same languages."""
    palette = Palette.of(chips)
    rotations, size, parts = palette.rotations(), np.repeat(sizes, draws), []
    included = responses["language"].isin(inclusion.loc[inclusion["included"], "language"])
    for language, _, counts in _complete_speakers(responses[included], palette):
        if len(counts) >= max(sizes):
            rng = seeded(seed, language)
            weights = rng.permuted(np.arange(len(counts)) < size[:, None], axis=1).astype(float)
            pooled = normalized(np.tensordot(weights, counts, 1))
            turned = np.take_along_axis(pooled, rng.choice(rotations, len(size))[..., None], axis=1)
            parts.append(
                pd.DataFrame(map(vars, frontier.fit_many(pooled))).assign(
                    language=language,
                    speakers=size,
                    draw=np.tile(np.arange(draws) + 1, len(sizes)),
                    softness=entropy(pooled) @ frontier.domain.need,
                    rotated_epsilon=frontier.epsilon(turned),
                )
            )
    if not parts:
        raise InputError(f"pool_sizes: no language has {max(sizes)} speakers who named every chip")
    pools = pd.concat(parts)
    return {"pools": POOLS(pools), "bias": _bias(pools)}


def _bias(pools: pd.DataFrame) -> pd.DataFrame:
    """The leading bias of plug-in information falls as 1/n."""
    parts = []
    for metric in ("complexity", "accuracy", "epsilon"):
        means = pools.groupby("speakers")[metric].mean()
        larger = means.iloc[min(len(means) // 2, len(means) - 2) :]
        limit = np.polyfit(1 / larger.index, larger, 1)[1]
        parts.append(means.rename("mean").reset_index().assign(metric=metric, limit=limit))
    table = pd.concat(parts)
    return BIAS(table.assign(bias=table["mean"] - table["limit"]))
