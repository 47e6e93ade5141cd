"""How like a human language the networks with as many words are, beside their hue rotations."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from fewwords.color.palette import HUES, Palette
from fewwords.core.arrays import Floats
from fewwords.core.comparison import batch_gnid, mode_map
from fewwords.naming.columns import LANGUAGE
from fewwords.naming.entries import entries_of
from fewwords.naming.language import languages_from
from fewwords.naming.selection import chosen
from fewwords.studies.game.channels import is_discrete
from fewwords.studies.game.runs import ENCODERS, KEY, RUN, read_encoders
from fewwords.studies.game.statistics import Bootstrap
from fewwords.tables import Table

RESEMBLANCE = Table(
    "One successful run on a discrete channel, shifted along the hue circle, beside a language "
    "with as many major terms as the run has words.",
    language=LANGUAGE["language"],
    **RUN,
    rotation="the shift of the run's map; 0 is the map as learned [hue columns]",
    gnid="gNID between the two, under the LI need",
    nid="NID between their mode maps",
)
EXAMPLES = Table(
    "One entry of the naming distribution of a run that is drawn beside a language.",
    language=LANGUAGE["language"],
    example="typical, the run of median gNID from the language; or closest, the run of least",
    **ENCODERS.columns | {"word": "the word, numbered from 0 among those the run uses"},
).summing_to_one("probability", within=["language", "example", "chip"])
COMPARED = Table(
    "One language that networks are compared with. Medians are null if no run qualifies.",
    **LANGUAGE,
    words="its number of major terms",
    runs="the number of successful runs on a discrete channel with that many words",
    gnid="their median gNID from the language",
    rotated_gnid="the median, over runs, of the mean gNID of a run's 39 hue rotations",
    advantage="the median, over runs, of that mean less the run's own gNID",
    low="the lower end of the advantage's 95% bootstrap interval; null with too few runs",
    high="the upper end",
    beaten="the median share of a run's rotations that are farther from the language than it is",
    nid="the runs' median NID from the language: mode maps alone, so softness costs nothing",
    peers="the number of other languages with that many major terms",
    peer_gnid="their median gNID from the language",
    peer_nid="their median NID from it",
    farthest_peer_nid="their greatest NID from it",
)


def compare(
    chips: pd.DataFrame,
    need: pd.DataFrame,
    runs: pd.DataFrame,
    encoders: list[Path],
    languages: pd.DataFrame,
    human_encoders: pd.DataFrame,
    shown: list[str | int],
    resamples: int,
    seed: int,
) -> dict[str, pd.DataFrame]:
    """Set each shown language beside the runs, of any setting, that have its number of words."""
    palette, weights = Palette.of(chips), need["probability"].to_numpy()
    languages = languages[languages["need"] == "li"]
    named = chosen(languages, shown, "game").drop_duplicates("language")
    human = {one.id: one.encoder for one in languages_from(human_encoders, palette.labels)}
    eligible = runs[(runs["need"] == "li") & runs["successful"] & runs["channel"].map(is_discrete)]
    words = eligible.set_index(KEY)["words"].to_dict()
    learned = {key: one for key, one in read_encoders(encoders, palette.labels) if key in words}
    rotations = np.array([palette.rotation(step) for step in range(HUES)])

    distances, examples, compared = [], [], []
    for language, name, terms in named[["language", "name", "major_terms"]].itertuples(index=False):
        keys = [key for key in learned if words[key] == terms]
        target, target_modes = human[language], mode_map(human[language], weights)
        gnid = _distances((learned[key][rotations] for key in keys), target, weights)
        modes = (mode_map(learned[key], weights) for key in keys)
        nid = _distances((mode[rotations] for mode in modes), target_modes, weights)
        gnid, nid = gnid.reshape(-1, HUES), nid.reshape(-1, HUES)
        distances += [
            (language, *key, step, gnid[run, step], nid[run, step])
            for run, key in enumerate(keys)
            for step in range(HUES)
        ]
        ranked = np.argsort(gnid[:, 0], kind="stable")
        for example, place in (("typical", (len(keys) - 1) // 2), ("closest", 0)) if keys else ():
            key = keys[ranked[place]]
            entries = entries_of(learned[key], palette.labels).itertuples(index=False)
            examples += [(language, example, *key, *entry) for entry in entries]
        alike = languages[(languages["major_terms"] == terms) & (languages["language"] != language)]
        peers = [human[one] for one in alike["language"]]
        peer_nid = pd.Series(
            _distances((mode_map(peer, weights) for peer in peers), target_modes, weights)
        )
        compared.append(
            {"language": language, "name": name, "words": terms, "peers": len(peers)}
            | {"nid": pd.Series(nid[:, 0]).median()}
            | {"peer_gnid": pd.Series(_distances(peers, target, weights)).median()}
            | {"peer_nid": peer_nid.median(), "farthest_peer_nid": peer_nid.max()}
            | _against_rotations(gnid, Bootstrap(resamples, seed))
        )
    return {
        "resemblance": RESEMBLANCE(pd.DataFrame(distances, columns=list(RESEMBLANCE.columns))),
        "examples": EXAMPLES(pd.DataFrame(examples, columns=list(EXAMPLES.columns))),
        "compared": COMPARED(pd.DataFrame(compared)),
    }


def _distances(systems: Iterable[Floats], target: Floats, need: Floats) -> Floats:
    return np.array([batch_gnid(one, target, need) for one in systems], dtype=float)


def _against_rotations(gnid: Floats, bootstrap: Bootstrap) -> dict[str, Any]:
    """A summary of distances (runs, rotations), of which the first column is unrotated."""
    own, rotated = gnid[:, 0], gnid[:, 1:].mean(axis=1)
    beaten = (gnid[:, 1:] > own[:, None]).mean(axis=1)
    by_run = {"gnid": own, "rotated_gnid": rotated, "advantage": rotated - own, "beaten": beaten}
    interval = bootstrap.median(rotated - own)
    return {"runs": len(own), "low": interval.low, "high": interval.high} | {
        name: pd.Series(values).median() for name, values in by_run.items()
    }
