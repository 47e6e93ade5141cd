"""What tests share: running the workflow, and finding the published data."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "23170f8"
DEMO = ROOT / "config" / "demo.yaml"
# Text that a page, a figure or a spreadsheet might take for its own.
HOSTILE_NAME, HOSTILE_TERM = "=1+1 </script><img src=x onerror=alert(1)> $x^$", "<b>$k^$"
SWEEP = {"channels": ["reinforce"], "percentiles": [10, 60], "seeds": 8, "steps": 150}
TINY_GAME = {
    "settings": {
        "recommended": SWEEP | {"vocabulary": 6, "runs_per_job": 9},
        "gentle": None,
        "short": None,
    },
    "judged_settings": ["recommended"],
    "success_bar": 0.8,
    "shown_languages": ["Synthetic 1", "Synthetic 4", "Synthetic 10"],
    "resamples": 100,
}


def offline_environment(mirrors=""):
    """No test reaches a real address: every request beyond loopback goes to a closed port."""
    closed = dict.fromkeys(["http_proxy", "https_proxy"], "http://127.0.0.1:9")
    return os.environ | closed | {"no_proxy": "127.0.0.1", "FEWWORDS_MIRRORS": str(mirrors)}


def use_dead_addresses(folder):
    """Give ``folder`` a table of sources whose every address is a closed port on loopback."""
    sources = (ROOT / "config/sources.csv").read_text(encoding="utf-8")
    (folder / "config").mkdir()
    (folder / "config/sources.csv").write_text(sources.replace("https://", "http://127.0.0.1:9/"))


def snakemake(folder, *arguments, mirrors="", project=ROOT, cores=2, succeeds=True):
    """Run the workflow in ``folder`` and return what it printed."""
    command = [sys.executable, "-m", "snakemake", "--snakefile", project / "Snakefile"]
    done = subprocess.run(
        [*command, "--cores", str(cores), *arguments],
        cwd=folder,
        env=offline_environment(mirrors),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert (done.returncode == 0) == succeeds, done.stdout[-6000:]
    return done.stdout


def copy_of_project(folder):
    """A checkout to edit, for `snakemake(..., project=folder)`."""
    aside = shutil.ignore_patterns("raw", "__pycache__")
    for name in ("workflow", "config", "data", "envs", "profiles"):
        shutil.copytree(ROOT / name, folder / name, ignore=aside)
    shutil.copy(ROOT / "Snakefile", folder)
    return folder


def released(folder):
    """Unpack version 0.1.0 into ``folder``. Skips the test in a copy without the history."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("the first release is not in this copy's history")
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    return folder


def make(*words):
    """The README's command, for any folder, with this environment standing in for `.venv`."""
    installed = ["--assume-old=install", f"BIN={shlex.quote(str(Path(sys.executable).parent))}"]
    # Without the options of a `make test` that is running this.
    alone = ["env", "-u", "MAKEFLAGS", "-u", "ARGS"]
    return [*alone, "make", f"--file={ROOT / 'Makefile'}", *installed, *words]


def planned(folder, *arguments, **options):
    """The rules that a run would carry out."""
    plan = snakemake(folder, "--dry-run", *arguments, **options)
    return set(re.findall(r"^(?:local)?rule (\w+):", plan, re.M))


def _raw_files(*collections):
    """For each folder that may hold raw files, whether it has each file of these collections."""
    sources = pd.read_csv(ROOT / "config" / "sources.csv", index_col="collection")
    files = sources.loc[list(collections) or slice(None), "file"]
    mirrors = os.environ.get("FEWWORDS_MIRRORS", "../shared/data").split(os.pathsep)
    folders = [(ROOT / name).resolve() for name in ["data/raw", *filter(None, mirrors)]]
    return {folder: [(folder / file).is_file() for file in files] for folder in folders}


def real_data_is_required():
    """In CI, any raw file at hand shows that the tests on real data were meant to run."""
    return bool(os.environ.get("CI")) and any(map(any, _raw_files().values()))


def real_data(*collections):
    """A folder that holds these collections of raw files, or all. Skips the test without one."""
    for folder, present in _raw_files(*collections).items():
        if all(present):
            return folder
    lacking = f"no folder has all the raw files of {', '.join(collections) or 'the studies'}"
    if real_data_is_required():
        pytest.fail(f"some raw files are at hand, but {lacking}", pytrace=False)
    pytest.skip(lacking)


def assert_figures_show_data(results, *names):
    """These figures, or else all of the run's, were drawn with something in every panel."""
    assert all((results / f"{name}.png").is_file() for name in names)
    logs = "".join(log.read_text(encoding="utf-8") for log in results.glob("logs/**/*.log"))
    empty = re.findall(r"^(.*)\.png has nothing to show in (.*)", logs, re.M)
    empty = [(path, panels) for path, panels in empty if not names or path.endswith(names)]
    assert not empty, empty


def fewwords(*arguments, cwd=None, succeeds=True, **environment):
    """Run the command, and return its output or, if it should fail, its message."""
    done = subprocess.run(
        [sys.executable, "-m", "fewwords", *map(str, arguments)],
        cwd=cwd,
        env=offline_environment() | {"PYTHONPATH": str(ROOT / "workflow")} | environment,
        capture_output=True,
        text=True,
    )
    assert (done.returncode == 0) == succeeds, done.stderr[-6000:]
    assert "Traceback" not in done.stderr
    return done.stdout if succeeds else done.stderr


def assert_same_tables(first, second):
    names = sorted(path.relative_to(first) for path in first.glob("results/**/*.parquet"))
    assert len(names) > 30
    for name in names:
        tables = (pd.read_parquet(folder / name) for folder in (first, second))
        pd.testing.assert_frame_equal(*tables, check_exact=True, obj=str(name))
