"""What the source says about the multivariate bottleneck, measured from the result tables."""

import numpy as np
import pandas as pd

from fewwords.claims import Finding, findings_table
from fewwords.core.arrays import Floats, normalized
from fewwords.core.information import kl_divergence, mutual_information
from fewwords.core.multivariate.joint import (
    Joint,
    graph_distance,
    graph_information,
    multi_information,
)

# The members that the source lists. They are only compared against.
_TECHNICAL_GROUPS = ("comp.", "misc.forsale", "sci.crypt", "sci.electronics")
_TECHNICAL_WORDS = ("file", "image", "encryption", "window", "dos", "mac")
_OTHER_WORDS = ("car", "turkish", "game", "team", "jesus", "gun", "hockey")
_RELIGION_GROUPS = ("alt.atheism", "soc.religion.christian", "talk.religion.misc")
_RELIGION_WORDS = ("atheists", "christianity", "jesus", "bible", "sin", "faith")
_EXACT = 1e-9
_SETTLED = 1e-5


def measure(
    counts: pd.DataFrame,
    groups: pd.DataFrame,
    solutions: pd.DataFrame,
    memberships: pd.DataFrame,
    compressed: pd.DataFrame,
    descent: pd.DataFrame,
    parallel: pd.DataFrame,
    census: pd.DataFrame,
    shuffled: pd.DataFrame,
) -> pd.DataFrame:
    """A finding for each of the multivariate claims."""
    solutions = solutions.set_index("analysis")
    full = memberships[memberships["analysis"] == "full"]
    clustered = counts[counts["word"].isin(_clusters_of(full, "word").index)]
    table = clustered.pivot_table("count", "word", "group", fill_value=0) / clustered["count"].sum()
    return findings_table(
        {
            "messages": Finding(groups["messages"].sum()),
            "groups": Finding(len(groups)),
            **_first_split(memberships[memberships["analysis"] == "first_split"], table),
            **_religion(full, compressed[compressed["analysis"] == "full"]),
            "age_clusters": _beyond_chance(census, shuffled, "age"),
            "education_clusters": _beyond_chance(census, shuffled, "symmetric"),
            "parallel": _parallel(parallel),
            **_theory(table, full, solutions["beta"]["full"]),
            "two_forms": _two_forms(solutions),
            "convergence": _convergence(descent["objective"].diff().dropna()),
        }
    )


def _clusters_of(memberships: pd.DataFrame, of: str) -> pd.Series:
    assigned = memberships[memberships["assigned"] & (memberships["of"] == of)]
    return assigned.set_index("value")["cluster"]


def _best_with(side: pd.Series, table: pd.DataFrame) -> float:
    """The most that two word clusters tell about a split of the groups. They are a threshold."""
    halves = table.T.groupby(side).sum().T.to_numpy()
    below = halves[np.argsort(normalized(halves)[:, 0])].cumsum(axis=0)
    return float(mutual_information(np.stack([below, below[-1] - below], axis=1)).max())


def _first_split(memberships: pd.DataFrame, table: pd.DataFrame) -> dict[str, Finding]:
    groups, words = _clusters_of(memberships, "group"), _clusters_of(memberships, "word")
    listed = groups.index.str.startswith(_TECHNICAL_GROUPS)
    strays = groups.index[(groups == groups[listed].mode()[0]) != listed]
    evidence = f"{len(groups) - len(strays)} of {len(groups)} groups fall as published"
    evidence += f"; not {', '.join(strays)}." if len(strays) else "."
    evidence += (
        f" With its best two word clusters, this split keeps {_best_with(groups, table):.3f} bits "
        f"and the published one {_best_with(pd.Series(listed, groups.index), table):.3f}."
    )
    sides = [words.reindex(side) for side in (_TECHNICAL_WORDS, _OTHER_WORDS)]
    apart = all(_together(side) for side in sides) and sides[0].iloc[0] != sides[1].iloc[0]
    return {
        "first_split_groups": Finding(not len(strays), evidence),
        "first_split_words": Finding(apart, _placed(pd.concat(sides))),
    }


def _together(clusters: pd.Series) -> bool:
    return bool(clusters.notna().all() and clusters.nunique() == 1)


def _placed(clusters: pd.Series) -> str:
    """Which values are in which cluster."""
    places = clusters.map(lambda number: "Absent" if np.isnan(number) else f"Cluster {number:g}")
    return " ".join(f"{place}: {', '.join(own.index)}." for place, own in places.groupby(places))


