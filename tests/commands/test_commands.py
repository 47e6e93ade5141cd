import subprocess
import sys

import pandas as pd
import pytest
from snakemake.utils import available_cpu_count

import fewwords as library
from fewwords.commands import run
from support import DEMO, ROOT, fewwords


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
    ("profile", "cores"),
    [("jobs: 100", None), ("cores: 1", 1), ("quiet: all", available_cpu_count())],
)
def test_run_keeps_the_limit_of_a_profile(profile, cores, tmp_path):
    (tmp_path / "config.yaml").write_text(profile)
    assert run.snakemake_options(["--profile", str(tmp_path)])[1].cores == cores


def test_run_limits_the_rate_of_local_jobs_only_on_request(tmp_path):
    (tmp_path / "config.yaml").write_text("max-jobs-per-timespan: 2/1m")
    assert run.snakemake_options([])[1].max_jobs_per_timespan is None
    for words in (["--max-jobs-per-timespan", "2/1m"], ["--profile", str(tmp_path)]):
        limit = run.snakemake_options(words)[1].max_jobs_per_timespan
        assert (limit.max_jobs, limit.timespan) == (2, 60)


def test_run_finds_targets_after_the_options_that_take_every_word():
    words = ["toy", "--configfile", str(DEMO), "color", "--config", "seed=1", "game"]
    _, options = run.snakemake_options(words)
    assert options.targets == ["toy", "color", "game"]
    assert (options.configfile, options.config) == ([DEMO], ["seed=1"])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--configfile", DEMO, "mine.yaml"], "cannot read the settings in mine.yaml"),
        (["--configfile", ROOT], "cannot read the settings in"),
        (["--configfile", ROOT / "docs/figure3.png"], "it is not UTF-8 text"),
        (["--config", "x=1"], "--config: Invalid config definition"),
        (["--colour"], "unrecognized arguments: --colour"),
    ],
)
def test_run_names_a_wrong_option(words, message):
    with pytest.raises(library.InputError, match=message):
        run.snakemake_options(list(map(str, words)))
