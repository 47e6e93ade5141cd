"""Entropy, conditional entropy and mutual information, on the lockers."""

import numpy as np
import pandas as pd

from fewwords.core.information import entropy, kl_divergence, mutual_information
from fewwords.studies.toy.models import HARD_ENCODERS, LOCKERS
from fewwords.studies.toy.tidy import cells
from fewwords.tables import Table

ENTROPY = Table(
    "One reading's rectangle, when reading 1 has a given probability and the rest share the rest.",
    common="the probability of reading 1",
    reading="the scanner's reading, 1 to 4",
    probability="the rectangle's width",
    surprise="its height, −log₂ p; null for an impossible reading [bits]",
    area="width × height [bits]",
    entropy="H(M) of the four readings [bits]",
).summing_to_one("probability", within=["common"])
NOISY_WORD = Table(
    "The adjacent pairs, when the speaker sometimes says the other word.",
    noise="η, the probability of the other word",
    reading_entropy="H(M) [bits]",
    reading_given_word="H(M|W) [bits]",
    word_entropy="H(W) [bits]",
    word_given_reading="H(W|M) [bits]",
    complexity="I(M;W) [bits]",
    divergence="KL[p(m,w)‖p(m)p(w)] [bits]",
    accuracy="I(W;U) [bits]",
)
DEPENDENCE = Table(
    "One cell of the lockers' joint table, beside the table that independence would give.",
    reading="the scanner's reading, 1 to 4",
    locker="the occupied locker, 1 to 4",
    belief="p(u|m)",
    joint="p(m,u)",
    independent="p(m)p(u)",
    contribution="the cell's term of the KL between the two tables; they sum to I(M;U) [bits]",
)


def entropy_areas() -> pd.DataFrame:
    """Entropy as the area of four rectangles."""
    common = np.arange(101) / 100
    probability = np.column_stack([common, *[(1 - common) / 3] * 3])
    surprise = 0 - np.log2(np.where(probability > 0, probability, np.nan))
    area = np.nan_to_num(probability * surprise)
    table = cells("common", "reading", probability=probability, surprise=surprise, area=area)
    return ENTROPY(table.assign(common=common.repeat(4), entropy=entropy(probability).repeat(4)))


def noisy_word() -> pd.DataFrame:
    """What a word tells of the reading as it becomes unreliable."""
    noise, pairs = np.arange(51) / 100, HARD_ENCODERS["adjacent"]
    encoders = pairs + noise[:, None, None] * (1 - 2 * pairs)
    joint = LOCKERS.word_meaning(encoders)
    words = joint.sum(axis=2)
    independent = words[..., None] * LOCKERS.need
    return NOISY_WORD(
        {
            "noise": noise,
            "reading_entropy": entropy(joint.sum(axis=1)),
            "reading_given_word": np.vecdot(words, entropy(joint / words[..., None])),
            "word_entropy": entropy(words),
            "word_given_reading": entropy(encoders) @ LOCKERS.need,
            "complexity": mutual_information(joint),
            "divergence": kl_divergence(joint, independent).sum(axis=1),
            "accuracy": LOCKERS.accuracy(encoders),
        }
    )


def dependence() -> pd.DataFrame:
    """Mutual information as the divergence of the joint table from independence."""
    joint = LOCKERS.joint
    independent = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    tables = {"belief": LOCKERS.meanings, "joint": joint, "independent": independent}
    terms = kl_divergence(joint[..., None], independent[..., None])
    return DEPENDENCE(cells("reading", "locker", **tables, contribution=terms))
