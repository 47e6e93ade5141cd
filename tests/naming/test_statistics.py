"""Controls, tests between groups, searches and needs for each language."""

import numpy as np
import pandas as pd
import pytest

import fewwords
from fewwords import InputError, Model
from problems import HOURS, spoken


@pytest.fixture(scope="module")
def model():
    return Model.from_coordinates(HOURS, width=1.5)


@pytest.fixture(scope="module")
def naming(model):
    return model.read(spoken(languages=3, speakers=12, seed=0))


def test_matched_controls_are_as_complex_as_their_language(model, naming):
    drawn = fewwords.controls(model, naming, "matched", draws=30)
    own = model.score(naming)["complexity"].reindex(drawn["language"]).to_numpy()
    assert drawn.groupby("language").size().tolist() == [30] * 3
    assert drawn["mismatch"].to_numpy() == pytest.approx(drawn["complexity"] - own)
    assert drawn["mismatch"].abs().median() < 0.02


def test_matched_controls_gain_prototypes_where_too_few_are_too_simple(model, naming):
    drawn = fewwords.controls(model, naming["L3"].with_rule(major_term_wins=99), "matched")
    assert drawn["mismatch"].abs().median() < 0.03


def test_one_response_for_each_meaning_has_no_softness_to_match(model):
    with pytest.raises(InputError, match="two or more responses"):
        fewwords.controls(model, spoken(languages=2, speakers=1, seed=0), "matched")


def test_permuting_keeps_complexity_under_a_uniform_need(model, naming):
    drawn = fewwords.controls(model, naming["L2"], "permuted")
    assert drawn["complexity"].to_numpy() == pytest.approx(
        model.score(naming).iloc[1]["complexity"]
    )


@pytest.mark.parametrize("kind", ["permuted", "prototypes", "matched"])
def test_p_counts_the_controls_that_are_at_least_as_good(model, naming, kind):
    scores = model.score(naming, controls=kind, draws=19)
    drawn = fewwords.controls(model, naming["L2"], kind, draws=19)
    for measure in ("epsilon", "gnid"):
        as_good = (drawn[measure] <= scores.at["L2", measure] + 1e-9).sum()
        assert scores.at["L2", f"{measure}_p"] == (1 + as_good) / (1 + drawn[measure].count())


@pytest.mark.parametrize(
    ("kind", "draws", "cause"),
    [
        ("rotations", 9, "only the survey's"),
        ("odd", 9, "none of"),
        ("permuted", 10**8, "too large"),
    ],
)
def test_controls_that_cannot_be_drawn_are_refused(model, naming, kind, draws, cause):
    with pytest.raises(InputError, match=cause):
        fewwords.controls(model, naming, kind, draws)


def two_groups(model, seed, sizes, noise=1.0, prefix=""):
    first = spoken(1, sizes[0], [seed, 0]).assign(language="first")
    second = spoken(1, sizes[1], [seed, 1], noise).assign(language="second")
    second["term"] = prefix + second["term"]
    return Model.read(model, pd.concat([first, second], ignore_index=True))


def rejections(model, runs, **groups):
    tests = (
        fewwords.compare(model, two_groups(model, seed, **groups), "first", "second", 99)
        for seed in range(runs)
    )
    return pd.concat([test["p"] <= 0.1 for test in tests], axis=1).mean(axis=1)


@pytest.mark.slow
@pytest.mark.parametrize("prefix", ["", "other "], ids=["shuffle", "resample"])
def test_a_comparison_holds_its_level_when_groups_differ_only_in_size(model, prefix):
    # Three standard errors above the level of 0.1, for 200 runs.
    assert rejections(model, 200, sizes=(5, 30), prefix=prefix).max() < 0.165


@pytest.mark.parametrize("prefix", ["", "other "], ids=["shuffle", "resample"])
def test_a_comparison_finds_a_true_difference(model, prefix):
    assert rejections(model, 10, sizes=(20, 20), noise=3, prefix=prefix)["complexity"] >= 0.9


@pytest.mark.slow
@pytest.mark.parametrize(("sizes", "prefix"), [((5, 30), ""), ((14, 40), "x"), ((14, 14), "x")])
def test_a_comparison_holds_its_level_when_each_speaker_names_only_some_meanings(
    model, sizes, prefix
):
    found = []
    for seed in range(200):
        rows = two_groups(model, seed, sizes, prefix=prefix).responses
        some = rows.groupby(["language", "speaker"]).sample(2, random_state=seed)
        found.append(fewwords.compare(model, some, "first", "second", 99)["p"] <= 0.1)
    assert pd.concat(found, axis=1).mean(axis=1).max() < 0.165


