import numpy as np
import pandas as pd
import pytest

from fewwords import InputError, Model
from problems import ring


@pytest.fixture(scope="module")
def model():
    domain = ring(12, 1, 0.3)
    return Model(domain.meanings, domain.need, betas=np.geomspace(1, 20, 40))


@pytest.fixture(scope="module")
def samples(model):
    """300 samples of 40 speakers from one population, as counts (samples, speakers, M, terms)."""
    naming = model.domain.meanings @ np.repeat(np.eye(3), 4, axis=0)
    return np.random.default_rng(0).multinomial(1, naming, size=(300, 40, 12))


def responses(samples):
    rows = pd.DataFrame(np.argwhere(samples), columns=["language", "speaker", "meaning", "term"])
    return rows.assign(term="t" + rows["term"].astype(str))


def test_an_intervals_width_is_the_spread_over_fresh_samples(model, samples):
    spread = model.score(samples.mean(axis=1))["epsilon"].quantile([0.05, 0.95]).diff().iloc[1]
    found = model.score(responses(samples[:8]), intervals=True, resamples=200, confidence=0.9)
    assert (found["epsilon_high"] - found["epsilon_low"]).mean() == pytest.approx(spread, rel=0.35)
    assert found["epsilon"].between(found["epsilon_low"], found["epsilon_high"]).all()


def test_there_is_no_interval_where_nothing_can_vary(model, samples):
    halves = np.arange(12)[:, None] % 2 == np.arange(2)[:, None, None]
    for lone in (samples[:1, :1], samples[:1, :2] * halves):
        assert model.score(responses(lone), intervals=True)["epsilon_low"].isna().all()
    with pytest.raises(InputError, match="an encoder has none"):
        model.score(samples.mean(axis=1), intervals=True)
