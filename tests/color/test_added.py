"""Users' own color languages, through the workflow and through `fewwords score`."""

import json

import numpy as np
import pandas as pd
import pytest

from fewwords.__main__ import main
from support import DEMO, fewwords, planned, snakemake

SCORES = ["coverage", "complexity", "accuracy", "beta", "epsilon", "gnid", "nid"]


@pytest.fixture(scope="module")
def responses(demo):
    return pd.read_parquet(demo / "results/demo/color/tidy/responses.parquet")


@pytest.fixture(scope="module")
def surveyed(demo):
    return pd.read_parquet(demo / "results/demo/color/languages.parquet").set_index(
        ["need", "language"]
    )


@pytest.fixture(scope="module")
def score(demo_cache):
    cache = str(demo_cache)

    def score(*arguments, **options):
        return fewwords("score", *arguments, "--configfile", DEMO, FEWWORDS_CACHE=cache, **options)

    return score


def test_every_layout_scores_as_in_the_workflow(score, responses, surveyed, tmp_path):
    rows = responses[responses["language"] == "5"]
    counts = pd.crosstab(rows["chip"], rows["term"])
    rows.drop(columns="language").to_excel(tmp_path / "long.xlsx", index=False)
    rows.to_csv(tmp_path / "term.txt", sep="\t", header=False, index=False)
    counts.to_parquet(tmp_path / "counts.parquet")
    counts.div(counts.sum(axis=1), axis=0).to_csv(tmp_path / "shares.csv", sep=";", decimal=",")
    rows.pivot(index="chip", columns="speaker", values="term").to_csv(
        tmp_path / "speakers.tsv", sep="\t"
    )
    reports = json.loads(score(*tmp_path.iterdir(), "--json"))
    expected = surveyed.loc[("li", "5"), SCORES].tolist()
    assert len(reports) == 5
    for report in reports:
        assert [report[key] for key in SCORES] == pytest.approx(expected, abs=1e-9)


def test_a_partial_palette_under_another_need_scores_as_in_the_workflow(
    score, responses, surveyed, tmp_path
):
    responses[responses["language"] == "12"].to_csv(tmp_path / "part.csv", index=False)
    [report] = json.loads(score(tmp_path / "part.csv", "--json", "--need", "uniform"))
    expected = surveyed.loc[("uniform", "12"), SCORES].tolist()
    assert [report[key] for key in SCORES] == pytest.approx(expected, abs=1e-9)


def test_rank_is_among_languages_with_as_little_data(score, responses, surveyed, tmp_path):
    rows = responses[responses["language"] == "5"].drop(columns="language")
    rows.drop_duplicates("chip").to_csv(tmp_path / "single.csv", index=False)
    pd.concat([rows, rows]).to_csv(tmp_path / "plenty.csv", index=False)
    rows[rows["chip"] <= 10].to_csv(tmp_path / "thin.csv", index=False)
    files = [tmp_path / f"{name}.csv" for name in ("single", "plenty", "thin")]
    single, plenty, thin = json.loads(score(*files, "--json"))
    peers = surveyed.loc["li"].query("coverage == 1")["epsilon"]
    assert plenty["peer_epsilon"] == pytest.approx(np.median(peers))
    assert plenty["rank"] == peers.rank()["5"]
    assert single["peer_epsilon"] > plenty["peer_epsilon"] + 0.1
    assert thin["rank"] is None
    assert "too thin" in thin["note"]


def test_table_and_plot(score, responses, tmp_path):
    rows = responses[responses["language"] == "2"].assign(language=r"$x^$ \bad")
    rows.iloc[0, -1] = rows.iloc[0, -1].lower() if rows.iloc[0, -1] != "1" else "na"
    rows.to_csv(tmp_path / "odd.csv", index=False)
    printed = score(tmp_path / "odd.csv", "--plot", tmp_path / "plot.svg")
    assert r"$x^$ \bad: joined" in printed
    assert " of 12" in printed
    assert r"x^" in (tmp_path / "plot.svg").read_text()


