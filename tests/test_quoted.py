"""The docs' figures are those of a default run, and CI cannot pass without comparing any."""

import os
import subprocess
import sys

import pandas as pd
import pytest

from quoted import Passage, fault
from quoted.passages import PAGES, faults
from support import ROOT


@pytest.mark.real_data
@pytest.mark.parametrize("page", PAGES)
def test_quoted_figures_are_those_of_the_default_run(page, real_run):
    if found := faults(page, real_run("all")):
        pytest.fail("\n".join(found), pytrace=False)


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        ("ε is 0.172 for 1,778 speakers (ρ = -0.5)", None),
        ("ε is 0.173 for 1,778 speakers", None),
        ("ε is 0.174 for 1,778 speakers", "page.md:2: 0.172 should read 0.174, to give"),
        ("speakers (ρ = 0.5)", "−0.5 should read 0.5"),
        ("for 778 speakers", "1,778 should read 778"),
        ("ε is 0.17", "0.172 should read 0.17"),
        (Passage("ε is 0.173 for 1,790 speakers", (0.002, 10)), ": 1,778 should read 1,790, to"),
        ("gNID is 0.172", 'page.md no longer says "gNID is 0.172"'),
    ],
)
def test_a_figure_that_has_moved_is_named_with_its_new_value(tmp_path, passage, expected):
    page = tmp_path / "page.md"
    page.write_text("# Title\nMean ε is 0.172 for\n  1,778 speakers (ρ = −0.5).\n", "utf-8")
    found = fault(page, passage)
    assert found is None if expected is None else expected in found


@pytest.mark.slow
@pytest.mark.parametrize(
    ("selected", "message"),
    [("quoted_figures", "some raw files are at hand"), ("no_such_test", "no real result")],
)
def test_ci_fails_if_data_is_at_hand_and_nothing_is_compared(tmp_path, selected, message):
    if any((ROOT / "data/raw").glob("*/*")):
        pytest.skip("this checkout has raw files of its own")
    file = tmp_path / pd.read_csv(ROOT / "config/sources.csv")["file"][0]
    file.parent.mkdir()
    file.touch()
    done = subprocess.run(
        [sys.executable, "-m", "pytest", __file__, "-m", "real_data", "-k", selected],
        env=os.environ | {"CI": "true", "FEWWORDS_MIRRORS": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == pytest.ExitCode.TESTS_FAILED
    assert message in done.stdout
