"""What the sources say about demonstratives, measured from the result tables."""

import numpy as np
import pandas as pd

from fewwords.claims import Finding, findings_table
from fewwords.core.information import entropy
from fewwords.studies.demonstratives.paradigm import CELLS, encoders_of

_ENGLISH, _FINNISH, _NAHUATL = "AAB/CCD/CCD", "ABC/DEF/GHI", "AAA/BBB/BBB"
_NOT_RUN = Finding(None, "The settings leave this out.")


def measure(
    languages: pd.DataFrame,
    meanings: pd.DataFrame,
    candidates: pd.DataFrame,
    paradigms: pd.DataFrame,
    optimal_grid: pd.DataFrame,
    optimal_set: pd.DataFrame,
    cost_grid: pd.DataFrame,
    grid_means: pd.DataFrame,
    searches: pd.DataFrame,
) -> pd.DataFrame:
    """A finding for each of the demonstratives claims."""
    speakers = candidates.set_index("paradigm")["languages"]
    return findings_table(
        {
            "languages": Finding(languages["included"].sum(), f"Of {len(languages)}."),
            "paradigms": Finding(len(paradigms)),
            "commonest": Finding(paradigms["languages"].max(), f"It is {speakers.idxmax()}."),
            "finnish_languages": Finding(speakers[_FINNISH]),
            "nahuatl_languages": Finding(speakers[_NAHUATL]),
            "partitions": Finding(len(candidates)),
            "candidates": Finding((candidates["words"] > 1).sum()),
            **_model(meanings, candidates),
            **_efficiency(candidates[candidates["words"] > 1]),
            **_optimal(paradigms, optimal_grid, optimal_set),
            **_grid(cost_grid, grid_means),
            **_searches(searches),
        }
    )


def _model(meanings: pd.DataFrame, candidates: pd.DataFrame) -> dict[str, Finding]:
    beliefs = meanings["probability"].to_numpy().reshape(CELLS, CELLS)
    need = meanings["need"].to_numpy()[::CELLS]
    decay = beliefs[0, 3] / beliefs[0, 0]
    cost = np.log(beliefs / beliefs.diagonal()[:, None]) / np.log(decay)
    word_entropy = entropy(need @ encoders_of(candidates["paradigm"]))
    difference = np.abs(word_entropy - candidates["complexity"]).max()
    recovered = "Recovered from meanings.parquet."
    return {
        "meanings": Finding(len(meanings.groupby(["distance", "orientation"]))),
        "decay": Finding(round(decay, 9), recovered),
        "place_goal_cost": Finding(cost[0, 1], recovered),
        "place_source_cost": Finding(cost[0, 2], recovered),
        "goal_source_cost": Finding(cost[1, 2], recovered),
        "rounded_frequencies": Finding(None, "The paper's Table 2 is not among the raw files."),
        "complexity_is_entropy": Finding(
            difference < 1e-9, f"Over all partitions they differ by at most {difference:.0e} bits."
        ),
    }


def _efficiency(candidates: pd.DataFrame) -> dict[str, Finding]:
    real = candidates.loc[candidates.index.repeat(candidates["languages"])]
    epsilon, gnid = real[["epsilon", "gnid"]].mean()
    beaten = float((candidates["epsilon"] > epsilon).mean())
    return {
        "efficient": Finding(
            beaten > 0.95,
            f"Taken as: their mean ε, {epsilon:.4f} bits, is lower than that of 95% of all "
            f"possible paradigms. It is lower than that of {beaten:.1%}.",
        ),
        "mean_gnid": Finding(gnid, f"Converged, it is {real['converged_gnid'].mean():.4f}."),
        "mean_epsilon": Finding(epsilon),
        "candidates_gnid": Finding(candidates["gnid"].mean()),
        "candidates_epsilon": Finding(candidates["epsilon"].mean()),
        **{
            f"consistency_on_{name}": Finding(candidates["consistency"].corr(candidates[name]) ** 2)
            for name in ("words", "complexity")
        },
    }


def _optimal(
    paradigms: pd.DataFrame, grid: pd.DataFrame, optimal_set: pd.DataFrame
) -> dict[str, Finding]:
    theirs = optimal_set.query("variant == 'authors' and not one_word")
    refilled = optimal_set.query("variant == 'alternative_fill' and not one_word")
    free = grid.query("variant == 'authors' and not one_word and gamma == 0")
    free = free.drop_duplicates("paradigm")
    irregular = free.loc[free["consistency"] > theirs["consistency"].max(), "paradigm"]
    regular = paradigms.groupby("consistency")["languages"].sum().iloc[0]

    def attested(winners: pd.DataFrame) -> str:
        return (
            f"{(winners['languages'] > 0).sum()} of {len(winners)} winners are attested, "
            f"by {winners['languages'].sum()} languages"
        )

    return {
        "optimal_systems": Finding(len(theirs), f"{', '.join(theirs['paradigm'])}."),
        "english_nahuatl_optimal": Finding(
            {_ENGLISH, _NAHUATL} <= set(theirs["paradigm"]),
            f"As coded, {attested(theirs)}; with the alternative fill, {attested(refilled)}.",
        ),
        "misses_commonest": Finding(not paradigms["optimal"].iloc[0]),
        "removes_exception": Finding(
            len(irregular) > 0,
            f"Winners at γ = 0 that are less regular than any in the authors' range: "
            f"{', '.join(irregular) or 'none'}.",
        ),
        "consistency_helps": Finding(
            theirs["languages"].sum() > free["languages"].sum(),
            f"Taken as: the winners cover more languages. At γ = 0, {attested(free)}; "
            f"in the authors' range, {attested(theirs)}. {regular} languages have the lowest S.",
        ),
    }


def _grid(grid: pd.DataFrame, means: pd.DataFrame) -> dict[str, Finding]:
    classes, priors = (
        means[means["by"] == by].set_index("group")["mean_gnid"] for by in ("costs", "prior")
    )
    best = grid[grid["prior"] == "place_goal_source"].nsmallest(1, "mean_gnid").iloc[0]
    rank = priors.rank()["place_goal_source"]
    names = [f"{a}_{b}" for a in ("between", "outside") for b in ("source", "neither", "goal")]
    return {
        "grid_cells": Finding(len(grid)),
        "grid_best": Finding(
            best["mean_gnid"], f"At goal {best['goal']:.4f} and source {best['source']:.4f}."
        ),
        "source_costlier": Finding(
            classes.idxmin() == "between_source",
            f"Taken as: that class of costs has the lowest average. The attested prior ranks "
            f"{rank:.0f} of {len(priors)}.",
        ),
        "source_costlier_at_best": Finding(
            best["farther"] == "source", f"In the best cell, {best['farther']} is farther."
        ),
        **{f"costs_{n}": Finding(classes[n]) if n in classes else _NOT_RUN for n in names},
        **{f"prior_{name}": Finding(value) for name, value in priors.items()},
    }


def _searches(searches: pd.DataFrame) -> dict[str, Finding]:
    found = dict(zip(searches["value"], map(Finding, searches["mean_gnid"]), strict=True))
    values = {
        "lexiteria": "lexiteria",
        "opensubtitles": "opensubtitles",
        "worldlex": "worldlex",
        "worldlex_twitter": "worldlex_twitter",
        "alternative_fill": "alternative",
        "low_decay": "0.102222",
        "high_decay": "0.52",
    }
    return {claim: found.get(value, _NOT_RUN) for claim, value in values.items()}
