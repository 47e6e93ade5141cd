"""What a job gets under `--sdm conda`. Building the environment takes conda and a network."""

import subprocess
import sys

import yaml

from fewwords.pipeline.environment import library_alone, self_contained
from support import ROOT


def test_the_environment_names_no_other_file(tmp_path):
    environment = yaml.safe_load(self_contained(tmp_path).read_bytes())
    pins = (ROOT / "envs/requirements.txt").read_text(encoding="utf-8").splitlines()
    assert environment["dependencies"][-1] == {"pip": pins}


def test_a_bare_python_finds_the_library_and_nothing_else(tmp_path):
    folder = library_alone(tmp_path)
    assert [path.name for path in library_alone(tmp_path).iterdir()] == ["fewwords"]
    command = [sys.executable, "-S", "-P", "-c", "import fewwords"]
    subprocess.run(command, env={"PYTHONPATH": str(folder)}, check=True)
