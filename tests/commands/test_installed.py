"""The package, installed outside the checkout. These tests fetch packages, unlike all others."""

import re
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
    if origin == "wheel":
        follow_the_tutorial(environment, tmp_path, options["env"], study / "results")


def follow_the_tutorial(environment, tmp_path, variables, results):
    """In an empty folder, and with an empty cache."""
    page, folder = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8"), tmp_path / "empty"
    code = "".join(re.findall(r"^```python\n(.*?)^```", page, re.M | re.S))
    folder.mkdir()
    printed = subprocess.check_output(
        [environment / "bin/python", "-c", code],
        cwd=folder,
        env=variables | {"FEWWORDS_CACHE": str(tmp_path / "cache")},
        text=True,
    )
    table1 = pd.read_parquet(results / "color/table1.parquet")
    for row in table1.query("need == 'held_out' and model == 'ib'").itertuples():
        [shown] = re.findall(rf"^{row.metric} +(\S+)$", printed, re.M)
        assert float(shown) == pytest.approx(row.mean, abs=1e-3)
    assert {path.name for path in folder.iterdir()} == set(re.findall(r"\((\w+\.png)\)", page))
