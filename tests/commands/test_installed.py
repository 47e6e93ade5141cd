"""The package, installed outside the checkout. These tests fetch packages, unlike all others."""

import subprocess
import sys

import pandas as pd
import pytest

from support import ROOT, offline_environment, real_data

pytestmark = [pytest.mark.real_data, pytest.mark.slow]


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_package_reproduces_the_color_paper(tmp_path, origin):
    mirror, environment, study = real_data("wcs"), tmp_path / "env", tmp_path / "my 'étude' (2)"
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    pip = [environment / "bin/python", "-m", "pip", "--quiet"]
    package = f"git+{ROOT.as_uri()}"
    if origin == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
        [package] = tmp_path.glob("*.whl")
    pins = ["--constraint", ROOT / "envs/requirements.txt"]
    subprocess.run([*pip, "install", *pins, package], check=True)

    options = {"env": offline_environment(mirror) | {"PYTHONPATH": ""}, "check": True}
    subprocess.run([environment / "bin/fewwords", "init", study], **options)
    subprocess.run([environment / "bin/fewwords", "run", "color", "--quiet"], cwd=study, **options)
    verdicts = pd.read_parquet(study / "results/color/claims.parquet").set_index("id")["verdict"]
    assert set(verdicts[["excluded", "ib_beta", "ib_gnid"]]) == {"reproduced"}
    assert verdicts["ib_epsilon"] == "close"