def test_languages_with_too_few_speakers_for_a_meaning_get_no_approximate_p(model):
    rows = two_groups(model, 0, (8, 8), prefix="x").responses
    some = rows.groupby(["language", "speaker"]).sample(2, random_state=0)
    with pytest.raises(InputError, match="needs 3 speakers for a meaning"):
        fewwords.compare(model, some, "first", "second")


def test_speakers_without_names_are_not_taken_for_one(model):
    rows = two_groups(model, 0, (6, 6)).responses
    rows.loc[rows["speaker"] > "3", "speaker"] = ""
    assert model.score(rows, intervals=True, resamples=20)["epsilon_low"].isna().all()
    with pytest.raises(InputError, match="have no speaker"):
        fewwords.compare(model, rows, "first", "second")


@pytest.mark.parametrize("kind", ["prototypes", "matched"])
def test_stray_terms_add_no_prototypes(model, kind):
    said = spoken(languages=1, speakers=60, seed=0)
    strays = said.assign(term=said["term"].mask(said.index % 61 == 0, "x" + said.index.astype(str)))
    clean, typed = (fewwords.controls(model, rows, kind)["complexity"] for rows in (said, strays))
    assert typed.max() <= max(clean.max(), 1) + 0.1
    assert fewwords.controls(model, strays, kind)["accuracy"].std() > 0.01


def test_a_comparison_says_what_it_did_and_shows_the_bias_of_small_groups(model):
    shared, apart = (
        fewwords.compare(model, two_groups(model, 0, (3, 40), prefix=prefix), "first", "second")
        for prefix in ("", "x")
    )
    assert [shared["method"].iloc[0], apart["method"].iloc[0]] == ["shuffle", "resample"]
    assert shared["difference"].to_numpy() == pytest.approx(apart["difference"].to_numpy())
    assert shared.at["complexity", "by_chance"] > 0.02
    assert "first (3 speakers) with second (40 speakers)" in fewwords.methods(shared)


def test_groups_are_compared_on_the_meanings_that_both_name(model):
    rows = two_groups(model, 0, (5, 5)).responses
    rows = rows[(rows["language"] == "first") | (rows["meaning"] != "noon")]
    found = fewwords.compare(model, rows, "first", "second", 19)
    expected = model.score(rows[rows["meaning"] != "noon"])["epsilon"]
    assert found.loc["epsilon", ["first", "second"]].tolist() == pytest.approx(expected.tolist())


def test_a_search_averages_what_scoring_gives(naming):
    def make_model(width, need):
        return Model.from_coordinates(HOURS, width, need)

    grid = {"width": [1, 2], "need": ["uniform", np.arange(8) + 1]}
    found = fewwords.search(make_model, grid, naming, held_out=["L3"])
    assert found["width"].tolist() == [1, 1, 2, 2]
    for row in found.to_dict("records"):
        scores = make_model(row["width"], row["need"]).score(naming)[["epsilon", "gnid"]]
        assert [row["epsilon"], row["gnid"]] == pytest.approx(scores.iloc[:2].mean().tolist())
        assert row["held_out_epsilon"] == pytest.approx(scores.at["L3", "epsilon"])


@pytest.mark.parametrize("grid", [{}, {"width": 1}, {"width": []}, {"width": range(10**6)}])
def test_a_faulty_grid_is_refused(naming, grid):
    with pytest.raises(InputError, match="grid"):
        fewwords.search(lambda width: Model.from_coordinates(HOURS, width), grid, naming)


def test_each_language_may_have_its_own_need(model, naming):
    weights = np.random.default_rng(0).random((8, 3))
    needs = pd.DataFrame(weights, HOURS.index[::-1], ["l3", "L1", "L2"])
    scores = model.score(naming, needs=needs)
    expected = model.with_need(needs["l3"]).score(naming["L3"])
    assert scores.at["L3", "epsilon"] == expected.at["L3", "epsilon"]
    with pytest.raises(InputError, match="a column for each language"):
        model.score(naming, needs=needs[["L1"]])


def test_methods_give_the_settings_that_were_used(model, naming):
    scores = model.score(naming, intervals=True, resamples=23, confidence=0.8)
    text = fewwords.methods(scores, fewwords.controls(model, naming, "permuted", draws=7))
    for said in ("width 1.5", "need was uniform", "80% intervals", "23 resamples", "7 controls"):
        assert text.count(said) == 1


def test_groups_within_languages_may_be_numbered(model):
    said = spoken(languages=1, speakers=6, seed=0)
    naming = model.read(said.assign(wave=said["speaker"] % 2 + 1))
    within = fewwords.compare_within(model, naming, "wave", 1, 2, shuffles=19)
    assert within.loc["L1"].equals(fewwords.compare(model, naming.grouped("wave"), "1", "2", 19))
