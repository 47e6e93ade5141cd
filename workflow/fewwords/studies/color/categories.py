"""Following each category of the optimal encoders along the frontier."""

import numpy as np
import pandas as pd

from fewwords.core.arrays import normalized
from fewwords.core.information import kl_divergence
from fewwords.core.lineage import lasting_numbers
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
    betas = frontier.beta[frontier.beta <= max(highest_beta, frontier.beta[0])]
    encoders = [frontier.encoder(beta) for beta in betas]
    joints = [domain.word_meaning(encoder) for encoder in encoders]
    numbers, rows = lasting_numbers(joints, _SAME_CATEGORY), []
    for beta, encoder, joint, ids in zip(betas, encoders, joints, numbers, strict=True):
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
