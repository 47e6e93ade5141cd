"""The official census files give the same table as the altered copies."""

import hashlib
from pathlib import Path

import pandas as pd
import pytest

from fewwords import InputError
from fewwords.pipeline.fetch import fetch_collection
from fewwords.pipeline.rows import data_rows
from fewwords.studies.multivariate.corpora import tidy_census
from support import ROOT, real_data

ROWS = b"39, Private, 7, Bachelors, 13, x\n39, ?, 8, Bachelors, 13, y\n50, ?, 9, 9th, 5, x\n"
UCI = {
    "adult.data": (b"", "5b00264637dbfec36bdeaab5676b0b309ff9eb788d63554ca0a249491c86603d"),
    "adult.test": (
        b"|1x3 Cross validator\n",
        "a2a9044bc167a35b2361efbabec64e89d69ce82d9790d2980119aac5fd7e9c05",
    ),
}


@pytest.fixture
def census(tmp_path, monkeypatch):
    """The folder from which the census is read."""
    monkeypatch.chdir(tmp_path)
    (folder := Path("data/raw/census")).mkdir(parents=True)
    return folder


def invented_census(folder, content):
    for name in UCI:
        (folder / name).write_bytes(content)
    files = [f"census/{name}" for name in UCI]
    sha256 = hashlib.sha256(ROWS).hexdigest()
    sources = {"file": files, "addresses": "", "sha256": sha256, "checksum_of": "rows"}
    return tidy_census(pd.DataFrame(sources))


@pytest.mark.parametrize(
    "content",
    [b"age, work\n" + ROWS, ROWS + b"\n", b"|1x3\n" + ROWS + b"\n", ROWS.replace(b"\n", b"\r\n")],
)
def test_what_surrounds_the_rows_changes_nothing(census, content):
    counted = invented_census(census, content).to_numpy().tolist()
    assert counted == [[39, "Bachelors", 13, 4], [50, "9th", 5, 2]]


@pytest.mark.parametrize(
    "content", [b"", ROWS.replace(b"50", b"51"), ROWS.partition(b"\n")[2], ROWS + b"a note\n"]
)
def test_other_rows_are_refused(census, content):
    with pytest.raises(InputError, match="wrong checksum"):
        invented_census(census, content)


@pytest.mark.real_data
def test_ucis_census_files_give_the_same_table(census):
    copies = real_data("census") / "census"
    sources = pd.read_csv(ROOT / "config/sources.csv").assign(addresses="")
    sources.to_csv("sources.csv", index=False)
    for path in copies.glob("adult.*"):
        (census / path.name).write_bytes(path.read_bytes())
    expected = tidy_census(fetch_collection("sources.csv", "census"))
    assert expected["count"].sum() == 48_842

    for name, (opening, sha256) in UCI.items():
        official = opening + data_rows(census / name) + b"\n"
        assert hashlib.sha256(official).hexdigest() == sha256
        (census / name).write_bytes(official)
    pd.testing.assert_frame_equal(tidy_census(fetch_collection("sources.csv", "census")), expected)
    assert not list(census.glob("*.mismatch*"))
