"""What users stored with version 0.1.0 still opens. `test_docs.py` runs that version's examples."""

import shutil
import subprocess
import sys

import pandas as pd
import pytest

from fewwords import Model
from support import fewwords, offline_environment, released, snakemake

pytestmark = pytest.mark.slow
SETTINGS = ["--configfile", "config/demo.yaml", "examples/containers/config.yaml"]
KEPT = ["coverage", "complexity", "accuracy", "epsilon"]


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """A folder that the release set up and ran, with a language, a domain and a compressed file."""
    release, folder = released(tmp_path_factory.mktemp("release")), tmp_path_factory.mktemp("old")
    environment = offline_environment() | {"PYTHONPATH": str(release / "workflow")}

    def old(*words):
        command = [sys.executable, "-m", "fewwords", *words]
        subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)

    old("init", ".")
    shutil.copy(folder / "examples/color/fieldwork.csv", folder / "data/languages")
    old("run", "color", "containers", *SETTINGS)
    old("compress", "examples/color/fieldwork.csv", "fieldwork.fwz")
    return folder


def scores(folder, domain):
    table = pd.read_parquet(folder / "results/demo" / domain / "languages.parquet")
    return table.set_index(["need", "language"])[KEPT]


def test_its_results_pass_the_audit_and_give_models(stored):
    assert "other code" in fewwords("audit", stored / "results/demo")
    model = Model.from_results(stored / "results/demo/color")
    found = model.score(stored / "data/languages/fieldwork.csv")[KEPT].iloc[0]
    assert found.tolist() == pytest.approx(scores(stored, "color").loc["li", "added:fieldwork"])


def test_its_folder_runs_again_with_its_own_settings_to_the_same_scores(stored, tmp_path):
    folder = shutil.copytree(stored, tmp_path / "copy")
    snakemake(folder, *SETTINGS)
    assert "other code" not in fewwords("audit", folder / "results/demo")
    for domain in ("color", "containers"):
        pd.testing.assert_frame_equal(scores(folder, domain), scores(stored, domain), atol=2e-3)


def test_its_compressed_file_is_restored(stored, tmp_path):
    fewwords("decompress", stored / "fieldwork.fwz", tmp_path / "restored")
    original = stored / "examples/color/fieldwork.csv"
    assert (tmp_path / "restored").read_bytes() == original.read_bytes()
