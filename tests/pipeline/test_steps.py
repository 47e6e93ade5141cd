"""Every rule names a function that takes just what the rule gives it. No job runs here."""

import inspect
import json
import re
import shlex
from importlib import import_module
from typing import get_type_hints

import pytest
import yaml

from support import DEMO, ROOT, snakemake

EXTRAS = ["berlin_kay", "animation", "compression_language_model"]


def plan(folder, *arguments):
    """Each planned job's rule, with what would be handed to `pipeline.start`."""
    printed = snakemake(folder, "--dry-run", "--printshellcmds", *arguments)
    jobs = re.findall(r"^(?:local)?rule (\w+):\n(?:.+\n)*?.*pipeline\.start (.*)", printed, re.M)
    return [(rule, *map(json.loads, shlex.split(command)[:2])) for rule, command in jobs]


@pytest.fixture(scope="module")
def jobs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("steps")
    (folder / "data/languages").mkdir(parents=True)
    (folder / "data/languages/mine.csv").touch()
    annealed = yaml.safe_load((ROOT / "examples/multivariate/config.yaml").read_bytes())
    for analysis in annealed["multivariate"]["analyses"].values():
        analysis["search"] = "annealing"
    entry = dict.fromkeys(["need", "language_needs"], "data/languages/mine.csv")
    entry["comparisons"] = {"pair": {"first": "a", "second": "b"}}
    given = annealed | {"domains": {"containers": entry}}
    (folder / "given.yaml").write_text(yaml.safe_dump(given))
    containers = ROOT / "examples/containers/config.yaml"
    real = plan(folder, "all", *EXTRAS, "--configfile", containers, "given.yaml")
    return real + plan(folder, "--configfile", DEMO)


def test_the_plans_reach_every_rule(jobs):
    rules = "".join(file.read_text("utf-8") for file in (ROOT / "workflow/rules").glob("*.smk"))
    assert {job[0] for job in jobs} == set(re.findall(r"^ *use rule \w+ as (\w+)", rules, re.M))


def test_every_step_takes_its_rules_inputs_and_settings(jobs):
    for rule, step, files in jobs:
        module, _, name = step["step"].partition(":")
        function = getattr(import_module(f"fewwords.{module}"), name)
        inputs = files["inputs"] | step["user_files"]
        settings = step["settings"].keys() - {"dpi", "digest"}
        try:
            inspect.signature(function).bind(**inputs, **dict.fromkeys(settings))
        except TypeError as error:
            pytest.fail(f"the rule {rule} does not fit {step['step']}: {error}")
        assert inputs.keys() <= get_type_hints(function).keys(), rule
