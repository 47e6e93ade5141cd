import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import fewwords
from problems import distributions, seeds


def h(p):
    return fewwords.entropy(np.stack([p, 1 - p], axis=-1))


@pytest.mark.parametrize("rarer", [0.5, 0.2, 0.01])
def test_the_binary_source_has_its_known_curve(rarer):
    curve = fewwords.rate_distortion([rarer, 1 - rarer], 1 - np.eye(2))
    distortion = np.minimum(1 / (1 + np.exp(curve.beta)), rarer)
    assert curve.distortion == pytest.approx(distortion, abs=1e-5)
    assert curve.rate == pytest.approx(h(np.array(rarer)) - h(curve.distortion), abs=1e-6)
    assert (curve.rate[0], curve.distortion[-1]) == pytest.approx((0, 0), abs=1e-8)


@given(seeds)
def test_every_point_meets_blahuts_bound(seed):
    rng = np.random.default_rng(seed)
    count, words = rng.integers(1, 12, size=2)
    need, distortion = distributions(rng, 1, count)[0], rng.normal(size=(count, words))
    curve = fewwords.rate_distortion(need, distortion, np.geomspace(0.01, 50, 20))
    for beta, rate, mean in zip(curve.beta, curve.rate, curve.distortion, strict=True):
        fitness = np.exp(-beta * distortion)
        normalizer = fitness @ (need @ curve.encoder(beta))
        floor = -need @ np.log(normalizer) - np.log(((need / normalizer) @ fitness).max())
        assert rate * np.log(2) + beta * mean == pytest.approx(floor, abs=6e-6)


def test_rows_are_paired_by_label():
    need, distortion = pd.Series({"b": 0.9, "a": 0.1}), pd.DataFrame([[0, 1], [3, 0]], ["a", "b"])
    assert fewwords.rate_distortion(need, distortion, [0]).distortion == pytest.approx([0.1])


@pytest.mark.parametrize(
    ("distortion", "message"), [(np.eye(3), "one row for each"), ([[0], [np.inf]], "is infinite")]
)
def test_a_bad_distortion_is_named(distortion, message):
    with pytest.raises(fewwords.InputError, match=message):
        fewwords.rate_distortion([0.5, 0.5], distortion)
