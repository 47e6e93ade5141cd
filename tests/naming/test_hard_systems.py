"""Exact partitions, against listing them all."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

import fewwords
from fewwords import InputError, Model
from fewwords.core.arrays import one_hot
from fewwords.core.hull import exact_hull, searched_hull
from fewwords.core.partitions import all_partitions

seeds = st.integers(0, 10**6)
PRONOUNS = pd.DataFrame(
    {"person": [1, 1, 2, 2, 3, 3], "number": [0, 1.3] * 3}, ["I", "we", "thou", "ye", "it", "they"]
)


def random_model(seed, meanings):
    rng = np.random.default_rng(seed)
    beliefs, need = rng.dirichlet(np.full(5, 0.4), meanings), rng.dirichlet(np.ones(meanings))
    # Twins and a meaning that is never needed make ties.
    if seed % 3 == 0:
        beliefs[1], need[-1] = beliefs[0], 0
    return Model(beliefs, need)


def every_partition(model):
    labels = all_partitions(len(model.labels))
    encoders = one_hot(labels, labels.shape[1])
    return encoders, labels.max(axis=1) + 1


@given(seeds, st.integers(3, 7))
def test_no_partition_beats_the_hard_frontier_at_any_beta(seed, meanings):
    model = random_model(seed, meanings)
    corners, (encoders, _) = fewwords.hard_frontier(model), every_partition(model)
    complexity, accuracy = model.domain.complexity(encoders), model.domain.accuracy(encoders)
    for beta in np.geomspace(1, 1e4, 60):
        best = (corners["complexity"] / beta - corners["accuracy"]).min()
        assert best == pytest.approx((complexity / beta - accuracy).min(), abs=1e-9)
    assert corners[["complexity", "accuracy", "beta"]].diff().iloc[1:].gt(0).all(axis=None)


@given(seeds, st.integers(1, 6))
def test_rkk_is_the_most_accurate_partition(seed, words):
    model = random_model(seed, 7)
    encoders, sizes = every_partition(model)
    best = model.partition(words).to_numpy()
    assert best.shape[1] <= words
    expected = model.domain.accuracy(encoders[sizes <= words]).max()
    assert model.domain.accuracy(best) == pytest.approx(expected, abs=1e-10)


@settings(max_examples=8)
@given(seeds)
def test_ranks_are_those_among_all_partitions(seed):
    model = random_model(seed, 6)
    encoders, sizes = every_partition(model)
    epsilon, ranks = model.frontier.epsilon(encoders), fewwords.partition_ranks(model, encoders)
    rivals = sizes == sizes[:, None]
    assert ranks["partitions"].tolist() == rivals.sum(axis=1).tolist()
    for slack, compared in ((1e-7, np.less_equal), (-1e-7, np.greater_equal)):
        expected = 1 + (rivals & (epsilon < epsilon[:, None] - slack)).sum(axis=1)
        assert compared(expected, ranks["rank"]).all()


def test_beyond_16_meanings_the_frontier_is_searched_and_says_so():
    domain = random_model(1, 12).domain
    exact, searched = exact_hull(domain), searched_hull(domain, np.geomspace(1, 1000, 100))
    found = np.interp(
        [one.complexity for one in exact], *zip(*(c[:2] for c in searched), strict=True)
    )
    assert found == pytest.approx([one.accuracy for one in exact], abs=0.01)
    assert not fewwords.hard_frontier(random_model(1, 17))["exact"].any()
    with pytest.raises(InputError, match="the limit is 12"):
        fewwords.partition_ranks(random_model(1, 13), [np.eye(13)])


def test_paradigms_count_languages_whatever_their_words_are():
    model = Model.from_coordinates(PRONOUNS, width=0.7)
    words = {"a": "mmttss", "b": "xxyyzz", "c": "mnttsu", "d": "mmtt  ", "e": "mmttss"}
    rows = [(name, *cell) for name, own in words.items() for cell in zip(PRONOUNS.index, own)]  # noqa: B905
    said = pd.DataFrame([*rows, ("e", "I", "q")], columns=["language", "meaning", "term"])
    table = fewwords.paradigms(model, said)
    assert table["languages"].to_dict() == {"AABBCC": 2, "ABCCDE": 1, "AABB··": 1}
    assert table.at["AABBCC", "epsilon"] == pytest.approx(model.score(said).at["b", "epsilon"])
    assert table["partitions"].tolist() == [90, 15, 7]
    axes = fewwords.plot.glyph(model, "ABCCDE", ax=Figure().add_subplot())
    assert {text.get_text(): int(text.get_position()[1]) for text in axes.texts} == dict(
        zip("ABCDE", [0, 0, 1, 2, 2], strict=True)
    )


def test_a_meaning_that_is_never_needed_gets_no_word_of_its_own():
    model = Model.from_coordinates(np.arange(6)[:, None], 1, need=[0, 0, 1, 1, 1, 1])
    assert fewwords.hard_frontier(model)["paradigm"].iloc[[1, -1]].tolist() == ["AAAABB", "AAABCD"]
