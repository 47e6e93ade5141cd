"""What the source says about the networks, measured from the result tables."""

import numpy as np
import pandas as pd

from fewwords.claims import Finding, findings_table
from fewwords.studies.game.channels import DISCRETE, REFERENCE, is_discrete, temperature, title
from fewwords.studies.game.statistics import Bootstrap
from fewwords.studies.game.verdicts import NEEDS, decide

# Networks count as like languages within this many of the languages' standard deviations.
MARGIN = 0.5
_CUT_OFF = "Runs that failed were cut off at our cap on steps, and might have succeeded later."


def measure(
    runs: pd.DataFrame,
    effects: pd.DataFrame,
    languages: pd.DataFrame,
    compared: pd.DataFrame,
    resemblance: pd.DataFrame,
    stand_in: dict[str, bool],
    resamples: int,
    seed: int,
) -> pd.DataFrame:
    """A finding for each claim about the game, from the settings that ``stand_in`` names."""
    judged = runs[runs["setting"].isin(list(stand_in))]
    channels = sorted(set(judged["channel"]), key=temperature)
    continuous = [name for name in channels if not is_discrete(name)]
    hot = [name for name in continuous if name != "noise_free"]
    margins = MARGIN * languages.groupby("need")[["complexity", "inefficiency"]].std()

    def rows(effect: str, of: list[str], baseline: str = "") -> pd.DataFrame:
        wanted = (effects["effect"] == effect) & (effects["baseline"] == baseline)
        return effects[wanted & effects["channel"].isin(of)].assign(floor=-np.inf, ceiling=np.inf)

    def succeed(of: list[str], members: list[str]) -> Finding:
        # The need plays no part in success.
        shares = rows("success_rate", of).query("need == 'uniform'").assign(floor=0.5)
        finding = decide("Share of successful runs", shares, stand_in)
        own = judged[
            judged["channel"].isin(members) & ~judged["setting"].map(stand_in).astype(bool)
        ]
        if finding.value is False and (~own["successful"] & ~own["stopped"]).any():
            return finding._replace(conclusive=False, cause=_CUT_OFF)
        return finding

    def trend(channel: str) -> Finding:
        what = "Spearman's ρ of percentile and complexity"
        return decide(what, rows("difficulty", [channel]).assign(ceiling=0), stand_in)

    def exceeds(effect: str, of: list[str]) -> Finding:
        what = f"Excess over {title(REFERENCE)} in {effect.replace('_', ' ')}, in bits"
        return decide(what, rows(effect, of, REFERENCE).assign(floor=0), stand_in)

    def like_languages(effect: str, may_be_lower: bool) -> Finding:
        own = rows(effect, [DISCRETE], "languages")
        margin = own["need"].map(margins[effect])
        limits = " and ".join(
            f"{margins[effect][need]:.3f} ({name})" for need, name in NEEDS.items()
        )
        what = f"Excess over languages in median {effect}, in bits, against margins of {limits}"
        floor = -np.inf if may_be_lower else -margin
        return decide(what, own.assign(floor=floor, ceiling=margin), stand_in)

    def resembles(name: str) -> Finding:
        language = compared[compared["name"] == name]
        return _resembles(name, language, resemblance, stand_in, Bootstrap(resamples, seed))

    return findings_table(
        {
            "networks_succeed": succeed([DISCRETE], list(filter(is_discrete, channels))),
            "difficulty": trend(REFERENCE),
            "difficulty_reinforce": trend("reinforce"),
            "near_frontier": like_languages("inefficiency", may_be_lower=True),
            "same_complexity": like_languages("complexity", may_be_lower=False),
            "continuous_succeed": succeed(continuous, continuous),
            "temperature_complexity": exceeds("complexity", hot),
            # The source says "eventually less efficient", so only the highest temperature counts.
            "temperature_inefficiency": exceeds("inefficiency", hot[-1:]),
            "temperature_matched": exceeds("matched_inefficiency", hot[-1:]),
            "noise_free_inefficiency": exceeds("inefficiency", ["noise_free"]),
            "three_words": resembles("Wobé"),
            "five_words": resembles("Bauzi"),
        }
    )


def _resembles(
    name: str,
    compared: pd.DataFrame,
    resemblance: pd.DataFrame,
    stand_in: dict[str, bool],
    bootstrap: Bootstrap,
) -> Finding:
    """Whether the networks' maps are within the range of the other languages' maps."""
    if compared.empty:
        return Finding(None, f"{name} is not among game.shown_languages.")
    language = compared.iloc[0]
    if not language["peers"]:
        return Finding(None, f"No other language has {language['words']} major terms.")
    own = resemblance[
        (resemblance["language"] == language["language"]) & (resemblance["rotation"] == 0)
    ]
    medians = pd.DataFrame(
        {"setting": setting}
        | bootstrap.median(own.loc[own["setting"] == setting, "nid"].to_numpy())._asdict()
        for setting in stand_in
    ).assign(channel=DISCRETE, need="li", floor=-np.inf, ceiling=language["farthest_peer_nid"])
    what = (
        f"Median NID from {name} of successful {language['words']}-word runs, where the "
        f"{language['peers']} other languages with as many terms have a median of "
        f"{language['peer_nid']:.2f} and reach {language['farthest_peer_nid']:.2f}"
    )
    return decide(what, medians, stand_in)
