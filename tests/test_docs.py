"""Every command and example in the docs runs.

Each page runs in a fresh `fewwords init` folder. Commands that start the workflow are planned but
not carried out, since the workflow has tests of its own. The survey is the made-up one.
"""

import re
import shlex
import subprocess
import sys

import pytest

from support import DEMO, ROOT, fewwords, offline_environment

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: (\S+))?\n(.*?)^```$", re.M | re.S)


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return str(tmp_path_factory.mktemp("cache"))


def run_command(words, folder, cache):
    match words:
        case ["fewwords", "run", *rest] | ["snakemake", *rest]:
            if "profiles/slurm" not in rest:
                fewwords("run", "--dry-run", *rest, cwd=folder)
        case ["fewwords", "score", *rest]:
            fewwords("score", *rest, "--configfile", DEMO, cwd=folder, FEWWORDS_CACHE=cache)
        case ["fewwords", *rest]:
            fewwords(*rest, cwd=folder, FEWWORDS_CACHE=cache)
        case ["make", *rest]:
            subprocess.run(["make", "--dry-run", *rest], cwd=ROOT, check=True, capture_output=True)
        case ["python" | ".venv/bin/python", script, *_] if script.endswith(".py"):
            assert (ROOT / script).is_file()


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_examples_run(page, demo, tmp_path, cache):
    fewwords("init", tmp_path)
    text, python = page.read_text(encoding="utf-8"), ""
    if "fewwords audit" in text or "read_parquet" in text:
        (tmp_path / "results").symlink_to(demo / "results/demo")
    for language, name, body in BLOCK.findall(text):
        if name:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(body, encoding="utf-8")
        elif language == "python":
            python += body
        elif language == "sh":
            for line in body.replace("\\\n", "").splitlines():
                run_command(shlex.split(line, comments=True), tmp_path, cache)
    environment = offline_environment() | {"PYTHONPATH": str(ROOT / "workflow")}
    subprocess.run([sys.executable, "-c", python], cwd=tmp_path, env=environment, check=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
