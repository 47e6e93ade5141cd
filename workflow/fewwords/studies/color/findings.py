"""What the source says about color naming, measured from the result tables."""

import numpy as np
import pandas as pd

from fewwords.claims import Finding, findings_table
from fewwords.color.palette import Palette
from fewwords.naming.entries import encoder_from, word_name
from fewwords.naming.language import Language, languages_from

# Where on the grid a category must peak to be called by an English name: rows, then columns.
_REGIONS = {
    "yellow": ("BCD", [*range(8, 13)]),
    "red": ("FGH", [40, *range(1, 5)]),
    "pink": ("CDE", [*range(36, 41), 1, 2]),
    "green": ("DEFGH", [*range(13, 23)]),
}
_ENGLISH_BASIC_TERMS = 11
# The share of a chip's responses that sets a category apart from a stray response.
_NOTICEABLE = 0.1
_NO_ENGLISH = "The paper's English data (Lindsey and Brown 2014) is not public."
_ABSENT = Finding(None, "The language is not in this survey.")


def measure(
    chips: pd.DataFrame,
    encoders: pd.DataFrame,
    inclusion: pd.DataFrame,
    meanings: pd.DataFrame,
    frontiers: pd.DataFrame,
    languages: pd.DataFrame,
    models: pd.DataFrame,
    table1: pd.DataFrame,
    rotations: pd.DataFrame,
    categories: pd.DataFrame,
) -> pd.DataFrame:
    """A finding for each of the color claims."""
    palette = Palette.of(chips)
    surveyed = languages[
        (languages["need"] == "li") & languages["language"].isin(inclusion["language"])
    ]
    names = dict(zip(inclusion["language"], inclusion["name"], strict=True))
    by_name = {names[one.id]: one for one in languages_from(encoders, palette.labels)}
    excluded = inclusion.loc[~inclusion["included"], "language"]
    return findings_table(
        {
            "chips": Finding(len(chips)),
            "languages": Finding(len(inclusion)),
            "languages_with_english": Finding(None, _NO_ENGLISH),
            "excluded": Finding(len(excluded), f"Languages {', '.join(excluded)}."),
            "variance": Finding(_variance(palette, meanings), "Recovered from meanings.parquet."),
            "folds": Finding(languages["fold"].nunique()),
            **_table1(table1),
            **_plane(surveyed, frontiers[frontiers["need"] == "li"], rotations),
            **_culina(by_name.get("Culina"), models, chips),
            "agarabi_major": _major_terms("Agarabi", surveyed),
            "dyimini_major": _major_terms("Dyimini", surveyed),
            **_emergence(categories, chips, surveyed),
            "english_pink": Finding(None, _NO_ENGLISH),
        }
    )


def _chips_in(region: str, chips: pd.DataFrame) -> pd.Series:
    rows, columns = _REGIONS[region]
    return chips.loc[chips["row"].isin(list(rows)) & chips["column"].isin(columns), "chip"]


def _variance(palette: Palette, meanings: pd.DataFrame) -> float:
    belief = meanings["probability"].to_numpy()[: len(palette.lab)]
    distance = ((palette.lab - palette.lab[0]) ** 2).sum(axis=1)
    neighbor = distance.argsort()[1]
    return round(float(distance[neighbor] / (2 * np.log(belief[0] / belief[neighbor]))), 6)


def _table1(table1: pd.DataFrame) -> dict[str, Finding]:
    held_out = table1[table1["need"] == "held_out"].set_index(["model", "metric"])
    mean, sd = held_out["mean"].to_dict(), held_out["sd"].to_dict()
    soft, hard = (mean["rkk", metric] - mean["ib", metric] for metric in ("gnid", "nid"))
    return {
        **{
            f"ib_{metric}": Finding(mean["ib", metric])
            for metric in ("epsilon", "beta", "gnid", "nid")
        },
        **{f"ib_{metric}_sd": Finding(sd["ib", metric]) for metric in ("epsilon", "beta")},
        **{f"rkk_{metric}": Finding(mean["rkk", metric]) for metric in ("gnid", "nid")},
        "soft_advantage": Finding(
            soft > abs(hard), f"RKK+ less IB is {soft:.3f} in gNID and {hard:.3f} in NID."
        ),
    }


