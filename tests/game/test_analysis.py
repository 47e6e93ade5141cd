"""Effect sizes on made-up numbers whose answers are known, and the verdicts drawn from them."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from fewwords.studies.game.effects import summarize
from fewwords.studies.game.findings import measure
from fewwords.studies.game.scores import distance_to_curve
from fewwords.studies.game.statistics import BAND, Bootstrap

BOOTSTRAP = Bootstrap(resamples=200, seed=0)
SEEDS = st.integers(0, 1000)


@given(seed=SEEDS)
def test_distance_to_the_curve_is_the_least_over_its_points(seed):
    random = np.random.default_rng(seed)
    curve, points = random.random((4, 2)).cumsum(axis=0), 3 * random.random((5, 2))
    corners = np.vstack([[0, 0], curve])
    dense = np.linspace(corners[:-1], corners[1:], 2000).reshape(-1, 2)
    nearest = np.linalg.norm(points[:, None] - dense, axis=-1).min(axis=1)
    repeated = np.repeat(curve, 2, axis=0)
    assert distance_to_curve(points, repeated) == pytest.approx(nearest, abs=1e-3)


@given(seed=SEEDS)
def test_rank_correlation_is_spearmans(seed):
    pairs = np.random.default_rng(seed).integers(5, size=(30, 2)).astype(float)
    expected = stats.spearmanr(*pairs.T).statistic
    assert BOOTSTRAP.rank_correlation(pairs).estimate == pytest.approx(expected)


@given(seed=SEEDS)
def test_matching_is_a_regression_with_an_intercept_for_each_band(seed):
    random = np.random.default_rng(seed)
    own, other = random.random((40, 2)) + np.array([0.3, 0]), random.random((30, 2))
    both = np.vstack([own, other])
    design = np.column_stack([np.arange(70) < 40, pd.get_dummies(both[:, 0] // BAND)])
    expected = np.linalg.lstsq(design.astype(float), both[:, 1])[0][0]
    assert BOOTSTRAP.matched_excess(own, other).estimate == pytest.approx(expected)


def test_intervals_cover_the_truth_about_as_often_as_they_say():
    samples = np.random.default_rng(0).normal(size=(200, 2, 40))
    effects = [BOOTSTRAP.median_excess(own + 1, other) for own, other in samples]
    assert 0.9 < np.mean([effect.low < 1 < effect.high for effect in effects]) < 0.995


def test_nothing_is_estimated_without_overlap_variation_or_runs():
    low = np.random.default_rng(0).random((20, 2))
    assert np.isnan(BOOTSTRAP.matched_excess(low, low + 2).estimate)
    assert np.isnan(BOOTSTRAP.rank_correlation(low * [0, 1]).estimate)
    assert np.isnan(BOOTSTRAP.median_excess(low[:4, 0], low[:, 1]).estimate)


@pytest.fixture(scope="module")
def findings():
    """Inefficiency follows complexity alone, which the hot channel shifts by setting."""
    random = np.random.default_rng(0)
    shifts = {"tuned": 0.6, "plain": 0, "reversed": -0.6}
    levels = [list(shifts), ["gumbel_1", "gumbel_10"], [20, 80], range(40), ["li", "uniform"]]
    names = ["setting", "channel", "percentile", "seed", "need"]
    runs = pd.MultiIndex.from_product(levels, names=names).to_frame(index=False)
    hot = runs["channel"] == "gumbel_10"
    spread = np.tile(random.random(160), 6)
    runs["complexity"] = 3 - runs["percentile"] / 200 + runs["setting"].map(shifts) * hot + spread
    runs["inefficiency"] = runs["complexity"] // BAND / 64
    failing = hot & (runs["setting"] == "reversed")
    runs["successful"] = runs["seed"] >= np.where(failing, 30, 2)
    runs = runs.assign(words=5, accuracy=1.0, epsilon=0.1)
    languages = runs[hot & (runs["setting"] == "tuned")].eval("complexity = complexity - 2")
    effects = summarize(runs, languages, resamples=200, seed=0)["effects"]
    compared = pd.DataFrame(
        [{"language": "1", "name": "Wobé", "words": 3, "peers": 4, "peer_nid": 0.2}]
    ).assign(farthest_peer_nid=0.3)
    resemblance = pd.DataFrame(
        {"setting": ["tuned", "reversed"] * 6, "nid": [0.25, 0.6] * 6, "language": "1"}
    ).assign(rotation=0)

    def found(stopped=True, **stand_in):
        tables = runs.assign(stopped=stopped), effects, languages, compared, resemblance
        return measure(*tables, stand_in, resamples=200, seed=0).set_index("id")

    return found


@pytest.mark.parametrize(
    ("stand_in", "holds", "conclusive"),
    [
        ({"tuned": True}, True, True),
        ({"tuned": True, "plain": True}, False, False),
        ({"reversed": True}, False, False),
        ({"reversed": True, "tuned": False}, True, True),
        ({"tuned": True, "reversed": False}, False, True),
        ({"tuned": True, "plain": False}, False, False),
        ({"tuned": True, "absent": False}, True, True),
    ],
)
def test_full_size_runs_decide_and_only_they_can_refute(findings, stand_in, holds, conclusive):
    found = findings(**stand_in).loc["temperature_inefficiency"]
    assert (found["reproduced"], found["conclusive"]) == (holds, conclusive)
    assert bool(found["cause"]) != conclusive


def test_the_evidence_says_what_each_setting_shows(findings):
    found = findings(tuned=True, plain=True, reversed=True).loc["temperature_inefficiency"]
    for outcome in ("Holds under tuned", "Unclear under plain", "Does not hold under reversed"):
        assert outcome in found["evidence"]
    assert "docs/game.md" in found["cause"]


@pytest.mark.parametrize("stopped", [True, False])
def test_runs_that_were_cut_off_do_not_show_that_a_channel_fails(findings, stopped):
    found = findings(stopped, reversed=False).loc["continuous_succeed"]
    assert (found["reproduced"], found["conclusive"]) == (0, stopped)


def test_resemblance_is_judged_against_other_languages_and_by_judged_settings_alone(findings):
    assert findings(tuned=True).loc["three_words", "reproduced"] == 1
    assert findings(reversed=True).loc["three_words", "reproduced"] == 0
    assert np.isnan(findings(plain=True).loc["three_words", "reproduced"])


def test_a_setting_with_no_runs_tests_nothing(findings):
    assert findings(absent=True)["reproduced"].isna().all()


def test_verdicts_follow_the_numbers(findings):
    values = findings(tuned=True)["reproduced"]
    assert set(values.index[values == 1]) == {
        "networks_succeed",
        "continuous_succeed",
        "difficulty",
        "near_frontier",
        "temperature_complexity",
        "temperature_inefficiency",
        "three_words",
    }
    assert set(values.index[values == 0]) == {"same_complexity", "temperature_matched"}
    assert set(values.index[values.isna()]) == {
        "difficulty_reinforce",
        "noise_free_inefficiency",
        "five_words",
    }
