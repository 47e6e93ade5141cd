"""A results folder loses no user's file, shows nothing stale, and describes itself."""

import json
import platform
import re
import shutil
from base64 import urlsafe_b64encode

import numpy as np
import pandas as pd
import pytest
import yaml

from fewwords.__main__ import main
from fewwords.pipeline.records import is_as_written
from support import DEMO, ROOT, fewwords, planned, snakemake

SETTINGS = """\
results: paper
figures: {dpi: 50}
domains:
  kin: {similarities: similar.csv, gamma: 2, naming: [naming.csv], controls: 2}
"""
RUN = ["kin", "--configfile", "mine.yaml"]


def set_up(folder):
    (folder / "mine.yaml").write_text(SETTINGS)
    (folder / "similar.csv").write_text(",son,niece,aunt\nson,2,1,0\nniece,1,2,1\naunt,0,1,2\n")
    (folder / "naming.csv").write_text(
        "language,speaker,meaning,term\n"
        + "".join(f"Ana,1,{row}\n" for row in ("son,ka", "niece,ka", "aunt,mi"))
        + "".join(f"Bo,1,{row}\n" for row in ("son,ti", "niece,ru", "aunt,ru"))
    )


def put(file, text="mine"):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


def replace_in(file, old, new):
    file.write_text(file.read_text().replace(old, new))


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    set_up(folder := tmp_path_factory.mktemp("first"))
    for name in ("color/added/notes.txt", ".writing-plan", "kin/.writing-thoughts/a.txt"):
        put(folder / "paper" / name)
    # The target follows the file of settings.
    return folder, fewwords("run", "--configfile", "mine.yaml", "kin", cwd=folder)


@pytest.fixture
def copy(first_run, tmp_path):
    """The project as it is often copied: without Snakemake's own account."""
    aside = shutil.ignore_patterns(".snakemake", "color")
    return shutil.copytree(first_run[0], tmp_path / "copy", ignore=aside)


def test_files_beside_the_results_are_left_alone(first_run):
    for name in ("color/added/notes.txt", ".writing-plan", "kin/.writing-thoughts/a.txt"):
        assert (first_run[0] / "paper" / name).read_text() == "mine"


def test_files_in_the_way_stop_the_run_before_any_job(tmp_path):
    set_up(tmp_path)
    names = ["kin/table1.md", "kin/need.parquet/draft.tex", "logs/kin/summarize.log"]
    names += ["about/references.bib", "provenance/kin/table1.parquet.json"]
    files = [put(tmp_path / "paper" / name) for name in names]
    before = set((tmp_path / "paper").rglob("*"))
    message = fewwords("run", *RUN, cwd=tmp_path, succeeds=False)
    assert message.startswith("fewwords: nothing was run")
    assert [name for name in names if f"paper/{name} has no record" not in message] == []
    assert {file.read_text() for file in files} == {"mine"}
    assert set((tmp_path / "paper").rglob("*")) == before


@pytest.mark.parametrize("option", ["--forceall", "--delete-all-output"])
def test_an_edited_result_is_never_deleted(copy, option):
    edited = put(copy / "paper/kin/table1.md")
    message = snakemake(copy, *RUN, option, succeeds=False)
    assert "paper/kin/table1.md has changed since it was written" in message
    assert edited.read_text() == "mine"


def test_a_copy_is_current_under_any_name(copy):
    (copy / "paper").rename(copy / "supplement")
    assert planned(copy, *RUN, "--config", "results=supplement") == set()


@pytest.mark.parametrize(
    ("file", "old", "new", "reruns"),
    [
        ("mine.yaml", "gamma: 2", "gamma: 3", "model_meanings"),
        ("naming.csv", "niece,ru", "niece,ti", "read_domain_naming"),
    ],
)
def test_a_change_is_found_from_the_records_alone(copy, file, old, new, reruns):
    assert main(["audit", str(copy / "paper")]) == 0
    replace_in(copy / file, old, new)
    assert main(["audit", str(copy / "paper")]) == 1
    rules = planned(copy, *RUN)
    assert {reruns, "summarize"} <= rules
    assert ("trace_frontier" in rules) == (file == "mine.yaml")


@pytest.mark.parametrize("key", ["code", "inputs"])
def test_other_code_or_inputs_are_found_from_the_records_alone(copy, key):
    path = copy / "paper/provenance/kin/table1.md.json"
    record = json.loads(path.read_text())
    record[key] = "0123" if key == "code" else dict.fromkeys(record[key], "0123")
    path.write_text(json.dumps(record))
    rules = planned(copy, *RUN)
    assert "summarize" in rules
    assert "gather_scores" not in rules


