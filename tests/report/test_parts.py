"""What the page is made from, without a browser."""

import csv
import io
from fnmatch import filter as matching

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewwords.core.lineage import lasting_numbers
from fewwords.pipeline.studies import studies
from fewwords.report.embedding import as_csv
from fewwords.report.wording import cell, listed, percent, references
from support import ROOT


@pytest.mark.parametrize("kind", [str, "category"])
def test_no_text_is_saved_as_a_formula(kind):
    texts = ["=1+1", "+a", "-ka", "@x", "\t=1", " =1", 'a,"b";=c\nd', "wãwa", None]
    table = pd.DataFrame({"term": pd.Series(texts, dtype=kind), "score": -0.1 - 0.2})
    _, *rows = csv.reader(io.StringIO(as_csv(table), newline=""))
    assert [term for term, _ in rows] == [*(f"'{text}" for text in texts[:6]), *texts[6:8], ""]
    assert {float(score) for _, score in rows} == {-0.1 - 0.2}


def test_values_are_never_rounded_into_something_else():
    assert list(map(cell, [-1e-16, np.nan, pd.NA, np.True_, 1200])) == [
        "0.000",
        "–",
        "–",
        "yes",
        "1,200",
    ]
    assert list(map(percent, [0, 0.001, 0.999, 1])) == ["0%", "under 1%", "over 99%", "100%"]
    assert listed(map(str, range(20))).endswith("9, 10 and 9 more")


@given(st.permutations(range(5)))
def test_a_word_keeps_its_number_wherever_it_is_listed(order):
    joint = np.eye(5) + 0.05
    _, numbers = lasting_numbers([joint, joint[order]], 0.8)
    assert numbers.tolist() == order


@pytest.mark.parametrize("study", studies().values(), ids=list(studies()))
def test_each_pattern_of_claims_matches_and_each_result_leads_to_a_table(study):
    claims = pd.read_csv(ROOT / "config/claims.csv")
    claims = claims[claims["study"] == study.name]
    matches = {one: matching(claims["id"], one) for some in study.tables.values() for one in some}
    assert [pattern for pattern, ids in matches.items() if not ids] == []
    unplaced = set(claims.query("role == 'result'")["id"]).difference(*matches.values())
    # Nothing is measured for this one.
    assert unplaced <= {"english_pink"}
    assert len(references(study.bibtex)) == study.bibtex.count("@")
