import json
import shutil

import pandas as pd
import pytest

from fewwords.__main__ import main
from fewwords.audit.dictionary import definitions, entry
from fewwords.files import checksum
from support import ROOT


@pytest.fixture
def results(demo, tmp_path):
    """A copy under another name, as when a colleague is sent the folder."""
    return shutil.copytree(demo / "results/demo", tmp_path / "received")


@pytest.fixture
def audit(results, capsys):
    def audit(*options):
        return main(["audit", str(results), *options]), capsys.readouterr().out

    return audit


def edit(results, name, column, change, covering_tracks=False):
    table = pd.read_parquet(path := results / f"{name}.parquet")
    table.loc[0, column] = change(table.loc[0, column])
    table.to_parquet(path)
    if covering_tracks:
        record = results / "provenance" / f"{name}.parquet.json"
        record.write_text(json.dumps(json.loads(record.read_text()) | {"sha256": checksum(path)}))


def test_a_clean_run_passes(audit):
    status, printed = audit()
    assert status == 0, printed


def test_an_edited_value_is_caught_twice(results, audit):
    edit(results, "color/table1", "mean", lambda mean: mean - 0.01)
    status, printed = audit()
    assert status == 1
    assert "table1.parquet has changed since it was written" in printed
    assert "table1.parquet disagrees with what it summarizes" in printed


@pytest.mark.parametrize(
    ("name", "column", "change", "messages"),
    [
        ("color/by_need/li/need", "probability", lambda p: p + 0.01, ["probability sums to 1.01"]),
        (
            "color/by_need/li/fits",
            "accuracy",
            lambda bits: bits + 1,
            ["beyond its frontier", "not where its encoder lies", "scores.parquet is stale"],
        ),
        ("color/folds", "fold", lambda fold: 3 - fold, ["is not the mean of the other folds"]),
        ("color/tidy/responses", "chip", lambda chip: chip + 1, ["does not count its responses"]),
        ("claims", "verdict", lambda _: "reproduced", ["does not follow from its values"]),
    ],
)
def test_faults_are_named_even_if_the_file_was_properly_recorded(
    results, audit, name, column, change, messages
):
    edit(results, name, column, change, covering_tracks=True)
    status, printed = audit()
    assert status == 1
    assert "has changed since" not in printed
    for message in messages:
        assert message in printed


def test_damaged_missing_and_foreign_files_are_named(results, audit):
    (results / "color/rotations.parquet").write_bytes(b"damaged")
    (results / "color/capacities.parquet").unlink()
    (results / "color/extra.csv").write_text("a")
    _, printed = audit()
    assert "rotations.parquet is not a readable table" in printed
    assert "capacities.parquet, which is missing" in printed
    assert "extra.csv has no record" in printed


def test_the_chain_leads_from_table_1_to_the_responses(audit):
    _, printed = audit("--trace", "color/table1.md")
    assert "color/tidy/responses.parquet" in printed
    assert "variance=64" in printed


def test_every_table_describes_itself(demo):
    for path in (demo / "results").rglob("*.parquet"):
        table = pd.read_parquet(path)
        assert list(table.attrs["columns"]) == list(table.columns)
        assert {"settings", "inputs", "version", "code"} <= set(table.attrs["provenance"])


def test_the_data_dictionary_is_current():
    page = (ROOT / "docs/tables.md").read_text(encoding="utf-8")
    assert [table.description for table in definitions() if entry(table) not in page] == []
    assert page.count("\n## ") == len(definitions())


@pytest.mark.parametrize("change", [{"code": "0123"}, {"step": "color.moved_since:measure"}])
def test_results_of_other_code_are_named_and_are_no_fault(results, audit, change):
    assert "made by other code" not in audit()[1]
    record = results / "provenance/color/findings.parquet.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | change))
    status, printed = audit()
    assert status == 0
    assert "made by other code than is installed: 1 " in printed
    assert "Running the workflow again renews them" in printed