def test_a_run_of_the_first_release_that_was_killed_before_a_record_goes_on(copy):
    results = copy / "paper"
    (results / "provenance/kin/table1.md.json").unlink()
    (marks := copy / ".snakemake/incomplete").mkdir(parents=True)
    put(marks / urlsafe_b64encode(b"paper/kin/table1.md").decode(), '{"external_jobid": null}')
    draft = put(results / "kin/.writing-ab12_xyz/table1.parquet")
    printed = fewwords("run", *RUN, cwd=copy)
    assert "to paper/logs/set_aside/1/kin/table1.md" in printed
    assert (results / "logs/set_aside/1/kin/table1.md").is_file()
    assert is_as_written(results, results / "kin/table1.md")
    assert not draft.parent.exists()


def test_a_run_ends_with_its_notes_its_headline_and_where_to_look(first_run):
    folder, printed = first_run
    table1 = pd.read_parquet(folder / "paper/kin/table1.parquet")
    [mean] = table1.query("model == 'ib' and metric == 'epsilon'")["mean"]
    assert len(printed.splitlines()) < 12
    assert "naming.csv was read with" in printed
    assert f"kin: Mean ε is {mean:z.3f} bits over 2 languages" in printed
    assert "paper/kin/table1.md" in printed


def test_plain_snakemake_has_the_same_ending_even_with_nothing_to_do(first_run, copy):
    assert snakemake(copy, *RUN).splitlines()[-3:] == first_run[1].splitlines()[-3:]


def test_a_failed_job_is_explained_once_and_no_old_headline_is_shown(copy):
    replace_in(copy / "naming.csv", "niece", "nephew")
    message = fewwords("run", *RUN, cwd=copy, succeeds=False)
    assert message.count("fewwords: naming.csv") == 1
    assert "Mean ε" not in message
    assert len(message.splitlines()) < 12


def test_the_folder_describes_itself(copy):
    about = copy / "paper/about"
    readme = (about / "README.txt").read_text(encoding="utf-8")
    assert f"Python {platform.python_version()}\n" in readme
    assert f"numpy {np.__version__}\n" in readme
    assert "naming.csv was read with" in readme
    cited = (about / "references.bib").read_text(encoding="utf-8")
    assert "zaslavsky2018" in cited
    assert "{wcs," not in cited
    assert yaml.safe_load((about / "settings.yaml").read_bytes())["color"]["variance"] == 64
    assert planned(copy, "kin", "--configfile", about / "settings.yaml") == set()


@pytest.mark.slow
def test_the_pages_of_added_languages_keep_a_users_file(demo_copy):
    results, run = demo_copy / "results/demo", ["color", "--configfile", DEMO]
    rows = pd.read_parquet(results / "color/tidy/responses.parquet").query("language == '2'")
    language = put(demo_copy / "data/languages/mine.csv", rows.to_csv())
    snakemake(demo_copy, *run)
    pages = results / "color/figures/added"
    put(pages / ".DS_Store")
    assert planned(demo_copy, *run) == set()
    mine = put(pages / "sketch.png")
    message = snakemake(demo_copy, *run, "--forcerun", "draw_pages", succeeds=False)
    assert "added/sketch.png has no record" in message

    language.unlink()
    assert "Removed the outdated results in results/demo/color/added" in snakemake(demo_copy, *run)
    assert list(pages.glob("*.png")) == [mine]
    assert not (results / "color/added").exists()


@pytest.mark.real_data
def test_the_folder_names_its_data_and_their_terms(real_run):
    about = real_run("demonstratives", "demonstratives") / "about"
    readme = (about / "README.txt").read_text(encoding="utf-8")
    assert "do not redistribute" in readme
    assert "\n  demonstratives/forms.parquet\n" in readme
    assert "demonstratives/claims.parquet" not in readme
    cited = (about / "references.bib").read_text(encoding="utf-8")
    assert "{chen2023," in cited
    assert "{demonstratives," in cited


def test_every_collection_has_a_citation():
    cited = (ROOT / "config/sources.bib").read_text(encoding="utf-8")
    collections = set(pd.read_csv(ROOT / "config/sources.csv")["collection"])
    assert set(re.findall(r"^@\w+\{(\w+),", cited, re.M)) == collections
