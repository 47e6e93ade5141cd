"""Data flows one way: source, tidy table, mathematics, result table, figure."""

import re

import pytest

from fewwords.pipeline.code import dependencies, imports_of
from fewwords.pipeline.project import PACKAGE
from support import ROOT

MODULES = sorted(
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts)
    for path in PACKAGE.rglob("*.py")
    if path.stem != "__init__"
)
READERS = {"audit", "report"}


def package(module):
    """The top folder of a module. Each study counts as one."""
    return ".".join(module.split(".")[: 1 + module.startswith("studies.")])


def source(module):
    return PACKAGE.joinpath(*module.split(".")).with_suffix(".py").read_text(encoding="utf-8")


def test_the_core_knows_nothing_of_files_plots_or_studies():
    for module in (module for module in MODULES if package(module) == "core"):
        assert {package(name) for name in imports_of(module)} <= {
            "",
            "core",
            "errors",
            "progress",
        }, module
        assert not re.search(r"(import|from) (pyarrow|matplotlib|pathlib)", source(module)), module


def test_only_commands_import_a_study_from_outside():
    for module in (module for module in MODULES if package(module) not in ("commands", "__main__")):
        others = {package(name) for name in imports_of(module)} - {package(module)}
        studies = {name for name in others if name.startswith("studies.")}
        assert not studies | others & (READERS | {"commands"}), module


def test_only_what_starts_and_watches_a_run_imports_snakemake():
    importers = [name for name in MODULES if re.search(r"(import|from) snakemake", source(name))]
    assert importers == [
        "commands.run",
        "pipeline.about",
        "pipeline.supervisor",
        "pipeline.terminal",
    ]


@pytest.mark.parametrize(
    "rules", sorted((ROOT / "workflow/rules").glob("*.smk")), ids=lambda path: path.stem
)
def test_editing_a_figure_reruns_no_table(rules):
    steps = set(re.findall(r'\*\*step\(\s*f?"([\w.]+):', rules.read_text(encoding="utf-8")))
    drawing = {"studies.color.figures.animation", "studies.color.explorer"}
    assert [step for step in steps - drawing if "plotting" in dependencies(step)] == []


def test_only_the_pattern_of_all_rules_has_a_command():
    files = (ROOT / "workflow/rules").glob("*.smk")
    assert [file.name for file in files if b"shell:" in file.read_bytes()] == ["defaults.smk"]
