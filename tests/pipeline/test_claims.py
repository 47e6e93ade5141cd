import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewwords import InputError
from fewwords.claims import Finding, findings_table, judge, tally, tally_sentence, verdicts
from fewwords.published import read_published
from support import ROOT

PUBLISHED = """study,id,role,headline,claim,published,tolerance,note,cause
a,equal,,true,A mean,0.180,0.01,,Unused.
a,near,result,,Another mean,0.18,0.01,A note.,Its reason.
a,far,,,A | count,15,0,,Its cause.
a,false,,,A statement,true,,,
a,weak,,,One that small networks test,true,,,Unused.
a,private,,,One without data,true,,,
a,fed,setting,,A setting,64,0,,
a,fact,identity,,A theorem,true,,,
a,ours,our_test,,A test of ours,true,,,
b,other,,,Elsewhere,1,0,,
"""
# As version 0.1 wrote its tables.
OLD = """study,id,claim,published,tolerance,note
a,near,A mean,0.18,0.01,
a,far,A count,14.4,0,
a,fed,A setting,64,0,
a,pooling,Pooling speakers can create soft boundaries,true,,
"""
FINDINGS = {
    "equal": Finding(0.1804),
    "near": Finding(0.19, "Evidence."),
    "far": Finding(14.41, "Evidence."),
    "false": Finding(False),
    "weak": Finding(False, conclusive=False, cause="Too small."),
    "private": Finding(None, "No data."),
    "fed": Finding(64),
    "fact": Finding(True),
    "ours": Finding(False),
}


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    path = tmp_path_factory.mktemp("claims") / "claims.csv"

    def run(table=PUBLISHED, findings=FINDINGS, encoding="utf-8"):
        path.write_bytes(table.encode(encoding))
        return judge(findings_table(findings), path, "a")

    return run


def test_each_verdict_comes_with_its_own_cause(judged):
    claims = judged()["table"].head(6)
    assert claims[["verdict", "cause", "note"]].to_numpy().tolist() == [
        ["reproduced", "", ""],
        ["close", "Its reason.", "Its reason. Evidence. A note."],
        ["differs", "Its cause.", "Its cause. Evidence."],
        ["differs", "", ""],
        ["inconclusive", "Too small.", "Too small."],
        ["not_testable", "No data.", "No data."],
    ]


def test_only_results_are_tallied(judged):
    claims = judged()["table"]
    assert list(tally(claims).values()) == [1, 1, 2, 1, 1]
    assert tally_sentence(claims) == (
        "Of 6 published results, 1 reproduces, 1 is close, 2 differ, 1 is inconclusive and "
        "1 cannot be tested."
    )
    assert claims.loc[claims["headline"], "id"].tolist() == ["equal"]


def test_the_page_shows_numbers_as_printed_and_text_as_typed(judged):
    page = judged()["readable"]
    assert "| ★ A mean | 0.180 | 0.1804 | ±0.01 | reproduced |  |" in page
    assert r"| A \| count | 15 | 14.4 |  | differs | Its cause. Evidence. |" in page


@given(value=st.floats(0, 3), decimals=st.integers(0, 6), slip=st.sampled_from([-2, 0, 2]))
def test_reproduced_means_equal_as_printed(judged, value, decimals, slip):
    printed = f"{value + slip * 10**-decimals:.{decimals}f}"
    table = f"study,id,claim,published,tolerance,note\na,x,A number,{printed},9,\n"
    verdict = judged(table, {"x": Finding(value)})["table"]["verdict"][0]
    assert verdict == ("close" if slip else "reproduced")


def test_a_table_without_roles_holds_results_and_keeps_its_strict_tolerances(judged):
    claims = judged(OLD)["table"]
    assert set(claims["role"]) == {"result"}
    assert claims["verdict"].tolist() == ["close", "differs", "reproduced", "not_testable"]


def test_verdicts_stored_without_roles_still_follow_from_their_values():
    stored = pd.DataFrame(
        {"published": 0.18, "reproduced": [0.172, 0.1, None], "tolerance": 0.015, "kind": "number"}
    ).assign(verdict=["reproduced", "differs", "not_testable"])
    assert verdicts(stored, synthetic=False).tolist() == stored["verdict"].tolist()
    assert sum(tally(stored).values()) == 3


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_table_saved_by_a_spreadsheet_gives_the_same_claims(judged, delimiter):
    saved = PUBLISHED.replace("true", "TRUE").replace("\n", ",\r\n") + ",,,,,,,,,\r\n"
    saved = saved.replace("\na,far", "\nA,far").replace(",", delimiter)
    assert judged(saved, encoding="utf-8-sig")["table"].equals(judged()["table"])


def test_a_finding_that_no_row_claims_is_named(judged, caplog):
    assert "far" not in set(judged(PUBLISHED.replace("a,far", "aa,far"))["table"]["id"])
    assert "has no a claim on far." in caplog.text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("a,far,", "a,fra,", r"measures nothing called \['fra'\]"),
        ("a,far,", "a,near,", "near more than once"),
        ("setting,,", "input,,", "line 8: the role is 'input'"),
        ("setting,,", "setting,true,", "only a result can be a headline"),
        ("0.180", "nan", "line 2: published is 'nan'"),
        ("0.180", "0,180", "line 2: there are too many cells"),
        ("15,0", "15,-1", "is negative"),
        ("study,id", "id", "header lacks study"),
        ("\na,", "\nc,", "no claim of the a study"),
    ],
)
def test_a_faulty_table_is_refused_by_its_line(judged, old, new, message):
    with pytest.raises(InputError, match=message):
        judged(PUBLISHED.replace(old, new))


@pytest.mark.parametrize("study", pd.read_csv(ROOT / "config/claims.csv")["study"].unique())
def test_each_shipped_study_has_a_few_headlines_and_a_reason_for_each_tolerance(study):
    claims = read_published(ROOT / "config/claims.csv", study)
    assert 1 <= claims["headline"].sum() <= 4
    assert (claims.query("tolerance > precision")["cause"] != "").all()
