"""Single speakers, and what pooling them does."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats, normalized
from fewwords.core.fitting import MEASURES, fit_stack
from fewwords.core.information import entropy
from fewwords.errors import InputError
from fewwords.naming.columns import FIT_COLUMNS
from fewwords.naming.data import Naming
from fewwords.naming.language import Language
from fewwords.naming.resampling import Speakers, seeded
from fewwords.naming.stored_data import StoredNaming
from fewwords.naming.stored_model import StoredChips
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


def included_in_survey(naming: Naming, inclusion: pd.DataFrame) -> Naming:
    """The included languages of ``naming``. ``inclusion`` may list added languages too."""
    return naming[inclusion.set_index("language")["included"].loc[list(naming)]]


def _complete_speakers(naming: Naming) -> Iterator[tuple[Language, pd.Index, Floats]]:
    """Each language, its speakers who named every chip, and their counts (speakers, M, terms)."""
    for language in naming.pooled:
        speakers = Speakers.of(naming.rows_of(language), naming.stimuli)
        counts = speakers.counts.T.toarray().reshape(len(speakers.names), -1, speakers.stimuli).mT
        complete = counts.sum(axis=2).min(axis=1) > 0
        yield language, speakers.names[complete], counts[complete]


def _epsilon(model: StoredChips, encoders: Floats) -> Floats:
    """ε alone takes a quarter of the time of all scores, and there are 70,000 rotations."""
    return fit_stack(model.frontier, encoders, ["epsilon"])["epsilon"]


def score_speakers(
    model: StoredChips, naming: StoredNaming, inclusion: pd.DataFrame
) -> pd.DataFrame:
    """Score each speaker alone, against that speaker's own rotations."""
    rotations = model.palette.rotations()
    encoders = {
        (language.id, speaker): normalized(counts[:, counts.any(axis=0)])
        for language, speakers, all_counts in _complete_speakers(naming)
        for speaker, counts in zip(speakers, all_counts, strict=True)
    }
    scores = model.score(list(encoders.values()))[list(MEASURES)]
    scores[["language", "speaker"]] = list(encoders)
    rotated = np.array([_epsilon(model, encoder[rotations]) for encoder in encoders.values()])
    scores = scores.reset_index(drop=True).assign(
        terms=[encoder.shape[1] for encoder in encoders.values()],
        rotated_epsilon=rotated.mean(axis=1),
        better_rotations=(rotated < scores[["epsilon"]].to_numpy()).sum(axis=1),
    )
    return SPEAKERS(scores.merge(inclusion[["language", "included"]]))


def pool_speakers(
    model: StoredChips, naming: StoredNaming, inclusion: pd.DataFrame, sizes: list[int], draws: int
) -> dict[str, pd.DataFrame]:
    """Score pools of each size, drawn without replacement from the same languages."""
    rotations, size, parts = model.palette.rotations(), np.repeat(sizes, draws), []
    for language, _, counts in _complete_speakers(included_in_survey(naming, inclusion)):
        if len(counts) >= max(sizes):
            rng = seeded(model.solving.seed, language)
            weights = rng.permuted(np.arange(len(counts)) < size[:, None], axis=1).astype(float)
            pooled = normalized(np.tensordot(weights, counts, 1))
            turned = np.take_along_axis(pooled, rng.choice(rotations, len(size))[..., None], axis=1)
            parts.append(
                model.score(pooled)[list(MEASURES)].assign(
                    language=language.id,
                    speakers=size,
                    draw=np.tile(np.arange(draws) + 1, len(sizes)),
                    softness=entropy(pooled) @ model.domain.need,
                    rotated_epsilon=_epsilon(model, turned),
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
