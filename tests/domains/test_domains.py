import os
import shutil

import numpy as np
import pandas as pd
import pytest
import yaml

import fewwords
from fewwords import InputError
from fewwords.studies.domains.tables import model_meanings, read_domain_naming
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
    (folder / "mine.yaml").write_text(yaml.safe_dump(config))
    snakemake(folder, "containers", "kin", "--configfile", "mine.yaml")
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


def test_probabilities_that_do_not_sum_to_one_are_named(tmp_path):
    (path := tmp_path / "beliefs.csv").write_text(",x,y\na,0.33,0.66\nb,0.5,0.2\n")
    with pytest.raises(InputError, match=r"the row of 'b' must sum to one, but sums to 0\.7"):
        model_meanings(path, "probabilities", None, None)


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
    stimuli = pd.DataFrame({"meaning": ["few", "most", "all"]})
    assert len(read_domain_naming(stimuli, [path], {})["responses"]) == 6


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
