"""A new study is its own folder, its rule file and its settings."""

import pytest

from support import copy_of_project, planned, snakemake

FILES = {
    "workflow/fewwords/studies/coins/__init__.py": "",
    "workflow/fewwords/studies/coins/study.yaml": """
title: Tossing coins
question: How much does a toss tell?
citation: an example
bibtex: "@misc{coins, title = {An example}}"
explorer: true
""",
    "workflow/fewwords/studies/coins/explorer.html": '<p id="coin">Toss it.</p>',
    "workflow/fewwords/studies/coins/explorer.js": 'import { dataOf } from "report/dom";',
    "workflow/fewwords/studies/coins/tosses.py": """
import fewwords
from fewwords.claims import Finding, findings_table

def measure(sides):
    bits = fewwords.entropy([1 / sides] * sides)
    return {"findings": findings_table({"toss": Finding(bits)}), "explorer": str(sides)}
""",
    "workflow/rules/coins.smk": """
use rule run_step as toss_coins with:
    output:
        findings="<results>/coins/findings.parquet",
        explorer="<results>/explorers/coins.json",
    log: "<logs>/coins/toss.log"
    params: **step("studies.coins.tosses:measure", sides=config["coins"]["sides"])

rule coins:
    input: "<results>/coins/claims.parquet"
""",
    "workflow/schemas/coins.yaml": "properties: {sides: {type: integer}}",
}


@pytest.fixture
def project(tmp_path):
    project = copy_of_project(tmp_path / "project")
    for name, text in FILES.items():
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).write_text(text)
    claims = (project / "config/claims.csv").read_text(encoding="utf-8")
    row = {"study": "coins", "id": "toss", "role": "result", "claim": "A bit", "published": "1"}
    cells = [row.get(column, "") for column in claims.partition("\n")[0].split(",")]
    (project / "config/claims.csv").write_text(f"{claims}{','.join(cells)}\n", encoding="utf-8")
    with (project / "config/config.yaml").open("a", encoding="utf-8") as settings:
        settings.write("\ncoins:\n  sides: 2\n")
    return project


def test_it_joins_the_default_target(project, tmp_path):
    assert "toss_coins" in planned(tmp_path, project=project)


@pytest.mark.slow
def test_it_is_judged_reported_and_cited(project, tmp_path):
    printed = snakemake(tmp_path, "--config", "studies=[coins]", project=project)
    assert "Tossing coins: Of 1 published result, 1 reproduces." in printed
    report = (tmp_path / "results/report.html").read_text(encoding="utf-8")
    for part in (
        "<h2>Tossing coins</h2>",
        "How much does a toss tell?",
        "Toss it.",
        "coins/explorer",
    ):
        assert part in report
    assert "@misc{coins" in (tmp_path / "results/about/references.bib").read_text()
