"""What the source says about the networks, measured from the result tables.

A statement holds only if its rule is met by the whole 95% interval, in every judged setting and
under both needs. The evidence names the settings in which it is met.
"""

from collections.abc import Callable

import pandas as pd

from fewwords.claims import Finding, findings_table
from fewwords.studies.game.channels import DISCRETE, REFERENCE, is_discrete, temperature, title

# Networks count as like languages within this many of the languages' standard deviations.
MARGIN = 0.5
_NEEDS = {"uniform": "uniform", "li": "LI"}

Rule = Callable[[pd.DataFrame], pd.Series]


def _described(row: dict[str, object], with_need: bool) -> str:
    need = f", {_NEEDS[str(row['need'])]}" if with_need else ""
    return (
        f"{title(str(row['channel']))}{need} {row['estimate']:.3f} "
        f"[{row['low']:.3f}, {row['high']:.3f}], n={row['runs']}"
    )


def judged(effects: pd.DataFrame, settings: list[str], what: str, rule: Rule) -> Finding:
    """Whether these effects meet ``rule`` in every setting; None if that cannot be told."""
    verdicts, sentences = [], []
    for setting in settings:
        own = effects[effects["setting"] == setting]
        known = own.dropna(subset="estimate")
        holds = known.empty or bool(rule(known).all())
        verdicts.append(None if holds and (own.empty or len(known) < len(own)) else holds)
        word = {True: "Holds", False: "Does not hold", None: "Too few runs to tell"}[verdicts[-1]]
        with_need = own["need"].nunique() > 1
        figures = "; ".join(_described(row, with_need) for row in known.to_dict("records"))  # type: ignore[arg-type]
        sentences.append(f"{word} under {setting}{f' ({figures})' if figures else ''}.")
    value = False if False in verdicts else None if None in verdicts else True
    return Finding(value, " ".join([f"{what}.", *sentences]))


def _resembles(compared: pd.DataFrame, name: str) -> Finding:
    found = compared[compared["name"] == name].to_dict("records")
    if not found:
        return Finding(None, f"{name} is not among game.shown_languages.")
    row = found[0]
    runs = f"{row['runs']} successful runs on a discrete channel have {row['words']} words"
    if pd.isna(row["low"]):
        return Finding(None, f"Only {runs}.")
    return Finding(
        bool(row["low"] > 0),
        f"{runs}. Their median gNID from {name} is {row['gnid']:.2f}, against "
        f"{row['rotated_gnid']:.2f} for their hue rotations: an advantage of "
        f"{row['advantage']:.3f} [{row['low']:.3f}, {row['high']:.3f}]. The median run is closer "
        f"than {row['beaten']:.0%} of its rotations. The {row['peers']} other languages with as "
        f"many major terms lie at a median of {row['peer_gnid']:.2f}. Between mode maps, the NID "
        f"is {row['nid']:.2f} for the runs and {row['peer_nid']:.2f} for those languages.",
    )


def measure(
    effects: pd.DataFrame, languages: pd.DataFrame, compared: pd.DataFrame, settings: list[str]
) -> pd.DataFrame:
    """A finding for each claim about the game."""
    channels = sorted(set(effects["channel"]) - {DISCRETE}, key=temperature)
    continuous = [name for name in channels if not is_discrete(name)]
    hot = [name for name in continuous if name != "noise_free"]
    margins = MARGIN * languages.groupby("need")[["complexity", "inefficiency"]].std()

    def finding(effect: str, of: list[str], baseline: str, what: str, rule: Rule) -> Finding:
        rows = effects[
            (effects["effect"] == effect)
            & effects["channel"].isin(of)
            & (effects["baseline"] == baseline)
        ]
        # The need plays no part in success.
        rows = rows[(rows["need"] == "uniform") | (effect != "success_rate")]
        return judged(rows, settings, what, rule)

    def succeed(of: list[str]) -> Finding:
        what = "Share of successful runs"
        return finding("success_rate", of, "", what, lambda rows: rows["low"] > 0.5)

    def exceeds(effect: str, of: list[str]) -> Finding:
        what = f"Excess over {title(REFERENCE)} in {effect.replace('_', ' ')}, in bits"
        return finding(effect, of, REFERENCE, what, lambda rows: rows["low"] > 0)

    def like_languages(effect: str, ends: list[str]) -> Finding:
        margin = margins[effect]
        limits = " and ".join(f"{margin[need]:.3f} ({name})" for need, name in _NEEDS.items())

        def within(rows: pd.DataFrame) -> pd.Series:
            reach = rows[ends].mul([{"low": -1, "high": 1}[end] for end in ends]).max(axis=1)
            return reach < rows["need"].map(margin)

        what = f"Excess over languages in median {effect}, in bits, against margins of {limits}"
        return finding(effect, [DISCRETE], "languages", what, within)

    def trend(channel: str) -> Finding:
        what = "Spearman's ρ of percentile and complexity"
        return finding("difficulty", [channel], "", what, lambda rows: rows["high"] < 0)

    return findings_table(
        {
            "networks_succeed": succeed([DISCRETE]),
            "difficulty": trend(REFERENCE),
            "difficulty_reinforce": trend("reinforce"),
            "near_frontier": like_languages("inefficiency", ["high"]),
            "same_complexity": like_languages("complexity", ["low", "high"]),
            "continuous_succeed": succeed(continuous),
            "temperature_complexity": exceeds("complexity", hot),
            "temperature_inefficiency": exceeds("inefficiency", hot),
            "temperature_matched": exceeds("matched_inefficiency", hot),
            "noise_free_inefficiency": exceeds("inefficiency", ["noise_free"]),
            "three_words": _resembles(compared, "Wobé"),
            "five_words": _resembles(compared, "Bauzi"),
        }
    )