def test_faults_end_in_a_message(score, tmp_path):
    (tmp_path / "bad.csv").write_text("chip,term\nZ9,a\n")
    assert "bad.csv, row 2: unknown chip 'Z9'" in score(tmp_path / "bad.csv", succeeds=False)
    assert "No such file" in score(tmp_path / "absent.csv", succeeds=False)


def test_a_dropped_file_is_scored_and_drawn_without_touching_the_survey(
    demo_copy, responses, surveyed
):
    folder, results = demo_copy / "data/languages", demo_copy / "results/demo/color"
    folder.mkdir(parents=True)
    rows = responses[responses["language"] == "5"]
    rows.drop(columns="language").to_csv(folder / "Wobé's {new} <data>.csv", index=False)
    rows.to_csv(folder / "term.txt", sep="\t", header=False, index=False)
    table1 = (results / "table1.parquet").stat().st_mtime_ns

    printed = snakemake(demo_copy, "--configfile", DEMO)
    assert "trace_frontier" not in printed
    assert "draw_figure3" in printed
    assert (results / "table1.parquet").stat().st_mtime_ns == table1
    added = pd.read_parquet(results / "languages.parquet").query("source == 'added'")
    assert set(added["language"]) == {"added:5", "added:Wobé's {new} <data>"}
    assert not added["included"].any()
    for row in added.to_dict("records"):
        expected = surveyed.loc[(row["need"], "5"), [*SCORES, "rkk_gnid"]]
        assert [row[key] for key in expected.index] == pytest.approx(expected.tolist(), abs=1e-9)
    pages = sorted(path.name for path in (results / "figures/added").glob("*.png"))
    assert pages == ["Wobé_s_new_data.png", "term_5.png"]

    assert main(["audit", str(results.parent)]) == 0
    (folder / "later.csv").write_text("chip,term\n1,a\n")
    assert main(["audit", str(results.parent)]) == 1
    joined = planned(demo_copy, "--configfile", DEMO, "--config", "color={added_join_survey: true}")
    assert {"trace_frontier", "summarize"} <= joined
    for file in folder.iterdir():
        file.unlink()
    assert {"list_languages", "draw_figure3"} <= planned(demo_copy, "--configfile", DEMO)


def test_percentages_that_join_the_survey_get_no_controls_that_need_counts(demo_copy, responses):
    folder, results = demo_copy / "data/languages", demo_copy / "results/demo"
    folder.mkdir(parents=True)
    rows = responses[responses["language"] == "5"]
    counts = pd.crosstab(rows["chip"], rows["term"])
    counts.to_csv(folder / "counts.csv")
    (100 * counts.div(counts.sum(axis=1), axis=0)).to_csv(folder / "percent.csv")
    tests = results / "robustness/control_tests.parquet"
    settings = ["color={added_join_survey: true}", "robustness={controls: 2}"]
    target = str(tests.relative_to(demo_copy))
    snakemake(demo_copy, target, "--configfile", DEMO, "--config", *settings)
    kinds = pd.read_parquet(tests).groupby("language")["control"].agg(set)
    assert kinds["added:counts"] - kinds["added:percent"] == {"matched"}
    assert kinds["5"] == kinds["added:counts"]


def test_intervals_on_request(score, responses, tmp_path):
    rows = responses[responses["language"] == "3"]
    rows.to_csv(tmp_path / "many.csv", index=False)
    rows.drop(columns=["speaker", "language"]).to_csv(tmp_path / "unnamed.csv", index=False)
    many, unnamed = json.loads(
        score(tmp_path / "many.csv", tmp_path / "unnamed.csv", "--intervals", "--json")
    )
    assert (
        many["intervals"]["epsilon"]["low"] < many["epsilon"] < many["intervals"]["epsilon"]["high"]
    )
    assert unnamed["intervals"] is None
