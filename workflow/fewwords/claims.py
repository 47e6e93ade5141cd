"""Setting a study's findings beside the published values.

A study measures its findings without seeing those values; only :func:`judge` reads them.
"""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from fewwords.errors import InputError
from fewwords.published import ROLES, read_published
from fewwords.tables import Table, markdown_table

VERDICTS = {
    "reproduced": "a statement holds, or a number is equal at the precision that was printed",
    "close": "a number is not equal at that precision, but is within a stated tolerance",
    "differs": "a statement does not hold, or a number is beyond its tolerance",
    "inconclusive": "the run does not show the claim, but is too weak a test to refute it",
    "not_testable": "the data or the settings that the claim needs are not at hand",
}
_VERBS = {
    "reproduced": ("reproduces", "reproduce"),
    "close": ("is close", "are close"),
    "differs": ("differs", "differ"),
    "inconclusive": ("is inconclusive", "are inconclusive"),
    "not_testable": ("cannot be tested", "cannot be tested"),
}
FINDINGS = Table(
    "One quantity or statement, measured from the study's result tables.",
    id="the claim it bears on",
    reproduced="the measured value; 1 or 0 for a statement; null if it cannot be tested",
    conclusive="whether the test is strong enough to refute the claim",
    evidence="what was measured, or why nothing could be",
    cause="why the test is not conclusive, in plain words",
)
CLAIMS = Table(
    "One published number or statement, beside what this run found.",
    study="the study",
    id="the claim's name within the study",
    role="result, if the source reports it; setting, if it is fed in and read back; identity, if "
    "it is a textbook fact; our_test, if the test is this project's. Only results are tallied",
    headline="whether it is one of the study's few main results",
    claim="what the source says",
    kind="number, or statement",
    printed="the source's value as text, with every digit that was printed",
    published="the source's value; 1 for a statement",
    reproduced="this run's value; 1 or 0 for a statement; null if it cannot be tested",
    precision="the largest difference that counts as reproduced",
    tolerance="the largest difference that counts as close",
    conclusive=FINDINGS.columns["conclusive"],
    verdict=", ".join(VERDICTS),
    cause="why the claim is not reproduced, in plain words; empty if it is",
    note="the cause, then the evidence and how the claim was read",
)
# Users' tables from version 0.1 list these. They could hardly fail, and are no longer measured.
_RETIRED = ["same_count_differs", "pooling"]
log = logging.getLogger(__name__)


class Finding(NamedTuple):
    """A number, a truth value, or None with the reason why it cannot be tested."""

    value: float | bool | None
    evidence: str = ""
    conclusive: bool = True
    """False if a miss may be due to the test, and so does not count against the claim."""
    cause: str = ""
    """Why the test is not conclusive."""


def findings_table(findings: Mapping[str, Finding]) -> pd.DataFrame:
    """A study's findings, by claim id, as its ``findings.parquet``."""
    return FINDINGS(
        {
            "id": list(findings),
            "reproduced": np.array([finding.value for finding in findings.values()], dtype=float),
            "conclusive": [finding.conclusive for finding in findings.values()],
            "evidence": [finding.evidence for finding in findings.values()],
            "cause": [finding.cause for finding in findings.values()],
        }
    )


def judge(
    findings: pd.DataFrame, published: Path, study: str, synthetic: bool = False
) -> dict[str, pd.DataFrame | str]:
    """Give each of the study's claims in the table ``published`` its verdict."""
    claims = read_published(published, study)
    if unjudged := sorted(set(findings["id"]) - set(claims["id"])):
        log.warning("%s has no %s claim on %s.", published, study, ", ".join(unjudged))
    retired = Finding(None, "This could hardly fail, and is no longer measured.")
    findings = pd.concat([findings, findings_table(dict.fromkeys(_RETIRED, retired))])
    if unknown := sorted(set(claims["id"]) - set(findings["id"])):
        raise InputError(f"{published}: the {study} study measures nothing called {unknown}")
    claims = claims.merge(findings, on="id", suffixes=("", "_found"))

    claims["verdict"] = verdicts(claims, synthetic)
    if synthetic:
        claims["note"] = ""
    claims["cause"] = [_cause(claim, synthetic) for claim in claims.to_dict("records")]
    sentences = claims[["cause", "evidence", "note"]].itertuples(index=False)
    claims["note"] = [" ".join(filter(None, dict.fromkeys(parts))) for parts in sentences]
    return join(claims.drop(columns=["evidence", "cause_found"]))


