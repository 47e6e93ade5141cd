"""The whole sweep on the real chips. Training is chaotic, so only medians and orders are fixed."""

import numpy as np
import pandas as pd
import pytest

pytestmark = pytest.mark.real_data


@pytest.fixture(scope="module")
def table(real_run):
    results = real_run("game", "wcs")
    return lambda name: pd.read_parquet(results / "game" / f"{name}.parquet")


def test_the_table_holds_every_run_and_none_lies_beyond_the_frontier(table):
    runs = table("runs")
    sizes = runs.groupby("setting").size() / 2
    assert sizes.to_dict() == {"recommended": 700, "gentle": 350, "short": 20}
    assert runs["epsilon"].min() > -1e-4


def test_the_difficulties_are_the_percentiles_of_the_palette(table):
    expected = [41.91, 51.66, 59.41, 65.83, 71.72, 77.73, 86.33]
    found = table("difficulties/recommended")["min_distance"]
    assert found.tolist() == pytest.approx(expected, abs=0.005)


def test_medians_agree_with_those_of_an_independent_numpy_trainer(table):
    runs = table("runs").query("need == 'uniform' and successful").groupby(["setting", "channel"])
    # Its successful runs, and their median complexity and inefficiency.
    independent = {
        ("recommended", "reinforce"): (35, 1.99, 0.164),
        ("recommended", "gumbel_1"): (107, 2.30, 0.193),
        ("recommended", "gumbel_5"): (70, 3.21, 0.231),
        ("recommended", "gumbel_10"): (70, 3.55, 0.250),
        ("recommended", "noise_free"): (26, 2.37, 0.200),
        ("gentle", "gumbel_1"): (28, 3.06, 0.187),
        ("gentle", "gumbel_10"): (28, 3.11, 0.177),
    }
    rng = np.random.default_rng(0)
    for key, (count, *theirs) in independent.items():
        ours = runs.get_group(key)[["complexity", "inefficiency"]].to_numpy()
        first, second = (np.median(rng.choice(ours, (2000, n)), axis=1) for n in (len(ours), count))
        standard_error = (first - second).std(axis=0)
        assert (np.abs(np.median(ours, axis=0) - theirs) < 3 * standard_error).all(), key


def test_the_temperature_effect_depends_on_the_setting_and_the_difficulty_effect_does_not(table):
    claims = table("claims").set_index("id")
    assert claims.loc["difficulty", "verdict"] == "reproduced"
    assert "Holds under recommended" in claims.loc["temperature_inefficiency", "note"]
    assert "Holds under gentle" not in claims.loc["temperature_inefficiency", "note"]
    assert claims.loc["temperature_inefficiency", "verdict"] == "inconclusive"
    assert "differs" not in set(claims["verdict"])


def test_three_and_five_word_systems_arise(table):
    compared = table("compared")
    assert compared["words"].tolist() == [3, 5]
    assert (compared["runs"] >= 5).all()
