"""The sweep in summary: each channel's medians, and the effects that the claims rest on."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from fewwords.studies.game.channels import DISCRETE, REFERENCE, is_discrete
from fewwords.studies.game.runs import RUN
from fewwords.studies.game.scores import NEED
from fewwords.studies.game.statistics import BAND, FEWEST, Bootstrap, Effect, share
from fewwords.tables import Table

SUMMARY = Table(
    "One channel over all difficulties. Medians are of successful runs; null if there is none.",
    setting=RUN["setting"],
    channel=RUN["channel"],
    **NEED,
    runs="the number of runs",
    successful="the number of successful runs",
    words="the median number of words",
    complexity="the median I(M;W) [bits]",
    accuracy="the median I(W;U) [bits]",
    epsilon="the median ε [bits]",
    inefficiency="the median distance to the frontier [bits]",
)
EFFECTS = Table(
    f"One effect with its 95% interval; null with under {FEWEST} systems on a side. All but "
    "success_rate and difficulty_with_failures are of successful runs.",
    setting=RUN["setting"],
    channel=f"the channel, or {DISCRETE} for REINFORCE and Gumbel-Softmax at τ ≤ 1 together",
    **NEED,
    effect="success_rate; difficulty and difficulty_with_failures, Spearman's ρ of percentile and "
    "complexity; complexity and inefficiency, the median less the baseline's; "
    f"matched_inefficiency, the mean less the baseline's within {BAND}-bit bands of complexity",
    baseline=f"what is subtracted: languages, or {REFERENCE} in the same setting; else empty",
    runs="the number of the channel's runs that the estimate uses",
    estimate="the effect [a share, ρ, or bits]",
    low="the lower end of the interval: Wilson's for a share, else the bootstrap's",
    high="the upper end",
)
_MEDIANS = ["words", "complexity", "accuracy", "epsilon", "inefficiency"]


def _effects(
    runs: pd.DataFrame, baselines: dict[str, pd.DataFrame], bootstrap: Bootstrap
) -> Iterator[tuple[str, str, Effect]]:
    kept = runs[runs["successful"]]
    yield "success_rate", "", share(runs["successful"].to_numpy())
    for name, some in (("difficulty", kept), ("difficulty_with_failures", runs)):
        yield name, "", bootstrap.rank_correlation(some[["percentile", "complexity"]].to_numpy())
    measures = ["complexity", "inefficiency"]
    for baseline, systems in baselines.items():
        own, other = kept[measures].to_numpy(), systems[measures].to_numpy()
        for column, name in enumerate(measures):
            yield name, baseline, bootstrap.median_excess(own[:, column], other[:, column])
        yield "matched_inefficiency", baseline, bootstrap.matched_excess(own, other)


def summarize(
    runs: pd.DataFrame, languages: pd.DataFrame, resamples: int, seed: int
) -> dict[str, pd.DataFrame]:
    """Medians and effects for every setting, channel and need."""
    rows = []
    for (setting, need), sweep in runs.groupby(["setting", "need"], sort=False):
        groups = {str(name): own for name, own in sweep.groupby("channel", sort=False)}
        if len(discrete := sweep[sweep["channel"].map(is_discrete)]):
            groups[DISCRETE] = discrete
        for channel, own in groups.items():
            baselines = {"languages": languages[languages["need"] == need]}
            if channel not in (REFERENCE, DISCRETE):
                baselines[REFERENCE] = sweep[(sweep["channel"] == REFERENCE) & sweep["successful"]]
            key = {"setting": setting, "channel": channel, "need": need}
            rows += [
                key | {"effect": name, "baseline": baseline} | effect._asdict()
                for name, baseline, effect in _effects(own, baselines, Bootstrap(resamples, seed))
            ]

    cells = [runs[column] for column in ("setting", "channel", "need")]
    medians = runs[_MEDIANS].where(runs["successful"], np.nan).groupby(cells, sort=False).median()
    counts = runs["successful"].groupby(cells, sort=False).agg(runs="size", successful="sum")
    return {
        "summary": SUMMARY(counts.join(medians).reset_index()),
        "effects": EFFECTS(pd.DataFrame(rows)),
    }
