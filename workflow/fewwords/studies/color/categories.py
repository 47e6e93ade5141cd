"""Following each category of the optimal encoders along the frontier."""

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from fewwords.core.arrays import Floats, Integers, normalized
from fewwords.core.information import kl_divergence
from fewwords.naming.stored_model import StoredChips
from fewwords.tables import Table

# Words at neighboring β are one category if their chips overlap this much (Bhattacharyya).
_SAME_CATEGORY = 0.8

CATEGORIES = Table(
    "One word of the optimal encoder at one β, under the LI need.",
    beta="the trade-off β",
    category="the same number for the same category at every β",
    frequency="q(w)",
    surplus="KL[m̂_w‖p(u)] − I(W;U): how much more this word tells than the average [bits]",
    chips_won="the number of chips for which it is the likeliest word",
    peak_chip="the chip for which it is likeliest to be used",
    L="CIELAB L* of its centroid",
    a="CIELAB a* of its centroid",
    b="CIELAB b* of its centroid",
)


def follow_categories(model: StoredChips, highest_beta: float) -> pd.DataFrame:
    """Every optimal word up to ``highest_beta``, numbered in order of emergence."""
    palette, frontier = model.palette, model.frontier
    domain = frontier.domain
    rows, known, ids = [], 0, np.empty(0, int)
    previous: Floats = np.empty((0, len(model.labels)))
    for beta in frontier.beta[frontier.beta <= max(highest_beta, frontier.beta[0])]:
        encoder = frontier.encoder(beta)
        joint = domain.word_meaning(encoder)
        ids, previous = _inherited(ids, previous, joint), joint
        new = ids < 0
        ids[new] = known + np.arange(new.sum())
        known += int(new.sum())
        frequency = domain.need @ encoder
        told = kl_divergence(normalized(joint) @ domain.meanings, domain.need @ domain.meanings)
        columns = [
            np.full(len(ids), beta),
            ids,
            frequency,
            told - frequency @ told,
            np.bincount(encoder.argmax(axis=1), minlength=len(ids)),
            palette.labels[encoder.argmax(axis=0)],
            palette.centroids(encoder, domain.need),
        ]
        rows.append(np.column_stack(columns))
    table = pd.DataFrame(np.vstack(rows), columns=list(CATEGORIES.columns))
    return CATEGORIES(table.astype(dict.fromkeys(["category", "chips_won", "peak_chip"], int)))


def _inherited(ids: Integers, before: Floats, now: Floats) -> Integers:
    """The id that each word of ``now`` continues from ``before``, or −1. Both are p(w, m)."""
    overlap = np.sqrt(before) @ np.sqrt(now).T
    old, new = linear_sum_assignment(overlap, maximize=True)
    overlap /= np.sqrt(np.outer(before.sum(axis=1), now.sum(axis=1)))
    inherited = np.full(len(now), -1)
    inherited[new] = np.where(overlap[old, new] > _SAME_CATEGORY, ids[old], -1)
    return inherited