def _plane(
    surveyed: pd.DataFrame, curve: pd.DataFrame, rotations: pd.DataFrame
) -> dict[str, Finding]:
    included = surveyed[surveyed["included"]].set_index("language")
    best_rotation = rotations.groupby("language")["epsilon"].min().reindex(included.index)
    wins = int((included["epsilon"] < best_rotation).sum())
    reachable = np.interp(included["complexity"], curve["complexity"], curve["accuracy"])
    vertical = reachable - included["accuracy"]
    difference = float((included["epsilon"] - vertical).abs().max())
    return {
        "near_optimal": Finding(
            wins > len(included) / 2,
            f"Taken as: most languages have a lower ε than all 39 of their hue rotations. "
            f"{wins} of {len(included)} do.",
        ),
        "bounded": Finding(
            bool((vertical >= 0).all()),
            f"The nearest language is {vertical.min():.3f} bits below the frontier.",
        ),
        "supporting_line": Finding(
            difference > 1e-4, f"The two gaps differ by at most {difference:.4f} bits."
        ),
    }


def _culina(
    culina: Language | None, models: pd.DataFrame, chips: pd.DataFrame
) -> dict[str, Finding]:
    if culina is None:
        return {"culina_green": _ABSENT, "culina_green_optimum": _ABSENT}
    green = _chips_in("green", chips)
    observed = pd.DataFrame(culina.encoder, index=chips["chip"], columns=culina.terms)
    fitted = models[(models["language"] == culina.id) & (models["model"] == "ib")]
    optimum = pd.DataFrame(encoder_from(fitted, observed.index), index=observed.index)
    return {
        "culina_green": hidden_category(observed, green),
        "culina_green_optimum": hidden_category(optimum.rename(columns=word_name), green),
    }


def hidden_category(encoder: pd.DataFrame, green: pd.Series) -> Finding:
    """Whether a word that wins no chip is a green category, and not just a stray response."""
    hidden = encoder.drop(columns=encoder.idxmax(axis=1).unique())
    if hidden.empty:
        return Finding(False, "Every word wins a chip.")
    word = hidden.loc[green].mean().idxmax()
    on_green, elsewhere = hidden[word].loc[green], hidden[word].drop(green)
    return Finding(
        bool(on_green.max() >= _NOTICEABLE and on_green.mean() >= 2 * elsewhere.mean()),
        f"Of the words that win no chip, {word} is the most used for green chips: up to "
        f"{on_green.max():.2f}, and {on_green.mean():.2f} on average against "
        f"{elsewhere.mean():.2f} elsewhere, where it reaches {elsewhere.max():.2f}.",
    )


def _major_terms(name: str, surveyed: pd.DataFrame) -> Finding:
    counts = surveyed.loc[surveyed["name"] == name, "major_terms"]
    return Finding(int(counts.iloc[0])) if len(counts) else _ABSENT


def _emergence(
    categories: pd.DataFrame, chips: pd.DataFrame, surveyed: pd.DataFrame
) -> dict[str, Finding]:
    def onset(region: str, modal: bool = False) -> float:
        there = categories["peak_chip"].isin(_chips_in(region, chips))
        return float(categories.loc[there & (categories["chips_won"] >= modal), "beta"].min())

    def timing(region: str) -> str:
        return (
            f"{region.capitalize()} appears at β = {onset(region):.4f} "
            f"and first wins a chip at {onset(region, modal=True):.4f}."
        )

    lives = categories[categories["category"] > 0].groupby("category")["chips_won"]
    becomes_modal = lives.max() > 0
    latent = int((becomes_modal & (lives.first() == 0)).sum())
    findings = {
        "latent_categories": Finding(
            latent > becomes_modal.sum() / 2,
            f"Of the {becomes_modal.sum()} new categories that win a chip by β = "
            f"{categories['beta'].max():.2f}, {latent} are in use before they do.",
        ),
        **dict.fromkeys(
            ["early_yellow", "late_pink"],
            Finding(None, "The category does not appear below the emergence_beta setting."),
        ),
    }
    if not np.isnan(onset("yellow") + onset("red")):
        findings["early_yellow"] = Finding(
            onset("yellow") < onset("red"), f"{timing('yellow')} {timing('red')}"
        )
    if not np.isnan(pink := onset("pink")):
        words = int(((categories["beta"] == pink) & (categories["chips_won"] > 0)).sum())
        findings["late_pink"] = Finding(
            words > _ENGLISH_BASIC_TERMS,
            f"{timing('pink')} The optimum then has {words} words that win a chip. "
            f"No survey language is fitted above β = {surveyed['beta'].max():.3f}.",
        )
    return findings
