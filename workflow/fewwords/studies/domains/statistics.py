"""What a domain's entry asks for beyond scores: comparisons, partitions, searches and own needs."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from fewwords.core.partition_ranks import MAX_RANKED_MEANINGS
from fewwords.errors import InputError
from fewwords.naming.columns import COMPARISON_COLUMNS, FIT_COLUMNS, LANGUAGE, SCORE_COLUMNS
from fewwords.naming.grid_search import search
from fewwords.naming.group_tests import compare, compare_within
from fewwords.naming.hard_systems import (
    MAX_SEARCHED_MEANINGS,
    hard_frontier,
    paradigm_of,
    paradigms,
    partition_ranks,
)
from fewwords.naming.methods import described, paragraphs_of
from fewwords.naming.model import Model
from fewwords.naming.stored_data import StoredNaming
from fewwords.naming.stored_model import StoredModel
from fewwords.studies.domains.tables import domain_model
from fewwords.tables import Table, as_markdown, attributes_of

_PARADIGM = "a letter for each meaning's word, in the order of stimuli.parquet; · if it has none"
_RANK = {
    "rank": "its rank by ε among all partitions with as many words; 1 is the lowest ε",
    "partitions": "the number of those partitions",
}
COMPARISONS = Table(
    "One measure in one test between two groups of speakers, or two languages.",
    comparison="its name in the settings",
    language="the language whose speakers are grouped; null if two languages are compared",
    **COMPARISON_COLUMNS,
)
HARD_FRONTIER = Table(
    f"One partition that is the best of all at some β. A domain of over {MAX_SEARCHED_MEANINGS} "
    "meanings has no rows.",
    paradigm=_PARADIGM,
    words="its number of words",
    complexity=FIT_COLUMNS["complexity"],
    accuracy=FIT_COLUMNS["accuracy"],
    beta="the lowest β at which it is the best",
    exact="whether all partitions were considered; if not, a search found it",
)
PARADIGMS = Table(
    "One distinct system among the languages that give each meaning one term.",
    paradigm=_PARADIGM,
    languages="the number of languages that have it",
    examples="the first few of them",
    words="its number of words",
    coverage=SCORE_COLUMNS["coverage"],
    **FIT_COLUMNS,
    **_RANK,
)
RANKS = Table(
    f"One language among all partitions. A domain of over {MAX_RANKED_MEANINGS} meanings has no "
    "rows.",
    language=LANGUAGE["language"],
    paradigm=f"{_PARADIGM}. It is null if some meaning has several terms",
    words="its number of major terms",
    epsilon=FIT_COLUMNS["epsilon"],
    **_RANK,
)
SEARCH = Table(
    "The languages of Table 1 under one value of the domain's width, gamma or variance, and under "
    "its first need.",
    setting="which of those it is",
    value="its value",
    chosen="whether it is the value in the domain's entry",
    epsilon="the languages' mean ε [bits]",
    gnid="their mean gNID",
    unfitted="how many have no gNID, and so are not in its mean",
)
OWN_NEED_SCORES = Table(
    "One language under the need that the domain's language_needs gives it.",
    language=LANGUAGE["language"],
    coverage=SCORE_COLUMNS["coverage"],
    **FIT_COLUMNS,
)

# Around the entry's own value, when it lists no others.
_FACTORS = 2 ** np.linspace(-2, 2, 9)


def compare_groups(
    model: StoredModel, naming: StoredNaming, comparisons: dict[str, Any], shuffles: int
) -> pd.DataFrame:
    """Each named comparison: of two languages or, with ``by``, of two groups within each."""
    tests = []
    for name, entry in comparisons.items():
        first, second = str(entry["first"]), str(entry["second"])
        try:
            if "by" in entry:
                test = compare_within(model, naming, entry["by"], first, second, shuffles)
            else:
                test = compare(model, naming, first, second, shuffles)
        except InputError as error:
            raise InputError(f"the comparison {name!r}: {error}") from None
        tests.append(test.reset_index().assign(comparison=name))
    table = pd.concat(tests).reindex(columns=list(COMPARISONS.columns)).astype({"language": str})
    return COMPARISONS(described(table, *paragraphs_of(*tests)))


def find_partitions(model: StoredModel, naming: StoredNaming) -> dict[str, pd.DataFrame]:
    """The best partitions, the attested ones, and each language's rank, as far as size allows."""
    kinds = {"hard_frontier": HARD_FRONTIER, "paradigms": PARADIGMS, "ranks": RANKS}
    found = {name: pd.DataFrame(columns=list(kind.columns)) for name, kind in kinds.items()}
    letters = [paradigm_of(language) for language in naming.pooled]
    if len(model.labels) <= MAX_SEARCHED_MEANINGS:
        found["hard_frontier"] = hard_frontier(model)
    if any(letters):
        found["paradigms"] = paradigms(model, naming).reset_index()
    if len(model.labels) <= MAX_RANKED_MEANINGS:
        found["ranks"] = (
            partition_ranks(model, naming).assign(paradigm=pd.array(letters, str)).reset_index()
        )
    return {name: kinds[name](table) for name, table in found.items()}


def search_setting(
    model: StoredModel,
    naming: StoredNaming,
    files: list[Path],
    entry: dict[str, Any],
    setting: str,
    values: list[float] | None,
) -> pd.DataFrame:
    """Mean scores at the entry's own value of ``setting``, and at others."""
    if values is None:
        small = len(model.labels) <= MAX_SEARCHED_MEANINGS
        values = (entry[setting] * _FACTORS).tolist() if small else []

    def make_model(**changed: float) -> Model:
        if changed[setting] == entry[setting]:
            return model
        other = domain_model(files, entry | changed).with_need(model.need)
        other.solving = replace(model.solving, strict=False)
        return other

    found = search(make_model, {setting: sorted({*values, entry[setting]})}, naming)
    found = found.rename(columns={setting: "value"}).astype({"value": float})
    return SEARCH(found.assign(setting=setting, chosen=found["value"] == entry[setting]))


def score_under_own_needs(model: StoredModel, naming: StoredNaming, needs: Path) -> pd.DataFrame:
    """Each language against the frontier of its own need."""
    scores = model.score(naming, needs=needs).reset_index()
    return OWN_NEED_SCORES(scores.filter(list(OWN_NEED_SCORES.columns)))


def write_methods(tables: list[Path]) -> str:
    """The paragraphs that the domain's tables carry, each said once."""
    paragraphs = [text for path in tables for text in attributes_of(path).get("methods", [])]
    lines = [as_markdown(paragraph) for paragraph in dict.fromkeys(paragraphs)]
    return "\n\n".join(["# Methods", *lines]) + "\n"