def _cause(claim: Mapping[Any, Any], synthetic: bool) -> str:
    if synthetic:
        return "Made-up data cannot test a published claim."
    found = {
        "reproduced": "",
        "not_testable": claim["evidence"],
        "inconclusive": claim["cause_found"],
    }
    return found.get(claim["verdict"], claim["cause"])


def verdicts(claims: pd.DataFrame, synthetic: bool) -> np.ndarray:
    """The verdict that each claim's values give."""
    claims = upgraded(claims)
    # The allowance is for binary fractions, in which 0.19 − 0.18 exceeds 0.01.
    gap = (claims["reproduced"] - claims["published"]).abs() - 1e-12
    conditions = {
        "not_testable": claims["reproduced"].isna() | synthetic,
        "reproduced": gap <= claims["precision"],
        "close": gap <= claims["tolerance"],
        "inconclusive": ~claims["conclusive"],
    }
    return np.select(list(conditions.values()), list(conditions), "differs")


def upgraded(claims: pd.DataFrame) -> pd.DataFrame:
    """A stored table with today's columns. Version 0.1 had no roles, and no `close` verdict."""
    if "role" in claims:
        return claims
    return claims.assign(
        role="result",
        headline=False,
        printed=claims["published"].map("{:,g}".format).mask(claims["kind"] != "number", "holds"),
        precision=claims["tolerance"],
        conclusive=True,
        cause="",
    )


def tally(claims: pd.DataFrame) -> dict[str, int]:
    """How many published results have each verdict. Claims in other roles are not counted."""
    counts = upgraded(claims).query("role == 'result'")["verdict"].value_counts()
    return {verdict: int(counts.get(verdict, 0)) for verdict in VERDICTS}


def tally_sentence(claims: pd.DataFrame) -> str:
    """The tally in words, such as: Of 6 published results, 5 reproduce and 1 is close."""
    counts = tally(claims)
    parts = [f"{count} {_VERBS[verdict][count > 1]}" for verdict, count in counts.items() if count]
    if not parts:
        return "No claim is a published result."
    listed = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
    total = sum(counts.values())
    return f"Of {total} published result{'s' * (total > 1)}, {listed}."


def shown_here(claim: Mapping[Any, Any]) -> str:
    """This run's value as readers see it. A number has one more decimal than was printed."""
    value = claim["reproduced"]
    if np.isnan(value):
        return "–"
    if claim["kind"] == "statement":
        return "holds" if value else "does not hold" if claim["conclusive"] else "not shown"
    decimals = len(claim["printed"].partition(".")[2])
    return f"{value:,.{decimals if value == round(value) else decimals + 1}f}"


def shown_tolerance(claim: Mapping[Any, Any]) -> str:
    """The tolerance as readers see it. It is empty unless it is wider than the precision."""
    if claim["tolerance"] <= claim["precision"]:
        return ""
    return f"±{np.format_float_positional(claim['tolerance'], trim='-')}"


def join(claims: pd.DataFrame) -> dict[str, pd.DataFrame | str]:
    """The claims as a table, and as Markdown with a section for each study."""
    meanings = "".join(
        f"- **{verdict.replace('_', ' ')}**: {meaning}.\n" for verdict, meaning in VERDICTS.items()
    )
    sections = [_section(str(study), rows) for study, rows in claims.groupby("study", sort=False)]
    head = f"# Claims\n\n{tally_sentence(claims)} Headline results are marked ★.\n\n{meanings}"
    return {"table": CLAIMS(claims), "readable": "\n".join([head, *sections])}


def _section(study: str, claims: pd.DataFrame) -> str:
    parts = [f"## {study}\n\n{tally_sentence(claims)}\n"]
    header = ["Claim", "Published", "Here", "Tolerance", "Verdict", "Note"]
    for role, title in ROLES.items():
        rows = [
            [
                "★ " * claim["headline"] + claim["claim"],
                claim["printed"],
                shown_here(claim),
                shown_tolerance(claim),
                claim["verdict"].replace("_", " "),
                claim["note"],
            ]
            for claim in claims[claims["role"] == role].to_dict("records")
        ]
        if rows:
            parts.append(f"### {title}\n\n{markdown_table(header, rows)}")
    return "\n".join(parts)
