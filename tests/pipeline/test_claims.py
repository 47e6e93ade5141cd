import pytest

from fewwords import InputError
from fewwords.claims import Finding, findings_table, judge

PUBLISHED = """study,id,claim,published,tolerance,note
a,near,A mean,0.18,0.01,
a,far,A | count,15,0,Its cause.
a,false,A statement,true,,
a,private,Another,true,,
b,other,Elsewhere,1,0,
"""
FINDINGS = {
    "near": Finding(0.19),
    "far": Finding(14, "Evidence."),
    "false": Finding(False),
    "private": Finding(None, "No data."),
}


@pytest.fixture
def published(tmp_path):
    (path := tmp_path / "claims.csv").write_text(PUBLISHED)
    return path


def test_verdicts(published):
    judged = judge(findings_table(FINDINGS), published, "a")
    assert judged["table"]["verdict"].tolist() == [
        "reproduced",
        "differs",
        "differs",
        "not_testable",
    ]
    assert r"| A \| count | 15 | 14 |  | differs | Evidence. Its cause. |" in judged["readable"]


def test_a_claim_without_a_finding_is_not_passed_over(published):
    with pytest.raises(InputError, match="far"):
        judge(findings_table({"near": Finding(0.18)}), published, "a")
