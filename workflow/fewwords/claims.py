"""Setting a study's findings beside the published values.

A study measures its findings without seeing those values; only :func:`judge` reads them.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from fewwords.errors import InputError
from fewwords.tables import Table, markdown_table

FINDINGS = Table(
    "One quantity or statement, measured from the study's result tables.",
    id="the claim it bears on",
    reproduced="the measured value; 1 or 0 for a statement; null if it cannot be tested",
    evidence="what was measured, or why nothing could be",
)
CLAIMS = Table(
    "One published number or statement, beside what this run found.",
    study="the study",
    id="the claim's name within the study",
    claim="what the source says",
    kind="number, or statement",
    published="the source's value; 1 for a statement",
    reproduced="this run's value; 1 or 0 for a statement; null if it cannot be tested",
    tolerance="the largest difference that counts as reproduced",
    verdict="reproduced, differs or not_testable",
    note="the evidence, and the cause of a difference",
)


class Finding(NamedTuple):
    """A number, a truth value, or None with the reason why it cannot be tested."""

    value: float | bool | None
    evidence: str = ""


def findings_table(findings: Mapping[str, Finding]) -> pd.DataFrame:
    """A study's findings, by claim id, as its ``findings.parquet``."""
    return FINDINGS(
        {
            "id": list(findings),
            "reproduced": np.array([finding.value for finding in findings.values()], dtype=float),
            "evidence": [finding.evidence for finding in findings.values()],
        }
    )


def judge(
    findings: pd.DataFrame, published: Path, study: str, synthetic: bool = False
) -> dict[str, pd.DataFrame | str]:
    """Give each of the study's published claims its verdict."""
    claims = pd.read_csv(published, dtype=str, keep_default_na=False)
    claims = claims[claims["study"] == study]
    if unmatched := set(claims["id"]) ^ set(findings["id"]):
        raise InputError(f"{published} and the {study} findings disagree on {sorted(unmatched)}")
    claims = claims.merge(findings, on="id", validate="one_to_one")

    statement = claims["published"] == "true"
    claims["kind"] = np.where(statement, "statement", "number")
    claims["published"] = claims["published"].mask(statement, "1").astype(float)
    claims["tolerance"] = claims["tolerance"].mask(statement, "0").astype(float)
    claims["verdict"] = verdicts(claims, synthetic)
    if synthetic:
        claims["note"] = "Made-up data cannot test a published claim."
    claims["note"] = (claims.pop("evidence") + " " + claims["note"]).str.strip()
    return join(claims)


def verdicts(claims: pd.DataFrame, synthetic: bool) -> np.ndarray:
    """The verdict that each claim's values give."""
    close = (claims["reproduced"] - claims["published"]).abs() <= claims["tolerance"] + 1e-12
    untested = claims["reproduced"].isna() | synthetic
    return np.select([untested, close], ["not_testable", "reproduced"], "differs")


def join(claims: pd.DataFrame) -> dict[str, pd.DataFrame | str]:
    """The claims as a table, and as Markdown with a section for each study."""
    sections = [_section(str(study), rows) for study, rows in claims.groupby("study", sort=False)]
    return {"table": CLAIMS(claims), "readable": "\n".join(sections)}


def shown(value: float, kind: str) -> str:
    """A published or reproduced value, as readers see it."""
    if np.isnan(value):
        return "–"
    if kind == "statement":
        return "holds" if value else "does not hold"
    return f"{value:,.0f}" if value == round(value) else f"{value:.4g}"


def _section(study: str, claims: pd.DataFrame) -> str:
    tally = ", ".join(f"{n} {verdict}" for verdict, n in claims["verdict"].value_counts().items())
    rows = [
        [
            row["claim"],
            shown(row["published"], row["kind"]),
            shown(row["reproduced"], row["kind"]),
            f"±{row['tolerance']:g}" if row["tolerance"] else "",
            row["verdict"].replace("_", " "),
            row["note"],
        ]
        for row in claims.to_dict("records")
    ]
    header = ["Claim", "Published", "Reproduced", "Tolerance", "Verdict", "Note"]
    return f"# Claims: {study}\n\n{tally.replace('_', ' ')}.\n\n{markdown_table(header, rows)}"
