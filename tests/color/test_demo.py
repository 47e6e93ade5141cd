"""The whole workflow, on the generated survey."""

import numpy as np
import pandas as pd
import pytest

import fewwords
from fewwords.color.palette import Palette
from support import assert_figures_show_data


@pytest.fixture(scope="module")
def table(demo):
    return lambda name: pd.read_parquet(demo / "results/demo/color" / f"{name}.parquet")


def test_results_are_marked_synthetic_and_kept_apart(demo, table):
    assert [path.name for path in (demo / "results").iterdir()] == ["demo"]
    assert table("table1").attrs["provenance"]["synthetic"]
    assert "SYNTHETIC" in (demo / "results/demo/color/table1.md").read_text()
    assert set(table("claims")["verdict"]) == {"not_testable"}


@pytest.mark.parametrize("name", ["palette", "figure3", "figure4", "figure5", "gnid_ib_rkk"])
def test_figures_are_drawn(demo, name):
    assert_figures_show_data(demo / "results/demo", f"color/figures/{name}")


def test_odd_terms_are_kept_and_missing_responses_dropped(table):
    terms = set(table("tidy/responses")["term"])
    assert {"NA", "1"} <= terms
    assert "*" not in terms


def test_exclusions_follow_the_rule(table):
    excluded = table("inclusion").query("not included")
    assert excluded["language"].tolist() == ["11", "12"]
    assert excluded["reason"].str.contains("under 5 responses in major terms").all()


def test_a_folds_need_is_the_mean_of_the_other_folds_languages(table):
    others = table("capacities").merge(table("folds").query("fold != 1"))
    expected = others.groupby("chip")["probability"].mean().to_numpy()
    assert table("need").query("need == 'fold1'")["probability"].to_numpy() == pytest.approx(
        expected
    )


def test_each_language_is_scored_under_the_need_that_did_not_see_it(table):
    held_out = table("languages").query("need == 'held_out'").set_index("language")
    assert set(held_out.index) == set(table("inclusion").query("included")["language"])
    for fold, rows in held_out.groupby("fold"):
        scores = table(f"by_need/fold{fold}/fits").set_index("language")
        assert scores["epsilon"].to_dict() == rows["epsilon"].to_dict()
    row = table("table1").query("need == 'held_out' and model == 'ib' and metric == 'epsilon'")
    assert row[["mean", "sd"]].iloc[0].tolist() == pytest.approx(
        [held_out["epsilon"].mean(), held_out["epsilon"].std()]
    )


def test_a_partly_named_palette_is_scored_on_its_own_frontier(table):
    score = table("languages").query("need == 'li' and language == '12'").iloc[0]
    own = table("by_need/li/partial_frontiers").query("language == '12'")
    gaps = (
        score["complexity"]
        - own["complexity"]
        - own["beta"] * (score["accuracy"] - own["accuracy"])
    )
    assert score["coverage"] == 266 / 330
    assert score["epsilon"] == pytest.approx(gaps.min() / score["beta"])
    assert own["complexity"].max() < table("by_need/li/frontier")["complexity"].max() - 0.1
    assert "12" not in set(table("rotations")["language"])


def test_stored_encoders_lie_where_the_frontier_says(demo):
    frontier = fewwords.Model.from_results(demo / "results/demo/color").frontier
    for beta, complexity, accuracy in zip(
        frontier.beta, frontier.complexity, frontier.accuracy, strict=True
    ):
        encoder = frontier.encoder(beta)
        assert frontier.domain.complexity(encoder) == pytest.approx(complexity, abs=5e-5)
        assert frontier.domain.accuracy(encoder) == pytest.approx(accuracy, abs=5e-5)


def test_rotation_moves_hues_and_leaves_neutrals(table):
    palette = Palette.of(table("tidy/chips"))
    source, hued = palette.rotation(3), palette.column > 0
    assert (palette.row[source] == palette.row).all()
    assert ((palette.column - palette.column[source])[hued] % 40 == 3).all()
    assert (source == np.arange(330))[~hued].all()
    assert set(table("rotations").groupby("language").size()) == {39}
