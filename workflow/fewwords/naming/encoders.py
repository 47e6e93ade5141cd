"""From responses to encoders, major terms and the languages that are included."""

import logging

import numpy as np
import pandas as pd

from fewwords.naming.language import Language, languages_from
from fewwords.naming.stimuli import STIMULUS, labels_of
from fewwords.tables import Table

LANGUAGE = {"language": "the language's identifier", "name": "the language's name"}
SOURCE = {"source": "where the language comes from: survey, added or berlin_kay"}

RESPONSES = Table(
    "One speaker's name for one stimulus. Missing responses have no row.",
    language=LANGUAGE["language"],
    speaker="the speaker, within the language",
    **STIMULUS,
    term="the term given",
    count="how many responses the row stands for, if not one",
)
ENCODERS = Table(
    "One term's use for one stimulus, pooled over speakers. Unused pairs have no row.",
    language=LANGUAGE["language"],
    **STIMULUS,
    term="the term",
    count="the number of responses",
    probability="q(w|m)",
    major="whether the term is one of the language's major terms",
).summing_to_one("probability", within=["language", *STIMULUS])
INCLUSION = Table(
    "One language, and whether it counts toward the LI need and Table 1.",
    **LANGUAGE,
    **SOURCE,
    terms="the number of terms used",
    major_terms="the number of major terms",
    responses="the number of responses",
    coverage="the share of stimuli that have a response",
    included="whether every stimulus has enough responses in major terms",
    reason="why the language is excluded; empty if it is not",
)

log = logging.getLogger(__name__)


def encoders_table(languages: list[Language], labels: pd.Index) -> pd.DataFrame:
    """The languages' encoders, row by row."""
    parts = []
    for language in languages:
        rows, columns = np.nonzero(language.counts)
        part = {
            "language": language.id,
            str(labels.name): labels[rows],
            "term": pd.Index(language.terms)[columns],
            "count": language.counts[rows, columns],
            "probability": language.encoder[rows, columns],
            "major": language.major[columns],
        }
        parts.append(pd.DataFrame(part))
    return ENCODERS(pd.concat(parts))


def exclusion_reason(language: Language, labels: pd.Index, min_responses: int) -> str:
    """Why the language has too few responses in major terms; empty if it has enough."""
    responses = language.counts[:, language.major].sum(axis=1)
    if not (thin := int((responses < min_responses).sum())):
        return ""
    return (
        f"{thin} of {len(labels)} {labels.name}s have under {min_responses} responses in major "
        f"terms; {labels.name} {labels[int(responses.argmin())]} has {responses.min():g}"
    )


def count_responses(
    responses: pd.DataFrame,
    languages: pd.DataFrame,
    stimuli: pd.DataFrame,
    major_term_wins: int,
    min_responses: int,
    may_count: bool = True,
) -> dict[str, pd.DataFrame]:
    """Every language's encoder, and whether the language is included."""
    labels = labels_of(stimuli)
    pooled = languages_from(responses, labels, major_term_wins)
    inclusion = pd.DataFrame(
        {
            "language": language.id,
            "terms": len(language.terms),
            "major_terms": language.major.sum(),
            "responses": language.counts.sum(),
            "coverage": language.named.mean(),
            "reason": exclusion_reason(language, labels, min_responses),
        }
        for language in pooled
    )
    if not may_count:
        inclusion["reason"] = "not part of the survey"
    inclusion = inclusion.merge(languages[["language", "name", "source"]], on="language")
    for row in inclusion[inclusion["source"] == "added"].itertuples():
        if may_count and row.reason:
            log.warning("%s does not count toward LI or Table 1: %s", row.name, row.reason)
    inclusion["included"] = inclusion["reason"] == ""
    return {"encoders": encoders_table(pooled, labels), "inclusion": INCLUSION(inclusion)}