def _religion(memberships: pd.DataFrame, compressed: pd.DataFrame) -> dict[str, Finding]:
    groups = _clusters_of(memberships, "group")
    home = groups[list(_RELIGION_GROUPS)].mode()[0]
    words = _clusters_of(memberships, "word").reindex(_RELIGION_WORDS)
    cells = compressed[compressed["child_value"] == str(home)]
    likeliest = int(cells.nlargest(1, "probability")["parent_values"].iloc[0])
    return {
        "religion_groups": Finding(
            set(groups.index[groups == home]) == set(_RELIGION_GROUPS),
            _placed(groups[groups == home]),
        ),
        "religion_words": Finding(
            bool((words == likeliest).all()),
            f"{_placed(words)} Those groups' commonest word cluster is {likeliest}.",
        ),
    }


def _beyond_chance(census: pd.DataFrame, shuffled: pd.DataFrame, kind: str) -> Finding:
    both = census[census["kind"] == kind].merge(shuffled, on="analysis", suffixes=("", "_chance"))
    most = both.sort_values("clusters").iloc[-1]
    return Finding(
        bool((both["information"] > both["information_chance"]).all()),
        f"{most['sizes']} clusters keep {most['information']:.3f} bits ({most['kept']:.1%}), "
        f"against {most['information_chance']:.3f} with ages shuffled.",
    )


def _parallel(solutions: pd.DataFrame) -> Finding:
    shares = ", ".join(f"{share:.1%}" for share in solutions["kept"])
    return Finding(
        bool((solutions["information"].diff().dropna() > _SETTLED).all()),
        f"One to {len(solutions)} binary clusterings of the groups keep {shares}.",
    )


def _encoder(memberships: pd.DataFrame, of: str) -> pd.DataFrame:
    own = memberships[memberships["of"] == of]
    return own.pivot_table("probability", "value", "cluster", fill_value=0)


def _theory(table: pd.DataFrame, memberships: pd.DataFrame, beta: float) -> dict[str, Finding]:
    """The source's propositions, checked on the whole joint table, which the solver never forms."""
    words, groups = _encoder(memberships, "word"), _encoder(memberships, "group")
    p, qa, qb = (own.to_numpy() for own in (table.loc[words.index, groups.index], words, groups))
    whole = np.einsum("ab,as,bt->abst", p, qa, qb)
    joint = Joint.from_array(whole, ["A", "B", "TA", "TB"])
    both = qa.T @ p @ qb
    decoders = normalized(qa.T * p.sum(axis=1)), normalized(qb.T * p.sum(axis=0))
    projection = np.einsum("st,sa,tb->abst", both, *decoders)
    # Products of floored memberships underflow, which would make the divergence infinite.
    divergence = kl_divergence(whole.ravel(), np.maximum(projection.ravel(), 1e-300))
    residual = max(_residual(p @ qb, qa, beta), _residual(p.T @ qa, qb, beta))
    return {
        "multi_information": _equal(
            multi_information(joint), graph_information(joint, {"B": "A", "TA": "A", "TB": "B"})
        ),
        "projection": _equal(
            float(divergence), graph_distance(joint, {"TB": "TA", "A": "TA", "B": "TB"})
        ),
        "fixed_point": Finding(
            residual < _SETTLED, f"No membership is further than {residual:.0e} from the formula."
        ),
    }


def _residual(table: Floats, encoder: Floats, beta: float) -> float:
    """How far q(t|a) is from p(t) 2^(−β KL[p(T'|a) ‖ p(T'|t)]), normalized."""
    decoder = normalized(encoder.T @ table)
    distortion = kl_divergence(normalized(table)[:, None], decoder)
    distortion -= distortion.min(axis=1, keepdims=True)
    formula = normalized(table.sum(axis=1) @ encoder * np.exp2(-beta * distortion))
    return float(np.abs(formula - encoder).max())


def _equal(first: float, second: float, within: float = _EXACT) -> Finding:
    return Finding(bool(abs(first - second) < within), f"{first:.6f} and {second:.6f} bits.")


def _two_forms(solutions: pd.DataFrame) -> Finding:
    """The structural form's minimum, less the table's constant, is the trade-off form's."""
    plain, structural = solutions.loc[["first_split", "first_split_structural"]].to_dict("records")
    gamma = structural["beta"] / (1 - structural["beta"])
    value = structural["compression"] + gamma * (structural["distance"] - plain["ceiling"])
    return _equal(value, plain["objective"], _SETTLED)


def _convergence(changes: pd.Series) -> Finding:
    return Finding(
        bool(changes.max() < _EXACT and changes.iloc[-1] > -_SETTLED),
        f"Over {len(changes)} updates the objective fell by {-changes.sum():.2f} bits, by "
        f"{abs(changes.iloc[-1]):.0e} in the last, and {(changes >= _EXACT).sum()} raised it.",
    )
