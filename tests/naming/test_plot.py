import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import fewwords
from problems import HOURS, spoken


@pytest.fixture(scope="module")
def model():
    return fewwords.Model.from_coordinates(HOURS, width=1.5)


@pytest.fixture
def axes():
    return Figure().add_subplot()


def points(axes, label):
    [found] = [one for one in axes.collections if one.get_label() == label]
    return found


def test_equal_languages_share_a_dot_whose_size_counts_them(model, axes):
    halves, thirds = np.repeat(np.eye(2), 4, axis=0), np.eye(3)[[0, 0, 0, 1, 1, 1, 2, 2]]
    scores = model.score([halves] * 20 + [thirds])
    assert fewwords.plot.plane(model, scores, zoom=True, ax=axes) is axes
    dots = points(axes, "Languages")
    assert dots.get_offsets()[0, 0] == pytest.approx(1)
    assert len(dots.get_sizes()) == 2
    assert dots.get_sizes()[0] > 10 * dots.get_sizes()[1]
    assert [text.get_text() for text in axes.texts] == ["20"]


def test_no_control_lies_in_the_unachievable_region(model, axes):
    said = spoken(languages=2, speakers=3, seed=0, noise=0)
    naming = model.read(said[(said["language"] == "L1") | said["meaning"].isin(["dawn", "night"])])
    drawn = fewwords.controls(model, naming, "prototypes")
    fewwords.plot.plane(model, model.score(naming), controls={"Cells": drawn}, ax=axes)
    assert model.frontier.gap(drawn["complexity"], drawn["accuracy"])[1].min() < -0.01
    assert model.frontier.gap(*points(axes, "Cells").get_offsets().data.T)[1].min() > -1e-4


def test_swatches_have_the_users_own_colors_and_terms_stay_text(axes):
    codes = ["#c8283c", "#28965a"]
    model = fewwords.color.model(stimuli=codes)
    encoder = model.meanings.round().set_axis(["$x^$", "green"], axis=1)
    fewwords.plot.naming_map(model, encoder, ax=axes)
    assert [to_hex(color) for color in axes.collections[0].get_facecolor()] == codes * 2
    assert [label.get_text() for label in axes.get_yticklabels()][1:] == [r"\$x^\$", "green"]
    axes.figure.draw_without_rendering()


def test_drawing_leaves_the_users_style_alone(model, axes):
    with mpl.rc_context({"font.size": 17}):
        fewwords.plot.plane(model, ax=axes)
        assert mpl.rcParams["font.size"] == 17


def test_a_users_encoder_may_call_its_terms_words(model, axes):
    encoder = model.read(spoken(languages=1, speakers=2, seed=0)).encoder()
    fewwords.plot.naming_map(model, encoder.rename_axis(columns="word"), ax=axes)
    assert [label.get_text() for label in axes.get_yticklabels()] == ["t0", "t1"]


def test_a_plane_without_languages_is_not_zoomed(model, axes):
    fewwords.plot.plane(model, model.score([np.eye(8)]).iloc[:0], zoom=True, ax=axes)
    assert axes.get_xlim()[0] == 0
