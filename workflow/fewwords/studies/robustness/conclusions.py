"""Table 1 under every variant, and which of the study's conclusions hold under each."""

import pandas as pd

from fewwords.naming.steps.summary import TABLE1, table1
from fewwords.studies.robustness.variants import VARIANT
from fewwords.tables import Table, markdown_table

_LABEL = {"variant": "what differs from the color study's own settings"}
VARIANT_TABLE1 = Table(
    "One held-out mean of Table 1 under one variant.", **_LABEL, **VARIANT, **TABLE1.columns
)
CONCLUSIONS = Table(
    "The evidence for the study's conclusions under one variant.",
    **_LABEL,
    languages="the number of languages",
    epsilon="their mean ε [bits]",
    beats_rotations="the share whose ε is below the mean of their rotations",
    fitted="how many have a gNID and an NID from IB, which the next columns rest on",
    ib_closer="the share whose gNID from IB is below that from RKK+",
    gnid_advantage="RKK+'s mean gNID less IB's",
    nid_advantage="RKK+'s mean NID less IB's",
)


def _label(variant: pd.Series, variance: float, fold_seed: int) -> str:
    changes = {
        f"σ² = {variant['variance']:g}": variant["variance"] != variance,
        f"fold seed {variant['fold_seed']}": variant["fold_seed"] != fold_seed,
        "families kept together": variant["by_family"],
        "all languages": variant["everyone"],
        "no response as a term": variant["missing_as_term"],
    }
    return ", ".join(label for label, changed in changes.items() if changed) or "as in the study"


def _against_controls(tests: pd.DataFrame) -> str:
    def row(kind: str, own: pd.DataFrame) -> list[str]:
        cells = [kind]
        for metric in ("epsilon", "gnid"):
            language, control = own[metric], own[f"control_{metric}"]
            cells += [f"{language.mean():.3f}", f"{control.mean():.3f}"]
            cells += [f"{(language < control).sum()}", f"{(own[f'{metric}_p'] <= 0.05).sum()}"]
        return cells

    header = ["Controls"]
    for metric in ("ε", "gNID"):
        header += [f"Languages' {metric}", f"Controls' {metric}", "Better", "p ≤ 0.05"]
    rows = [row(str(kind), own) for kind, own in tests.groupby("control", sort=False)]
    return (
        f"\n# The languages against their controls\n\nMeans over {tests['language'].nunique()} "
        "languages, and how many of them are better than the mean of their own controls. Matched "
        "controls are built from the model's own distances and have no careless speakers, both of "
        f"which favor them.\n\n{markdown_table(header, rows)}"
    )


def conclude(
    scores: pd.DataFrame, tests: pd.DataFrame, variance: float, fold_seed: int
) -> dict[str, pd.DataFrame | str]:
    """Summarize each variant's scores. ``variance`` and ``fold_seed`` are the study's own."""
    tables, rows = [], []
    for _, own in scores.groupby(list(VARIANT), sort=False):
        variant = own.iloc[0][list(VARIANT)]
        label = _label(variant, variance, fold_seed)
        table = table1(own.assign(need="held_out"))
        tables.append(table.assign(variant=label, **{key: variant[key] for key in VARIANT}))
        own = own[own["comparable"]]
        paired, turned = (
            own.dropna(subset=["gnid", "rkk_gnid"]),
            own.dropna(subset="rotated_epsilon"),
        )
        rows.append(
            {
                "variant": label,
                "languages": len(own),
                "epsilon": own["epsilon"].mean(),
                "beats_rotations": (turned["epsilon"] < turned["rotated_epsilon"]).mean(),
                "fitted": own["gnid"].count(),
                "ib_closer": (paired["gnid"] < paired["rkk_gnid"]).mean(),
                "gnid_advantage": (paired["rkk_gnid"] - paired["gnid"]).mean(),
                "nid_advantage": (paired["rkk_nid"] - paired["nid"]).mean(),
            }
        )
    header = [
        "Variant",
        "Languages",
        "Mean ε",
        "Beat their rotations",
        "Have a gNID",
        "Closer to IB",
    ]
    header += ["IB's lead in gNID", "IB's lead in NID"]
    specs = ["", "", ".3f", ".0%", "", ".0%", "+.3f", "+.3f"]
    cells = [list(map(format, row.values(), specs)) for row in rows]
    return {
        "table1": VARIANT_TABLE1(pd.concat(tables)),
        "conclusions": CONCLUSIONS(pd.DataFrame(rows)),
        "readable": f"# The conclusions under each variant\n\n{markdown_table(header, cells)}"
        + _against_controls(tests),
    }
