"""What a domain and the command get beyond scores, against the library."""

import json

import numpy as np
import pandas as pd
import pytest
import yaml

import fewwords
from fewwords.__main__ import main
from support import ROOT, assert_figures_show_data, snakemake

GROUPS, PRONOUNS = ROOT / "examples/two_groups", ROOT / "examples/pronouns"


@pytest.fixture(scope="module")
def colors():
    return fewwords.color.model(stimuli=GROUPS / "colors.csv")


@pytest.fixture(scope="module")
def groups(colors):
    return colors.read(GROUPS / "responses.csv").grouped("generation")


@pytest.fixture(scope="module")
def results(tmp_path_factory, colors):
    folder = tmp_path_factory.mktemp("statistics")
    pd.DataFrame({"responses": np.arange(32) + 1}, colors.labels).to_csv(folder / "needs.csv")
    blues = {
        "colors": str(GROUPS / "colors.csv"),
        "naming": str(GROUPS / "responses.csv"),
        "comparisons": {"age": {"by": "generation", "first": "older", "second": "younger"}},
        "language_needs": "needs.csv",
        "search": [32],
    }
    pronouns = {
        "coordinates": str(PRONOUNS / "meanings.csv"),
        "width": 0.4,
        "naming": str(PRONOUNS / "pronouns.csv"),
    }
    defaults = {"controls": 9, "resamples": 50, "shuffles": 99}
    config = {"domains": {"blues": blues, "pronouns": pronouns}, "domain_defaults": defaults}
    (folder / "mine.yaml").write_text(yaml.safe_dump(config))
    snakemake(folder, "domains", "--configfile", "mine.yaml")
    return folder / "results"


@pytest.mark.slow
def test_an_experiment_gets_the_librarys_statistics(results, colors, groups):
    def table(name):
        return pd.read_parquet(results / f"blues/{name}.parquet")

    test = fewwords.compare(colors, groups, "older", "younger", 99)
    columns = ["difference", "by_chance", "p"]
    assert table("comparisons")[columns].to_numpy() == pytest.approx(test[columns], abs=1e-4)
    scores = colors.score(GROUPS / "responses.csv", True, controls="matched", draws=9, resamples=50)
    [low] = table("intervals").query("metric == 'epsilon'")["low"]
    [p] = table("control_tests").query("control == 'matched'")["gnid_p"]
    assert [low, p] == pytest.approx(scores.iloc[0][["epsilon_low", "gnid_p"]].tolist(), abs=1e-4)
    own = colors.with_need(np.arange(32) + 1).score(GROUPS / "responses.csv")
    assert table("own_needs")["epsilon"].item() == pytest.approx(own["epsilon"].item(), abs=1e-4)
    assert table("search")["value"].tolist() == [32, 64]
    methods = (results / "blues/methods.md").read_text(encoding="utf-8")
    for said in ("σ² = 64", "50 resamples", "99 times", "a need of its own"):
        assert said in methods
    assert_figures_show_data(results, *(f"blues/figures/{name}" for name in ("scores", "search")))


@pytest.mark.slow
def test_a_typology_gets_its_paradigms_and_no_statistic_that_needs_speakers(results):
    model = fewwords.Model.from_coordinates(PRONOUNS / "meanings.csv", 0.4)
    expected = fewwords.paradigms(model, PRONOUNS / "pronouns.csv")
    stored = pd.read_parquet(results / "pronouns/paradigms.parquet").set_index("paradigm")
    assert stored[["languages", "rank"]].equals(expected[["languages", "rank"]])
    assert stored["languages"].sum() == 120
    assert pd.read_parquet(results / "pronouns/hard_frontier.parquet")["exact"].all()
    assert pd.read_parquet(results / "pronouns/intervals.parquet").empty
    kinds = set(pd.read_parquet(results / "pronouns/control_tests.parquet")["control"])
    assert kinds == {"permuted", "prototypes"}
    assert_figures_show_data(results, "pronouns/figures/paradigms/paradigms")
    assert main(["audit", str(results)]) == 0


def test_the_command_compares_groups_as_the_library_does(colors, groups, capsys):
    words = ["score", GROUPS / "responses.csv", "--stimuli", GROUPS / "colors.csv"]
    words += ["--group-by", "generation", "--compare", "Older", "younger", "--shuffles", 99]
    words += ["--controls", "permuted", "--methods"]
    assert main([*map(str, words), "--json"]) == 0
    older, younger = json.loads(capsys.readouterr().out)
    test = fewwords.compare(colors, groups, "older", "younger", 99)
    assert older["comparison"] == younger["comparison"]
    assert older["comparison"]["epsilon"]["p"] == test.at["epsilon", "p"]
    assert younger["gnid_p"] == colors.score(groups, controls="permuted").at["younger", "gnid_p"]
    assert main(list(map(str, words))) == 0
    assert "older (12 speakers) with younger (18 speakers)" in capsys.readouterr().out


def test_the_command_takes_a_need_for_each_language_but_no_common_frontier(
    colors, groups, tmp_path, capsys
):
    needs = pd.DataFrame({"older": np.arange(32) + 1, "younger": 1}, colors.labels)
    needs.to_csv(tmp_path / "needs.csv")
    words = ["score", GROUPS / "responses.csv", "--stimuli", GROUPS / "colors.csv", "--json"]
    words += ["--group-by", "generation", "--language-needs", tmp_path / "needs.csv"]
    assert main(list(map(str, words))) == 0
    expected = colors.with_need(needs["older"]).score(groups["older"])["epsilon"].item()
    assert json.loads(capsys.readouterr().out)[0]["epsilon"] == pytest.approx(expected)
    for common in (["--plot", tmp_path / "plane.png"], ["--compare", "older", "younger"]):
        assert main(list(map(str, words + common))) != 0
        assert "against one frontier" in capsys.readouterr().err
