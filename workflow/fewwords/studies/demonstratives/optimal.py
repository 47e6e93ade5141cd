"""The partitions that are best: on the plane, and once consistency has a price."""

import numpy as np
import pandas as pd

from fewwords.core.arrays import Booleans, Floats

BETAS = 10 ** (np.arange(1, 101) / 100)
# The authors' γ runs from 1 to 10 nats. The weaker ones show where the exceptions go.
PUBLISHED_GAMMAS = 10 ** (np.arange(101) / 100) / np.log(2)
WEAKER_GAMMAS = np.append(0, 10 ** (np.arange(-60, 0) / 10) / np.log(2))


def pareto(complexity: Floats, accuracy: Floats) -> Booleans:
    """Which points are more accurate than every point that is no more complex."""
    order = np.lexsort([-accuracy, complexity.round(12)])
    record = np.maximum.accumulate(np.append(-np.inf, accuracy[order][:-1]))
    return (accuracy[order] > record + 1e-12)[order.argsort()]


def winners(candidates: pd.DataFrame) -> pd.DataFrame:
    """At each β and γ, the candidate with the least I(M;W) − β I(W;U) + γ S."""
    complexity, accuracy, score = candidates[["complexity", "accuracy", "consistency"]].to_numpy().T
    objective = complexity - BETAS[:, None] * accuracy
    # γ cannot reorder candidates of one S, so only the best of each S compete.
    scores = np.unique(score)
    best = np.column_stack([np.where(score == s, objective, np.inf).argmin(axis=1) for s in scores])
    gammas = np.append(WEAKER_GAMMAS, PUBLISHED_GAMMAS)
    total = np.take_along_axis(objective, best, axis=1)[:, None] + gammas[:, None] * scores
    chosen = np.take_along_axis(best, total.argmin(axis=2), axis=1).ravel()
    grid = candidates.iloc[chosen][["paradigm", "words", "complexity", "accuracy", "consistency"]]
    return grid.reset_index(drop=True).assign(
        beta=np.repeat(BETAS, len(gammas)),
        gamma=np.tile(gammas, len(BETAS)),
        published_range=np.tile(np.isin(gammas, PUBLISHED_GAMMAS), len(BETAS)),
    )
