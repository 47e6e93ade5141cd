import shutil

import pandas as pd
import pytest

from fewwords.naming.data import Naming
from fewwords.studies.robustness.intervals import resample_families
from fewwords.studies.robustness.speakers import included_in_survey
from fewwords.studies.robustness.variants import family_folds, with_missing_as_term
from support import DEMO, snakemake


@pytest.fixture(scope="module")
def table(demo, tmp_path_factory):
    folder = shutil.copytree(demo, tmp_path_factory.mktemp("robustness") / "run")
    snakemake(folder, "robustness", "--configfile", DEMO)
    return lambda name: pd.read_parquet(folder / "results/demo" / f"{name}.parquet")


@pytest.mark.slow
def test_intervals_surround_the_studys_scores(table):
    found = table("robustness/intervals")
    scores = (
        table("color/scores")
        .query("need == 'li'")
        .melt("language", ["epsilon", "beta", "gnid"], "metric")
    )
    both = found.merge(scores)
    assert len(both) == 3 * 12
    assert both["estimate"].to_numpy() == pytest.approx(both["value"].to_numpy(), abs=1e-9)
    assert ((found["low"] <= found["estimate"]) & (found["estimate"] <= found["high"])).all()
    assert (found.query("metric == 'epsilon'")["bias"] > 0).all()


@pytest.mark.slow
def test_one_family_is_one_observation(table):
    languages = table("color/tidy/languages")
    apart, together = (
        resample_families(table("color/scores"), languages.assign(family=family), 50, 0.9, 0)
        for family in ("", "All")
    )
    assert (apart["low"] < apart["high"]).all()
    assert together["low"].to_numpy() == pytest.approx(together["mean"].to_numpy())


@pytest.mark.slow
def test_pooling_softens_categories_and_lowers_epsilon(table):
    means = table("robustness/pools").groupby("speakers")[["softness", "epsilon"]].mean()
    assert means.loc[1, "softness"] == 0
    assert means["softness"].is_monotonic_increasing
    assert means["epsilon"].is_monotonic_decreasing
    assert (table("robustness/bias")["bias"] > 0).all()


@pytest.mark.slow
def test_only_speakers_who_named_every_chip_are_scored(table):
    named = table("color/tidy/responses").groupby(["language", "speaker"]).size()
    speakers = table("robustness/speakers").set_index(["language", "speaker"])
    assert set(speakers.index) == set(named.index[named == 330])


@pytest.mark.slow
def test_the_unchanged_variant_gives_table_1(table):
    variants = table("robustness/table1_variants")
    both = variants.query("variant == 'as in the study'").merge(
        table("color/table1"), on=["need", "model", "metric"]
    )
    assert both["mean_x"].to_numpy() == pytest.approx(both["mean_y"].to_numpy(), abs=0.01)
    assert variants.groupby("variant")["languages"].max().to_dict() == {
        "as in the study": 10,
        "σ² = 128": 10,
        "families kept together": 10,
        "all languages": 11,
        "no response as a term": 10,
    }


def test_speakers_who_gave_no_term_become_a_term_in_the_survey_alone():
    counts = [("1", 1, "a", 3), ("1", 2, "a", 1), ("1", 2, "b", 1), ("mine", 1, "c", 1)]
    naming = Naming.from_tidy(
        pd.DataFrame(counts, columns=["language", "chip", "term", "count"]),
        pd.Index([1, 2, 3], name="chip"),
    )
    languages = pd.DataFrame(
        {"language": ["1", "mine"], "source": ["survey", "added"], "speakers": 3}
    )
    marked = with_missing_as_term(naming, languages)
    assert marked.encoder("1")["*"].tolist() == pytest.approx([0, 1 / 3, 1])
    assert marked.encoder("mine").columns.tolist() == ["c"]


def test_family_folds_are_whole_and_balanced():
    families = pd.Series(list("aaaabbbccdde"))
    folds = family_folds(families, 3, seed=0)
    assert (folds.groupby(families).nunique() == 1).all()
    assert set(folds.value_counts()) == {4}


@pytest.mark.slow
def test_frontiers_pass_the_optimality_check(table):
    assert table("color/optimality")["bound"].max() < 1e-3


@pytest.mark.real_data
def test_the_real_survey(real_run):
    results = real_run("robustness", "wcs")
    speakers = pd.read_parquet(results / "robustness/speakers.parquet").query("included")
    assert len(speakers) == 1778
    assert speakers[["epsilon", "complexity"]].mean().tolist() == pytest.approx(
        [0.47, 2.53], abs=0.006
    )
    bounds = pd.read_parquet(results / "color/optimality.parquet").groupby("need")["bound"]
    assert bounds.size().tolist() == [64] * 7
    assert bounds.max().max() <= 1e-3


@pytest.mark.slow
def test_included_languages_meet_all_four_kinds_of_control_and_a_test_of_age(table):
    tests = table("robustness/control_tests")
    assert tests.groupby("control").size().to_dict() == dict.fromkeys(
        ["matched", "permuted", "prototypes", "rotations"], 10
    )
    assert (tests.query("control == 'permuted'")["epsilon_p"] == 0.1).all()
    assert table("robustness/controls")["mismatch"].abs().mean() < 0.01
    # The made-up speakers' ages are random.
    assert 0.3 < table("robustness/ages")["p"].mean() < 0.8


def test_added_languages_that_join_the_survey_are_passed_over_for_its_speakers():
    said = pd.DataFrame({"language": ["1", "2"], "chip": 1, "term": "a"})
    naming = Naming.from_tidy(said, pd.Index([1], name="chip"))
    inclusion = pd.DataFrame(
        {"language": ["1", "2", "added:mine"], "included": [False, True, True]}
    )
    assert list(included_in_survey(naming, inclusion)) == ["2"]
