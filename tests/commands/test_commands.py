import os
import subprocess
import sys
from argparse import Namespace

import pandas as pd
import pytest

import fewwords as library
from fewwords.commands import run
from support import ROOT, fewwords


def test_help_imports_nothing_heavy():
    code = "import sys, fewwords.__main__ as m; m._parser(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "workflow", text=True)
    assert not {"numpy", "pandas", "snakemake", "matplotlib"} & set(loaded.split())
    assert "score" in fewwords("--help")


@pytest.mark.parametrize(
    ("name", "read"), [("out.csv", pd.read_csv), ("out.parquet", pd.read_parquet)]
)
def test_frontier_of_a_joint_table(tmp_path, name, read):
    (tmp_path / "joint.csv").write_text(",x,y\na,27,3\nb,1,9\nnever,0,0\n")
    fewwords("frontier", "joint.csv", "--out", name, cwd=tmp_path)
    expected = library.frontier([0.75, 0.25], [[0.9, 0.1], [0.1, 0.9]])
    for column in ("beta", "complexity", "accuracy", "words"):
        assert read(tmp_path / name)[column].to_numpy() == pytest.approx(getattr(expected, column))


def test_frontier_never_overwrites_its_input(tmp_path):
    (table := tmp_path / "joint.csv").write_text(",x,y\na,1,0\nb,0,1\n")
    assert "also an input" in fewwords("frontier", table, "--out", table, succeeds=False)
    assert table.read_text().startswith(",x,y")


def test_init_overwrites_nothing_and_run_uses_the_folders_settings(tmp_path):
    folder = tmp_path / "my 'étude'"
    (folder / "config").mkdir(parents=True)
    (folder / "config/config.yaml").write_text("results: elsewhere\n")
    fewwords("init", folder)
    assert (folder / "config/config.yaml").read_text() == "results: elsewhere\n"
    assert (folder / "examples/containers/naming.csv").is_file()
    assert "elsewhere/color/table1.md" in fewwords("run", "--dry-run", "color", cwd=folder)


@pytest.mark.parametrize(
    ("profile", "expected"),
    [("jobs: 100", []), ("cores: 1", []), ("quiet: all", ["--cores", "all"])],
)
def test_run_keeps_the_limit_of_a_profile(profile, expected, tmp_path, monkeypatch):
    (tmp_path / "config.yaml").write_text(profile)
    started = []
    monkeypatch.setattr(os, "execv", lambda _, words: started.extend(words))
    run.run(Namespace(words=["--profile", str(tmp_path)]))
    assert started[3 : started.index("--snakefile")] == expected
