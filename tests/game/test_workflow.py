"""The `game` target, with a tiny sweep on the generated survey."""

import shutil

import numpy as np
import pandas as pd
import pytest
import yaml

from fewwords import Model
from fewwords.core.comparison import gnid
from fewwords.errors import InputError
from fewwords.naming.columns import labels_of
from fewwords.naming.language import languages_from
from fewwords.pipeline import settings
from fewwords.studies.game.figures import plane
from fewwords.studies.game.runs import KEY, read_encoders
from fewwords.studies.game.training import train_runs
from support import DEMO, ROOT, TINY_GAME, assert_figures_show_data, snakemake

pytestmark = pytest.mark.slow


def configured(folder, **game):
    """The arguments that run the game in ``folder`` with these settings."""
    small = {"game": TINY_GAME | game, "figures": {"dpi": 50}}
    (folder / "game.yaml").write_text(yaml.safe_dump(small))
    return "game", "--configfile", DEMO, "game.yaml"


@pytest.fixture(scope="module")
def played(demo, tmp_path_factory):
    folder = shutil.copytree(demo, tmp_path_factory.mktemp("game") / "copy")
    snakemake(folder, *configured(folder))
    return folder / "results/demo"


@pytest.fixture(scope="module")
def table(played):
    return lambda name: pd.read_parquet(played / f"{name}.parquet")


@pytest.fixture(scope="module")
def encoders(played, table):
    files = list(played.glob("game/training/*/encoders.parquet"))
    return dict(read_encoders(files, labels_of(table("color/tidy/chips"))))


def test_every_run_is_kept_under_both_needs_even_if_it_fails(table):
    runs = table("game/runs")
    assert len(runs) == len(runs.drop_duplicates([*KEY, "need"])) == 2 * 8 * 2
    assert set(runs["successful"]) == {True, False}
    assert runs.notna().all(axis=None)
    assert runs["inefficiency"].between(0, runs["complexity"]).all()


def test_scores_are_those_of_the_kept_distributions(played, table, encoders):
    domain = Model.from_results(played).domain
    runs = table("game/runs").set_index(["need", *KEY])
    final = table("game/learning").query("step == 150").set_index(KEY)
    for key, encoder in encoders.items():
        assert runs.loc[("li", *key), "accuracy"] == pytest.approx(domain.accuracy(encoder))
        assert runs.loc[("li", *key), "words"] == len(set(encoder.argmax(axis=1)))
        unrounded = final.loc[key, "complexity"]
        assert runs.loc[("uniform", *key), "complexity"] == pytest.approx(unrounded, abs=1e-4)


def test_a_run_trained_alone_is_the_one_trained_among_others(table):
    learning = table("game/training/recommended-reinforce-2/learning")
    job = learning.attrs["provenance"]["settings"] | {"runs": [(60, 5)]}
    alone = train_runs(table("color/tidy/chips"), **job)["learning"]
    among = learning.query("percentile == 60 and seed == 5").reset_index(drop=True)
    pd.testing.assert_frame_equal(alone, among, check_exact=True)


def test_the_drawn_networks_are_the_median_and_the_closest(table, encoders):
    need = table("color/by_need/li/need")
    human = {one.id: one for one in languages_from(table("color/encoders"), labels_of(need))}
    drawn = table("game/examples").drop_duplicates(["language", "example"])
    compared = table("game/compared").query("runs > 2")
    assert len(compared)
    for language, words in zip(compared["language"], compared["words"], strict=True):
        alike = table("game/runs").query(f"need == 'li' and successful and words == {words}")
        keys = list(alike[KEY].itertuples(index=False, name=None))
        apart = [gnid(encoders[key], human[language].encoder, need["probability"]) for key in keys]
        ranked = [keys[place] for place in np.argsort(apart)]
        chosen = drawn[drawn["language"] == language].set_index("example")[KEY]
        assert tuple(chosen.loc["closest"]) == ranked[0]
        assert tuple(chosen.loc["typical"]) == ranked[(len(ranked) - 1) // 2]


def test_figures_are_drawn_and_no_claim_is_judged_on_made_up_data(played, table):
    figures = list(played.glob("game/figures/*.png"))
    assert len(figures) == 6
    assert_figures_show_data(played, *(f"game/figures/{path.stem}" for path in figures))
    assert set(table("game/claims")["verdict"]) == {"not_testable"}


def test_the_plane_shows_each_successful_run_and_each_language_where_it_lies(table):
    runs, languages = table("game/runs"), table("game/languages")
    figure = plane.draw(runs, languages, table("color/frontiers"), ["recommended"])
    for axes, need in zip(figure.axes, ["uniform", "li"], strict=True):
        drawn = {line.get_label(): line.get_xydata() for line in axes.lines}
        for label, systems in (("REINFORCE", runs.query("successful")), ("Languages", languages)):
            expected = systems.loc[systems["need"] == need, ["complexity", "accuracy"]]
            assert len(expected)
            np.testing.assert_array_equal(drawn[label], expected)


def test_a_difficulty_without_distractors_is_refused_before_any_training(demo_copy):
    arguments = configured(
        demo_copy, defaults={"percentiles": [50, 97]}, settings={"short": None, "gentle": None}
    )
    printed = snakemake(demo_copy, *arguments, succeeds=False)
    assert "percentile 97 leaves" in printed
    assert "Traceback" not in printed
    assert not list(demo_copy.glob("results/demo/logs/game/training/*"))


def test_a_new_setting_is_trained_and_the_others_are_left_alone(played):
    folder, extra = played.parent.parent, "game={settings: {extra: {percentiles: [30], seeds: 1}}}"
    plan = snakemake(folder, *configured(folder), "--dry-run", "--config", extra)
    assert "share=extra-gumbel_1-1" in plan
    assert "share=recommended" not in plan


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ({"defaults": {"channels": ["gumbel_0"]}}, "a channel is reinforce"),
        ({"settings": {"mine": {"temperature": 2}}}, "unknown key 'temperature'"),
        ({"settings": {"../mine": {}}}, "a setting's name"),
    ],
)
def test_faulty_settings_are_named(tmp_path, game, message):
    with pytest.raises(InputError, match=message):
        settings.load(tmp_path / configured(tmp_path, **game)[-1])


def test_the_papers_design_runs_with_a_rate_for_each_channel(demo_copy):
    paper = settings.load(ROOT / "config/game_paper.yaml")["game"]["settings"]["paper"]
    shrunk = paper | {"hidden": [8], "vocabulary": 8, "steps": 700, "patience": 1, "seeds": 2}
    shrunk["channel_seeds"] = {"gumbel_1": 3}
    sweeps = TINY_GAME["settings"] | {"recommended": None, "paper": shrunk}
    snakemake(demo_copy, *configured(demo_copy, settings=sweeps, judged_settings=["paper"]))
    game = demo_copy / "results/demo/game"
    for channel, rate in paper["channel_rates"].items():
        job = pd.read_parquet(game / f"training/paper-{channel}-2/learning.parquet").attrs
        assert job["provenance"]["settings"]["design"]["learning_rate"] == rate
    runs = pd.read_parquet(game / "runs.parquet")
    seeds = runs.groupby("channel")["seed"].nunique().to_dict()
    assert seeds == dict.fromkeys(paper["channel_rates"], 2) | {"gumbel_1": 3}
    assert runs["steps"].min() < 700
    assert (runs["stopped"] | (runs["steps"] == 700)).all()
