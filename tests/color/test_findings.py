"""The claim of a hidden green category can fail."""

import pandas as pd
import pytest

from fewwords.naming.entries import word_name
from fewwords.studies.color.findings import hidden_category


@pytest.mark.parametrize(
    ("use", "holds"),
    [
        ([0.3, 0.2, 0.05, 0, 0, 0], True),
        ([0.04, 0, 0, 0, 0, 0], False),
        ([0.3, 0.3, 0.2, 0.2, 0.2, 0.2], False),
    ],
    ids=["green", "a stray response", "used everywhere"],
)
def test_a_hidden_category_is_used_for_green_above_all(use, holds):
    encoder = pd.DataFrame({0: 1 - pd.Series(use), 1: use}).rename(columns=word_name)
    found = hidden_category(encoder, green=pd.Series([0, 1]))
    assert found.value is holds
    assert "word 2 is the most used" in found.evidence
