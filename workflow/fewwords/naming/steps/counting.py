"""From responses to encoders, major terms and the languages that are included."""

import logging

import numpy as np
import pandas as pd

from fewwords.naming.columns import LANGUAGE, PROPORTIONS, SOURCE, STIMULUS, labels_of
from fewwords.naming.data import Naming
from fewwords.naming.inclusion import InclusionRule
from fewwords.tables import Table

COMPARABLE = {
    "comparable": "whether Table 1 averages it: it is included, and names the same stimuli as the "
    "included languages that name the most"
}
ENCODERS = Table(
    "One term's use for one stimulus, pooled over speakers. Unused pairs have no row.",
    language=LANGUAGE["language"],
    **STIMULUS,
    term="the term",
    count="the number of responses",
    **PROPORTIONS,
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
    **COMPARABLE,
    reason="why the language is excluded; empty if it is not",
)

log = logging.getLogger(__name__)


def encoders_table(naming: Naming) -> pd.DataFrame:
    """The languages' encoders, row by row."""
    parts = []
    for language in naming.pooled:
        rows, columns = np.nonzero(language.counts)
        part = {
            "language": language.id,
            str(naming.stimuli.name): naming.stimuli[rows],
            "term": pd.Index(language.terms)[columns],
            "count": language.counts[rows, columns],
            "proportions": not language.counted,
            "probability": language.encoder[rows, columns],
            "major": language.major[columns],
        }
        parts.append(pd.DataFrame(part))
    return ENCODERS(pd.concat(parts))


def count_responses(
    responses: pd.DataFrame,
    languages: pd.DataFrame,
    stimuli: pd.DataFrame,
    major_term_wins: int,
    min_responses: int,
    may_count: bool = True,
) -> dict[str, pd.DataFrame]:
    """Every language's encoder, and whether the language is included."""
    # Only users' files have this column: a survey gives counts.
    about = languages.reindex(columns=[*LANGUAGE, *SOURCE, *PROPORTIONS])
    about["proportions"] = about["proportions"].eq(True)
    rule = InclusionRule(major_term_wins, min_responses)
    naming = Naming.from_tidy(responses, labels_of(stimuli), rule, about)
    inclusion = naming.languages.drop(columns=["id", *PROPORTIONS])
    if may_count:
        for row in inclusion.query("source == 'added' and not included").itertuples():
            log.warning("%s does not count toward LI or Table 1: %s", row.name, row.reason)
    else:
        inclusion = inclusion.assign(
            included=False, comparable=False, reason="not part of the survey"
        )
    return {"encoders": encoders_table(naming), "inclusion": INCLUSION(inclusion)}
