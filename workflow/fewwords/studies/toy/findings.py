"""What the sources say about the teaching models, measured from the result tables."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from fewwords.claims import Finding, findings_table
from fewwords.core.information import entropy as entropy_of

_ROUNDING = 1e-9
# How far, in bits of F/β, a traced encoder may be from the optimum.
_SOLVED = 1e-5


def measure(
    entropy: pd.DataFrame,
    noisy_word: pd.DataFrame,
    dependence: pd.DataFrame,
    lockers: pd.DataFrame,
    lockers_decoders: pd.DataFrame,
    lockers_frontier: pd.DataFrame,
    lockers_encoders: pd.DataFrame,
    circle_frontier: pd.DataFrame,
    circle_meanings: pd.DataFrame,
    merges: pd.DataFrame,
    merge_groups: pd.DataFrame,
) -> pd.DataFrame:
    """A finding for each of the teaching claims."""
    information = dependence["contribution"].sum()
    hard = lockers.set_index("encoder").to_dict()
    return findings_table(
        {
            **_measures(entropy, noisy_word),
            "information": Finding(information),
            **{
                f"{encoder}_{score}": Finding(hard[score][encoder])
                for encoder in ("adjacent", "alternating")
                for score in ("complexity", "accuracy")
            },
            "adjacent_loss": Finding(hard["expected_kl"]["adjacent"]),
            **_lockers(information, lockers, lockers_decoders, lockers_frontier, lockers_encoders),
            **_circle(circle_frontier, circle_meanings),
            **_merges(merges, merge_groups),
        }
    )


def _equal(first: ArrayLike, second: ArrayLike) -> Finding:
    difference = np.abs(np.asarray(first) - np.asarray(second))
    return Finding(
        difference.max() < _ROUNDING,
        f"In {difference.size} cases the two sides differ by at most {difference.max():.0e} bits.",
    )


def _measures(areas: pd.DataFrame, noisy: pd.DataFrame) -> dict[str, Finding]:
    totals = areas.groupby("common").agg(area=("area", "sum"), entropy=("entropy", "first"))
    reliable, random = noisy.iloc[0], noisy.iloc[-1]
    flipping = entropy_of(np.column_stack([noisy["noise"], 1 - noisy["noise"]]))
    return {
        "four_readings": Finding(totals["entropy"][0.25]),
        "entropy_is_area": _equal(totals["area"], totals["entropy"]),
        "remaining": Finding(reliable["reading_given_word"]),
        "reduction": _equal(
            noisy["complexity"], noisy["reading_entropy"] - noisy["reading_given_word"]
        ),
        "divergence": _equal(noisy["complexity"], noisy["divergence"]),
        "noisy_word": _equal(noisy["complexity"], 1 - flipping),
        "random_word_information": Finding(random["complexity"]),
        "random_word_entropy": Finding(random["word_entropy"]),
    }


def _lockers(
    information: float,
    hard: pd.DataFrame,
    decoders: pd.DataFrame,
    curve: pd.DataFrame,
    encoders: pd.DataFrame,
) -> dict[str, Finding]:
    points = pd.concat([hard, curve])
    x, y = points[["complexity", "accuracy"]].to_numpy().T
    above = (y - x / curve[["beta"]].to_numpy() - curve[["intercept"]].to_numpy()).max()
    bayesian = decoders.set_index("weight")["expected_kl"][0.5]
    last_single = curve.loc[curve["words"] == 1, "beta"].max()
    first_split = curve.loc[curve["words"] > 1, "beta"].min()
    likeliest = encoders.groupby(["beta", "reading"])["probability"].max()
    soft = (likeliest.groupby("beta").min() < 0.9).sum()
    return {
        "loss_identity": _equal(points["expected_kl"] + points["accuracy"], information),
        "other_decoders": _equal(decoders["expected_kl"], bayesian + decoders["mismatch"]),
        "data_processing": Finding(bool((y <= np.minimum(x, information) + _ROUNDING).all())),
        "supporting_line": Finding(
            above < _SOLVED, f"No hard or optimal encoder is more than {above:.0e} bits above one."
        ),
        "late_split": Finding(
            last_single > 1,
            f"One word is optimal up to β = {last_single:.4f}, and two are at {first_split:.4f}.",
        ),
        "soft_boundaries": Finding(
            soft > 0, f"At {soft} of {len(curve)} β, some reading has no word with 90% of its use."
        ),
    }


def _circle(curves: pd.DataFrame, meanings: pd.DataFrame) -> dict[str, Finding]:
    def moves(changed: str, fixed: str) -> Finding:
        if curves[changed].nunique() < 2:
            return Finding(None, f"The settings give only one {changed}.")
        at_two_bits = pd.Series(
            {
                task: np.interp(2, curve["complexity"], curve["accuracy"])
                for task, curve in curves.groupby([fixed, changed])
            }
        ).groupby(level=0)
        spread = (at_two_bits.max() - at_two_bits.min()).max()
        return Finding(spread > 1e-3, f"Accuracy at two bits moves by up to {spread:.3f} bits.")

    words = curves.groupby(["width", "need"])["words"]
    return {
        "circle_meanings": Finding(meanings["meaning"].nunique()),
        "categories_appear": Finding(
            bool((words.last() > words.first()).all()),
            f"From {words.first().max()} word to between {words.last().min()} and "
            f"{words.last().max()}.",
        ),
        "width_moves_frontier": moves("width", "need"),
        "need_moves_frontier": moves("need", "width"),
    }


def _merges(merges: pd.DataFrame, groups: pd.DataFrame) -> dict[str, Finding]:
    sizes = groups.groupby(["table", "penalty", "group"], sort=False)["probability"].sum()
    group_entropy = sizes.groupby(["table", "penalty"], sort=False).agg(entropy_of)
    lockers = merges[merges["table"] == "lockers"]
    counts = lockers["groups"].unique()
    return {
        "merge_complexity": _equal(merges["complexity"], group_entropy),
        "merge_relevance": Finding(
            bool((merges["relevance"] <= merges["information"] + _ROUNDING).all())
        ),
        "merge_depends": Finding(
            len(counts) > 2, f"As λ rises, the lockers have {', '.join(map(str, counts))} groups."
        ),
    }
