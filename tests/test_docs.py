"""Every command and example in the docs runs, on the published data.

Each page gets a `fewwords init` folder that holds a finished run, so its commands do only the work
that is their own. `run_command` says where the few that cannot run here are run instead.
"""

import re
import runpy
import shlex
import shutil
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

from support import ROOT, fewwords, make, offline_environment, real_data, released
from tiny_model import save_model

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: (\S+))?\n(.*?)^```$", re.M | re.S)
EXAMPLES = [page for page in PAGES if BLOCK.search(page.read_text(encoding="utf-8"))]
LIBRARY = str(ROOT / "workflow")
# The pages of version 0.1.0 whose examples a user's program may have followed.
RELEASED = ["add-a-domain", "add-a-language", "auditing", "compression", "demonstratives", "game"]
RELEASED += ["multivariate", "python", "settings", "toy"]
PEERS = {"embo", "pyppmd", "sib", "threadpoolctl", "torch"}


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    cache = str(tmp_path_factory.mktemp("cache"))
    return offline_environment(real_data()) | {"FEWWORDS_CACHE": cache, "PYTHONPATH": LIBRARY}


def run_command(words, folder, environment):
    match words:
        case ["make", "lint" | "test" | "test-slow"]:
            assert shlex.join(words) in (ROOT / ".ci/run").read_text().splitlines()
        case ["make", *rest]:
            subprocess.run(make(*rest), cwd=folder, env=environment, check=True)
        case ["snakemake", *rest] if "profiles/slurm" in rest:
            # .ci/slurm tries the profile. Here its command is planned for this machine.
            local = [word for word in rest if word not in ("--profile", "profiles/slurm")]
            fewwords("run", *local, "--dry-run", cwd=folder, **environment)
        case ["fewwords", "run", "compression_language_model"]:
            # A folder of the model's name stands in for the download.
            if installed := find_spec("transformers"):
                save_model(folder / "distilbert/distilgpt2", seed=0)
            fewwords(*words[1:], *["--dry-run"] * (not installed), cwd=folder, **environment)
        case ["fewwords", *rest]:
            fewwords(*rest, cwd=folder, **environment)
        case ["python", script, *_] if script.startswith("benchmarks/"):
            # Timings are no test, but a script must still find all that it uses.
            named = re.findall(r"^(?:import|from) (\w+)", (ROOT / script).read_text("utf-8"), re.M)
            if all(map(find_spec, PEERS.intersection(named))):
                import_module(Path(script).stem)
        case _:
            pytest.fail(f"no test runs {shlex.join(words)}")


@pytest.mark.real_data
@pytest.mark.parametrize("page", EXAMPLES, ids=lambda page: page.stem)
def test_examples_run(page, real_run, tmp_path, environment):
    run_page(page, real_run("all").parent, tmp_path, environment)


@pytest.mark.real_data
@pytest.mark.parametrize("name", RELEASED)
def test_the_first_releases_examples_still_run(name, real_run, tmp_path, environment):
    run_page(released(tmp_path) / f"docs/{name}.md", real_run("all").parent, tmp_path, environment)


def run_page(page, finished, tmp_path, environment):
    folder = shutil.copytree(finished, tmp_path / "study")
    fewwords("init", folder)
    python = ""
    for language, name, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if name:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(body, encoding="utf-8")
        elif language == "python":
            python += body
        elif language == "sh":
            for line in body.splitlines():
                run_command(shlex.split(line, comments=True), folder, environment)
    subprocess.run([sys.executable, "-c", python], cwd=folder, env=environment, check=True)
    shutil.rmtree(folder)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    for target, anchor in re.findall(r"\]\(([\w/.-]*)#([^)]+)", page.read_text(encoding="utf-8")):
        text = (page.parent / target if target else page).read_text(encoding="utf-8")
        headings = re.findall(r"^#+ (.+)", text.lower(), re.M)
        assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_reference_is_that_of_the_docstrings():
    made = runpy.run_path(str(ROOT / "docs/reference.py"))["reference"]()
    assert (ROOT / "docs/reference.md").read_text("utf-8") == made, "run python docs/reference.py"
