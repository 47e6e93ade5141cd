"""Which languages count toward an estimated need and toward means."""

from dataclasses import dataclass

import pandas as pd

from fewwords.core.limits import check_counts
from fewwords.naming.language import Language, widest_group


@dataclass(frozen=True)
class InclusionRule:
    """By default every term is major and every language is included."""

    major_term_wins: int = 0
    """A major term is the most frequent term of at least this many stimuli."""
    min_responses: int = 0
    """A language is excluded if any stimulus has fewer responses than this in major terms."""

    def __post_init__(self) -> None:
        check_counts(0, major_term_wins=self.major_term_wins, min_responses=self.min_responses)

    def objection(self, language: Language, labels: pd.Index) -> str:
        """Why the language is excluded; empty if it is not."""
        responses = language.counts[:, language.major].sum(axis=1)
        if not (thin := int((responses < self.min_responses).sum())):
            return ""
        return (
            f"{thin} of {len(labels)} {labels.name}s have under {self.min_responses} responses in "
            f"major terms; {labels.name} {labels[int(responses.argmin())]} has {responses.min():g}"
        )


def inclusion_table(
    languages: list[Language], labels: pd.Index, rule: InclusionRule
) -> pd.DataFrame:
    """How much data each language has, whether it is included, and whether it is comparable.

    Scores depend on which stimuli are named, so only languages that name the same ones can be
    averaged. Those are the included languages that name the most.
    """
    reasons = [rule.objection(language, labels) for language in languages]
    included = [language for language, reason in zip(languages, reasons, strict=True) if not reason]
    comparable = set(widest_group(included))
    return pd.DataFrame(
        {
            "terms": [len(language.terms) for language in languages],
            "major_terms": [language.major.sum() for language in languages],
            "responses": [language.counts.sum() for language in languages],
            "coverage": [language.named.mean() for language in languages],
            "included": [not reason for reason in reasons],
            "comparable": [language in comparable for language in languages],
            "reason": reasons,
        },
        index=[language.id for language in languages],
    )
