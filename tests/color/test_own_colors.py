"""Users' own colors, on a model of their own or at the survey's nearest chips."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.colors import to_hex

import fewwords
from fewwords import InputError
from fewwords.__main__ import main
from fewwords.color.spaces import cielab, srgb
from support import DEMO

RGB = pd.DataFrame(
    [[200, 40, 60], [208, 64, 64], [40, 150, 90], [48, 160, 96], [128, 128, 128]],
    ["blood", "brick", "leaf", "moss", "ash"],
    ["r", "g", "b"],
)
CODES = pd.Series([to_hex(row / 255) for row in RGB.to_numpy()], RGB.index)
SAID = pd.DataFrame({"chip": RGB.index, "term": ["red", "red", "green", "green", "green"]})


@pytest.fixture(autouse=True)
def cache(demo_cache, monkeypatch):
    monkeypatch.setenv("FEWWORDS_CACHE", str(demo_cache))


@pytest.fixture
def chips():
    return fewwords.color.model(settings=DEMO)


@given(st.lists(st.integers(0, 255), min_size=3, max_size=3))
def test_a_screen_color_comes_back_as_it_was(channels):
    rgb = np.array(channels) / 255
    assert srgb(cielab(rgb)) == pytest.approx(rgb, abs=1e-6)


def test_the_screens_grays_are_neutral_and_its_primaries_are_adapted_to_illuminant_c():
    assert cielab(np.full(3, 0.466)) == pytest.approx([50, 0, 0], abs=0.05)
    under_d65 = np.array([[53.24, 80.09, 67.20], [87.73, -86.18, 83.18], [32.30, 79.19, -107.86]])
    shift = np.linalg.norm(cielab(np.eye(3)) - under_d65, axis=1)
    assert ((shift > 0.5) & (shift < 5)).all()


def test_every_way_to_give_colors_makes_the_same_model(tmp_path):
    model = fewwords.color.model(stimuli=RGB)
    RGB.to_csv(tmp_path / "colors.csv")
    both = model.colors.add_suffix("*").join(RGB.rename(columns=str.upper))
    for stimuli in (
        RGB / 255,
        CODES,
        CODES.to_dict(),
        CODES.to_frame(),
        both,
        tmp_path / "colors.csv",
    ):
        pd.testing.assert_frame_equal(
            fewwords.color.model(stimuli=stimuli).meanings, model.meanings
        )
    bare = fewwords.color.model(stimuli=[*CODES, *CODES.str.upper()])
    assert bare.meanings.to_numpy() == pytest.approx(model.meanings.to_numpy())
    assert model.need.tolist() == [0.2] * 5


@pytest.mark.parametrize(
    ("stimuli", "cause"),
    [
        (["#c8283c", "red"], "'red' is not a hex code"),
        (RGB * 2, "from 0 to 255"),
        (RGB.set_axis(["L", "a", "b"], axis=1), "L runs from 0 to 100"),
        (RGB.set_axis(list("xyz"), axis=1), "the columns are x, y, z"),
        (RGB.set_axis(list("aabcd")), "lists 'a' twice"),
    ],
)
def test_faulty_colors_are_named(stimuli, cause):
    with pytest.raises(InputError, match=cause):
        fewwords.color.model(stimuli=stimuli)


def test_the_command_scores_own_colors_as_the_library_does_and_gives_no_rank(tmp_path, capsys):
    expected = fewwords.color.model(stimuli=RGB).score(SAID).iloc[0]
    RGB.to_csv(tmp_path / "colors.csv")
    SAID.to_csv(tmp_path / "labels.csv", index=False)
    SAID.assign(chip=CODES.to_numpy()).to_csv(tmp_path / "codes.csv", index=False)
    for words in (["codes.csv"], ["labels.csv", "--stimuli", "colors.csv"]):
        paths = [word if word[0] == "-" else str(tmp_path / word) for word in words]
        assert main(["score", *paths, "--json", "--configfile", str(DEMO)]) == 0
        [report] = json.loads(capsys.readouterr().out)
        assert report["epsilon"] == pytest.approx(expected["epsilon"], abs=1e-6)
        assert report["rank"] is None


def test_a_color_goes_to_its_nearest_chip_and_the_distance_is_reported(chips):
    apart = np.linalg.norm(cielab(RGB.to_numpy() / 255)[:, None] - chips.colors.to_numpy(), axis=-1)
    by_code = chips.read(SAID.assign(chip=CODES.to_numpy()), nearest_chip=True)
    for naming in (by_code, chips.read(SAID, nearest_chip=True, stimuli=RGB)):
        assert naming.responses["chip"].tolist() == chips.labels[apart.argmin(axis=1)].tolist()
        assert f"at most {apart.min(axis=1).max():.1f}" in naming.languages["moved"].item()


def test_munsell_colors_are_matched_by_hue_and_value(chips):
    said = pd.DataFrame({"chip": ["2.5R 5/1", "0.5R 5.2/30", "N 9.3", "F2"], "term": list("aabc")})
    with pytest.raises(InputError, match="nearest_chip"):
        chips.read(said)
    placed = chips.read(said, nearest_chip=True).responses.merge(chips.chips)
    assert (placed["row"] + placed["column"].astype(str)).tolist() == ["F1", "F40", "A0", "F2"]


def test_the_library_gives_the_workflows_tables(chips, demo):
    survey = fewwords.color.survey(settings=DEMO)
    stored = pd.read_parquet(demo / "results/demo/color/languages.parquet").set_index("name")
    held_out = fewwords.cross_validate(chips, survey, folds=2)
    for need, scores in (("li", chips.score(survey, rkk=True)), ("held_out", held_out)):
        expected = stored[stored["need"] == need][scores.columns].astype(float)
        assert scores.index.tolist() == expected.index.tolist()
        assert scores.astype(float).to_numpy() == pytest.approx(expected, abs=1e-4, nan_ok=True)
    stored_model = fewwords.Model.from_results(demo / "results/demo/color")
    assert np.array_equal(chips.frontier.accuracy, stored_model.frontier.accuracy)
    assert {"age", "sex"} <= set(survey.responses)


def test_a_data_frames_first_column_labels_its_colors():
    numbered = RGB.set_axis(pd.Index([2, 0, 3, 1, 4], name="meaning"))
    for table in (numbered, CODES.rename("hex").rename_axis("stimulus").to_frame()):
        expected = fewwords.color.model(stimuli=table).colors
        assert fewwords.color.model(stimuli=table.reset_index()).colors.equals(expected)
