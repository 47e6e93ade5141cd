import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from fewwords.claims import judge
from fewwords.core.multivariate.graphs import Specification
from fewwords.core.multivariate.joint import Joint
from fewwords.core.multivariate.search import cluster
from fewwords.studies.multivariate import analyses, findings
from fewwords.studies.multivariate.corpora import count_triplets, count_words
from support import ROOT, offline_environment, planned

NATS = np.log(2)


def test_headers_binaries_and_rare_or_common_words_are_dropped():
    encoded = b"M" + b"AX" * 30
    messages = [
        ("b/1", b"Subject: cat\n\nThe CAT, a cat\xe9\n" + encoded + b"\n\nonce"),
        ("b/2", b"Subject: cat\n\nthe cat dog"),
        ("a/3", b"Subject: cat\n\nthe dog\n" + encoded[:59]),
    ]
    tables = count_words(messages, 2, 2)
    assert tables["counts"].to_numpy().tolist() == [
        ["cat", "b", 3, 1],
        ["dog", "a", 1, 2],
        ["dog", "b", 1, 2],
    ]
    assert tables["groups"].to_numpy().tolist() == [["a", 1, 0, 3], ["b", 2, 1, 7]]


def test_triplets_keep_common_words_with_ties_by_alphabet():
    counts = count_triplets("B a b, a C. A d a b", middle_words=1, side_words=3)
    assert counts.to_numpy().tolist() == [["b", "a", "b", 1], ["b", "a", "c", 1]]


def test_findings_follow_the_tables():
    """A made-up corpus has the published religion cluster, and not the published first split."""
    topics = {
        findings._RELIGION_GROUPS: findings._RELIGION_WORDS,
        ("comp.graphics", "sci.crypt"): ("file", "image"),
        ("rec.autos", "misc.forsale"): ("car", "dos"),
    }
    rows = [
        (word, group, 30 if own is words else 1, 1)
        for groups, own in topics.items()
        for group in groups
        for words in topics.values()
        for word in words
    ]
    counts = pd.DataFrame(rows, columns=["word", "group", "count", "rank"])
    tables = analyses.cluster_newsgroups(counts, 1, [3, 3], 20, 3, 0)
    people = counts.rename(columns={"word": "age", "group": "education"})
    census = analyses.cluster_census(people, [2], 2, 0)
    tables |= {
        "counts": counts,
        "groups": pd.DataFrame({"messages": [5] * 7}),
        "parallel": analyses.cluster_in_parallel(counts, 1, 2, 20, 2, 0)["solutions"],
        "census": census["solutions"],
        "shuffled": census["shuffled"],
    }
    published = next(
        path
        for path in sorted((ROOT / "config").rglob("*.csv"))
        if "\nmultivariate,messages," in path.read_text("utf-8")
    )
    claims = judge(findings.measure(**tables), published, "multivariate")["table"]
    differing = set(claims.loc[claims["verdict"] != "reproduced", "id"])
    assert differing == {"messages", "groups", "first_split_groups", "first_split_words"}

    tables["descent"].loc[5, "objective"] += 1
    tables["solutions"]["beta"] /= 20
    tables["shuffled"]["information"] += 9
    spoiled = findings.measure(**tables).set_index("id")["reproduced"]
    assert not spoiled[["convergence", "fixed_point", "two_forms", "age_clusters"]].any()


def test_the_target_plans_every_analysis(tmp_path):
    rules = planned(tmp_path, "multivariate")
    assert {"cluster_triplets", "grow_newsgroup_hierarchy", "judge_claims"} <= rules


@pytest.fixture(scope="module")
def table(real_run):
    results = real_run("multivariate", "newsgroups", "census", "novels") / "multivariate"

    def read(name):
        return pd.read_parquet(results / f"{name}.parquet")

    read.folder = results
    return read


@pytest.mark.real_data
def test_the_tidy_tables_have_the_known_sizes(table):
    words, people, triplets = (table(f"tidy/{n}") for n in ("word_counts", "census", "triplets"))
    assert table("tidy/groups").sum(numeric_only=True).tolist() == [19_997, 21_858, 4_877_697]
    assert (words["word"].nunique(), words["count"].sum()) == (56_564, 2_443_533)
    assert words["word"].unique()[:5].tolist() == ["god", "windows", "car", "game", "space"]
    assert (people["count"].sum(), people["age"].nunique()) == (48_842, 74)
    assert (triplets["count"].sum(), *triplets.nunique()[:3]) == (10_583, 188, 10, 198)


@pytest.mark.real_data
def test_solutions_keep_as_much_as_an_independent_implementations(table):
    folders = ("newsgroups", "parallel", "census", "triplets")
    found = pd.concat(table(f"{name}/solutions") for name in folders).set_index("analysis")
    theirs = {"full": 0.753, "triplet": 0.638}
    theirs |= {f"parallel_{n}": x for n, x in enumerate([0.322, 0.546, 0.734, 0.929], start=1)}
    theirs |= {f"symmetric_{k}": x for k, x in {2: 0.286, 3: 0.5, 4: 0.593, 6: 0.758}.items()}
    for analysis, share in theirs.items():
        assert round(found.loc[analysis, "kept"], 3) >= share, analysis
    # The optimum over all 524,287 splits of the groups.
    assert found.loc["first_split_hard", "information"] * NATS == pytest.approx(0.3522, abs=5e-5)
    ceilings = found.loc[["full", "triplet", "symmetric_2"], "ceiling"] * NATS
    assert ceilings.tolist() == pytest.approx([1.2647, 1.8931, 0.11228], abs=5e-5)
    assert found["converged"].all()


@pytest.mark.real_data
def test_soft_updates_alone_keep_as_much_as_an_independent_implementations(table):
    top = table("tidy/word_counts").query("rank <= 200")
    joint = Joint.from_records(top[["word", "group"]], top["count"])
    graphs = Specification.symmetric("word", "group", (14, 9))
    assert cluster(joint, graphs, 22.72, greedy=False).kept >= 0.735


@pytest.mark.real_data
@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory in Linux's unit")
def test_the_whole_vocabulary_fits_in_a_gigabyte(table):
    code = """
import resource, sys, pandas as pd
from fewwords.core.multivariate.search import Joint, Specification, cluster
counts = pd.read_parquet(sys.argv[1])
joint = Joint.from_records(counts[["word", "group"]], counts["count"])
graphs = Specification.symmetric("word", "group", (14, 9))
found = cluster(joint, graphs, 22.72, restarts=1, kicks=0, tolerance=1e-3)
print(found.kept, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
    command = [sys.executable, "-c", code, table.folder / "tidy/word_counts.parquet"]
    printed = subprocess.check_output(command, cwd=ROOT / "workflow", env=offline_environment())
    kept, kilobytes = map(float, printed.split())
    assert kept > 0.3
    assert kilobytes < 1_000_000
