"""The real survey, against the paper and against an independent implementation's values."""

import numpy as np
import pandas as pd
import pytest

import fewwords
from fewwords.core.arrays import one_hot
from fewwords.core.partitions import best_partition

pytestmark = pytest.mark.real_data


@pytest.fixture(scope="module")
def table(real_run):
    results = real_run("color", "wcs")
    return lambda name: pd.read_parquet(results / "color" / f"{name}.parquet")


@pytest.fixture(scope="module")
def model(real_run):
    return fewwords.Model.from_results(real_run("color", "wcs") / "color")


@pytest.fixture(scope="module")
def authors(model, reference):
    need = pd.read_csv(reference / "color_authors_need.csv", index_col="chip")["probability"]
    return model.with_need(need).domain


def test_tidy_tables(table):
    responses = table("tidy/responses")
    assert len(responses) == 863_280 - 24_035
    assert (responses["term"] == "NA").sum() == 6187
    assert table("tidy/languages")["speakers"].sum() == 2616
    assert (
        table("tidy/terms").query("language == '32' and term == 'SX'")["transcription"].item()
        == "ssibeini"
    )


def test_exclusions(table):
    excluded = table("inclusion").query("not included")["language"].astype(int).tolist()
    assert excluded == [7, 19, 20, 25, 27, 31, 38, 48, 70, 78, 80, 88, 91, 92, 93]


def test_li_need(model, authors):
    domain = model.domain
    assert fewwords.entropy(domain.need) == pytest.approx(7.3986, abs=1e-4)
    assert domain.information == pytest.approx(4.3635, abs=1e-4)
    assert np.abs(domain.need - authors.need).sum() / 2 == pytest.approx(0.0085, abs=1e-4)


@pytest.mark.parametrize(
    ("name", "major_terms", "complexity", "accuracy", "beta", "epsilon", "gnid"),
    [
        ("Agarabi", 6, 2.025, 1.765, 1.033, 0.221, 0.13),
        ("Bauzi", 5, 1.762, 1.631, 1.029, 0.100, 0.14),
        ("Culina", 4, 1.553, 1.348, 1.024, 0.181, 0.20),
        ("Dyimini", 6, 2.094, 1.922, 1.038, 0.129, 0.12),
        ("Wobé", 3, 1.372, 1.294, 1.023, 0.057, 0.33),
    ],
)
def test_single_languages(table, name, major_terms, complexity, accuracy, beta, epsilon, gnid):
    row = table("languages").query("need == 'li' and name == @name").iloc[0]
    assert row[
        ["major_terms", "complexity", "accuracy", "beta", "epsilon"]
    ].tolist() == pytest.approx([major_terms, complexity, accuracy, beta, epsilon], abs=1e-3)
    assert row["gnid"] == pytest.approx(gnid, abs=0.02)


def test_rkk_is_null_where_a_chip_has_no_major_term(table):
    rows = table("languages").query("need == 'li'")
    # One of 91's terms would be major only if ties went to the first term in the alphabet.
    assert rows.loc[rows["rkk_gnid"].isna(), "language"].tolist() == ["31", "70", "91"]


def test_uniform_baseline(table):
    means = table("table1").query("need == 'uniform' and model == 'ib'").set_index("metric")["mean"]
    assert means[["epsilon", "beta"]].tolist() == pytest.approx([0.240, 1.059], abs=1e-3)
    assert means[["gnid", "nid"]].tolist() == pytest.approx([0.385, 0.58], abs=0.02)


def test_claims(table):
    claims = table("claims").set_index("id")
    assert claims.loc[claims["verdict"] != "reproduced", "verdict"].to_dict() == {
        **dict.fromkeys(["ib_epsilon", "rkk_gnid", "rkk_nid"], "close"),
        **dict.fromkeys(["languages_with_english", "english_pink"], "not_testable"),
    }
    assert "89 of 95" in claims.loc["near_optimal", "note"]
    assert "SX" in claims.loc["culina_green", "note"]
    assert table("frontiers")["converged"].all()


def test_frontier_on_the_authors_need(authors, reference):
    theirs = pd.read_csv(reference / "color_frontier_on_authors_need.csv")
    ours = fewwords.frontier(authors.need, authors.meanings, theirs["beta"])
    excess = (ours.complexity - theirs["complexity"]) / ours.beta - (
        ours.accuracy - theirs["accuracy"]
    )
    assert authors.information == pytest.approx(4.3712001, abs=1e-6)
    assert excess.max() < 2e-4


def test_partitions_are_at_least_as_accurate_as_the_independent_ones(authors):
    theirs = [1.4803, 1.8752, 2.1629, 2.3720, 2.5753, 2.6671, 2.7839, 2.8679, 2.9469]
    for categories, accuracy in enumerate(theirs, start=3):
        assert authors.accuracy(one_hot(best_partition(authors, categories), categories)) > accuracy


def test_berlin_and_kays_languages(real_run):
    results = real_run("berlin_kay", "wcs", "berlin_kay") / "color"
    scores = pd.read_parquet(results / "berlin_kay/scores.parquet").query("need == 'li'")
    english = scores.set_index("name").loc["English (Berlin and Kay)"]
    assert len(scores) == len(list((results / "figures/berlin_kay").glob("*.png"))) == 20
    assert english["coverage"] == 211 / 330
    # A few far-apart chips can be named optimally, to within the solver's precision.
    assert scores["epsilon"].min() > -1e-5
