import os
import shutil

import numpy as np
import pandas as pd
import pytest
import yaml

import fewwords
from fewwords import InputError
from support import ROOT, assert_figures_show_data, planned, snakemake

EXAMPLE = ROOT / "examples/containers"


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("domains")
    (folder / "similar.csv").write_text(
        ",aunt,uncle,niece\naunt,1,.6,.2\nuncle,.6,1,0\nniece,.2,0,1\n"
    )
    (folder / "need.csv").write_text("meaning;count\nNiece;1\naunt;2\nuncle;1\n")
    (folder / "kin {1}.csv").write_text("meaning,Ana,Ben\naunt,x,x\nuncle,x,y\nniece,z,z\n")
    (folder / "part.csv").write_text("meaning,term\naunt,x\nniece,z\n")
    config = yaml.safe_load((EXAMPLE / "config.yaml").read_text())
    config["domain_defaults"] = {"folds": 2, "controls": 10}
    config["domains"]["kin"] = {
        "similarities": "similar.csv",
        "gamma": 3,
        "need": "need.csv",
        "naming": ["kin {1}.csv", "part.csv"],
    }
    (folder / "screen.csv").write_text(
        "chip,Ana,Ben\n#C8283C,r,r\n#d04040,r,o\n#28965a,g,g\n#30a060,g,g\n"
    )
    config["domains"]["screen"] = {"colors": "hex", "naming": "screen.csv"}
    (folder / "mine.yaml").write_text(yaml.safe_dump(config))
    snakemake(folder, "domains", "--configfile", "mine.yaml")
    return folder / "results"


def test_the_workflow_agrees_with_the_python_interface(results):
    weights = np.exp(3 * np.array([[1, 0.6, 0.2], [0.6, 1, 0], [0.2, 0, 1]]))
    frontier = fewwords.frontier([0.5, 0.25, 0.25], weights / weights.sum(axis=1, keepdims=True))
    fit = frontier.fit([[1, 0, 0], [0.5, 0.5, 0], [0, 0, 1]])
    rows = (
        pd.read_parquet(results / "kin/languages.parquet")
        .query("need == 'given'")
        .set_index("name")
    )
    assert rows.loc["kin {1}", list(vars(fit))].tolist() == pytest.approx(
        list(vars(fit).values()), abs=1e-5
    )
    assert rows["coverage"].tolist() == [1, 2 / 3]
    assert rows["included"].all()
    assert rows.loc["kin {1}", "major_terms"] == 3


def test_the_example_is_cross_validated_and_beats_its_permutations(results):
    scores = pd.read_parquet(results / "containers/languages.parquet")
    controls = pd.read_parquet(results / "containers/controls.parquet")
    permuted = controls.query("control == 'permuted'").groupby("language")["epsilon"].mean()
    assert scores.groupby("need").size().to_dict() == {"held_out": 5, "li": 5, "uniform": 5}
    assert (scores.query("need == 'li'").set_index("language")["epsilon"] < permuted).all()
    assert set(controls.groupby(["language", "control"]).size()) == {10}
    assert_figures_show_data(results, "containers/figures/plane")


def test_table_1_averages_only_languages_that_name_the_same_meanings(results):
    whole = pd.read_parquet(results / "kin/languages.parquet").query("coverage == 1")
    table1 = pd.read_parquet(results / "kin/table1.parquet").query("model == 'ib'")
    epsilon = table1.query("metric == 'epsilon'").set_index("need")
    assert epsilon["mean"].to_dict() == whole.set_index("need")["epsilon"].to_dict()
    assert epsilon["median"].tolist() == epsilon["mean"].tolist()
    assert set(epsilon["languages"]) == {1}
    said = (results / "kin/table1.md").read_text(encoding="utf-8")
    assert "scores depend on those: part." in said
    assert "exp(3 × similarity), from similar.csv" in said
    assert "the weights in need.csv" in said


def test_a_domain_of_screen_colors_scores_as_the_library_does(results):
    model = fewwords.color.model(stimuli=["#c8283c", "#d04040", "#28965a", "#30a060"])
    expected = model.score(results.parent / "screen.csv").drop(columns="included").iloc[0]
    row = pd.read_parquet(results / "screen/languages.parquet").iloc[0]
    assert row[expected.index].tolist() == pytest.approx(expected.tolist(), abs=1e-5)
    stored = fewwords.Model.from_results(results / "screen", "uniform")
    pd.testing.assert_frame_equal(stored.colors, model.colors, check_like=True)
    assert_figures_show_data(results, "screen/figures/maps")


def test_probabilities_that_do_not_sum_to_one_are_named(tmp_path):
    (path := tmp_path / "beliefs.csv").write_text(",x,y\na,0.33,0.66\nb,0.5,0.2\n")
    with pytest.raises(InputError, match=r"the row of 'b' must sum to one, but sums to 0\.7"):
        fewwords.Model.from_probabilities(path)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{mine: {naming: a.csv}}", "exactly one of probabilities"),
        ("{mine: {naming: a.csv, probabilities: absent.csv}}", "which does not exist"),
        ("{color: {naming: a.csv, probabilities: b.csv}}", "is taken"),
    ],
)
def test_faulty_entries_are_named(tmp_path, entry, message):
    printed = snakemake(tmp_path, "domains", "--config", f"domains={entry}", succeeds=False)
    assert message in printed
    assert "Traceback" not in printed


def test_a_last_meaning_called_all_is_no_total(tmp_path):
    (path := tmp_path / "naming.csv").write_text("meaning,Ana,Ben\nfew,a,a\nmost,a,b\nall,b,b\n")
    model = fewwords.Model(pd.DataFrame(np.eye(3), ["few", "most", "all"]))
    assert len(model.read(path).responses) == 6


def test_a_file_replaced_by_an_older_one_is_read_again(results, tmp_path):
    folder = shutil.copytree(results.parent, tmp_path / "copy")
    arguments = "kin", "--configfile", "mine.yaml"
    (folder / "need.csv").touch()
    assert planned(folder, *arguments) == set()
    for name in ("similar.csv", "need.csv", "part.csv"):
        (folder / name).write_text((folder / name).read_text() + "\n")
        os.utime(folder / name, (0, 0))
    readers = {"model_meanings", "read_domain_need", "read_domain_naming"}
    assert readers <= planned(folder, *arguments)
