import json

import numpy as np
import pandas as pd
import pytest
import yaml

from fewwords import InputError, mutual_information
from fewwords.__main__ import main
from fewwords.reading.joint import read_records
from fewwords.studies.multivariate.figures import draw_hierarchy
from fewwords.studies.multivariate.own import analyse
from support import ROOT, assert_figures_show_data, snakemake

EXAMPLE = ROOT / "examples/multivariate"
TWO_WAY = {
    "axes": ["person", "drink"],
    "clusters": {"T": 2},
    "g_in": {"T": "person"},
    "g_out": {"drink": "T"},
    "beta": 10,
}


def groups_of(memberships, variable):
    own = memberships[memberships["assigned"] & (memberships["variable"] == variable)]
    return sorted(own.groupby("cluster")["value"].agg(sorted))


@pytest.mark.slow
def test_the_examples_own_graph_runs_without_a_download(tmp_path):
    snakemake(tmp_path, "multivariate_own", "--configfile", EXAMPLE / "config.yaml")
    folder = tmp_path / "results/multivariate/own/dialects"
    memberships = pd.read_parquet(folder / "memberships.parquet")
    assert groups_of(memberships, "dialect") == [["Ashby", "Corley"], ["Brook", "Dale", "Elm"]]
    assert ["basin", "bowl"] in groups_of(memberships, "kind")
    assert ["tasi", "tazi"] in groups_of(memberships, "synonyms")
    totals = memberships.groupby(["variable", "value"])["probability"].sum()
    assert totals.to_numpy() == pytest.approx(1)
    cells = pd.read_parquet(folder / "compressed.parquet")
    table = cells.pivot_table("probability", "parent_values", "child_value", fill_value=0)
    information = pd.read_parquet(folder / "solutions.parquet")["information"].item()
    assert mutual_information(table) == pytest.approx(information)
    assert_figures_show_data(tmp_path / "results", "multivariate/own/dialects/figures/members")


@pytest.mark.parametrize(
    ("search", "splits", "merges"),
    [("restarts", 0, 0), ("annealing", 1, 0), ("agglomeration", 0, 3)],
)
def test_every_search_runs_on_a_two_way_table(search, splits, merges):
    tables = analyse(EXAMPLE / "drinks.csv", "mine", TWO_WAY | {"search": search, "restarts": 2}, 0)
    assert groups_of(tables["memberships"], "T") == [["Ana", "Ben", "Eli"], ["Cem", "Dina"]]
    assert (len(tables["splits"]), len(tables["merges"])) == (splits, merges)
    figure = draw_hierarchy(tables["splits"], tables["solutions"], tables["memberships"], "mine")
    assert len(figure.axes[0].lines) == 1 + splits


def test_a_fault_names_its_entry():
    entry = yaml.safe_load((EXAMPLE / "config.yaml").read_text())["multivariate"]["analyses"]
    entry["dialects"]["g_in"]["kind"] = "thing"
    with pytest.raises(
        InputError, match=r"analyses\.dialects: .*no column 'thing' among 'village'"
    ):
        analyse(EXAMPLE / "naming.csv", "dialects", entry["dialects"], 0)


def test_records_are_read_as_people_save_them(tmp_path):
    text = "My survey;;;\n\nNote;Home Town;Term;N\n;007;NA;1,5\nNote;Home Town;Term;N\nx;7;=a;0,5\n"
    (path := tmp_path / "records.csv").write_text(text, encoding="utf-16")
    joint = read_records(path, ["home_town", "term"], "n")
    assert [values.tolist() for values in joint.values.values()] == [["007", "7"], ["NA", "=a"]]
    assert joint.probability.tolist() == pytest.approx([0.75, 0.25])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,n\nx,y,1\nx,,2\n", "row 3: this row has no value under 'b'"),
        ("a,b,n\nx,y,-1\n", "row 2: -1 is negative"),
        ("a,b,n\nx,y,\n", "row 2: a number is missing"),
        ("a,b,n\nx,y,1\nx,y,3,1\n", "row 3: '1' is under no header"),
        ("a,b,A,n\nx,y,z,1\n", "names 'a' twice"),
        ("a,b,n\n", "no row"),
    ],
)
def test_faulty_records_are_named(tmp_path, text, message):
    (path := tmp_path / "records.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_records(path, ["a", "b"], "n")


def test_the_command_reports_what_its_labels_keep(tmp_path, capsys):
    (path := tmp_path / "t.csv").write_text(
        ",x,y,z\n01,5,4,0\n1,1,0,7\nnever,0,0,0\né,4,4,1\n", "utf-8"
    )
    assert main(["cluster", str(path), "--rows", "2", "--columns", "2", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["rows"] == {"01": 1, "1": 2, "never": 1, "é": 1}
    assert found["columns"] == {"x": 1, "y": 1, "z": 2}
    assert found["information"] == pytest.approx(
        mutual_information(np.array([[17, 1], [1, 7]]) / 26)
    )


def test_the_command_lists_clusters_and_refuses_too_many(capsys):
    command = [
        "cluster",
        str(EXAMPLE / "drinks.csv"),
        "--restarts",
        "3",
        "--rows",
        "2",
        "--columns",
    ]
    assert main([*command, "2"]) == 0
    assert "   2  cocoa, juice, soda\n" in capsys.readouterr().out
    assert main([*command, "6"]) == 1
    assert "--columns must be from 1 to the table's 5 columns" in capsys.readouterr().err


def test_values_that_look_alike_stay_apart_and_are_named(tmp_path, caplog):
    caplog.set_level("INFO")
    (path := tmp_path / "records.csv").write_text("a,b\ncup,x\nCUP,y\ncup,y\n")
    assert read_records(path, ["a", "b"], None).values["a"].tolist() == ["cup", "CUP"]
    assert "'cup' and 'CUP' as different values under 'a'" in caplog.text
