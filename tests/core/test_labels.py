"""Rows are paired by label wherever both sides have labels."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fewwords
from fewwords import InputError

LABELS = ["dawn", "morning", "noon", "evening", "night"]
NEED = pd.Series([0.1, 0.3, 0.35, 0.2, 0.05], LABELS)
MEANINGS = pd.DataFrame(fewwords.gaussian_meanings([[0], [1], [2], [4], [5]], 1), LABELS, LABELS)
SYSTEM = pd.DataFrame([[1, 0], [0.9, 0.1], [0.6, 0.4], [0, 1], [0.2, 0.8]], LABELS)
OTHER = pd.DataFrame([[1, 0], [0, 1], [0, 1], [0, 1], [1, 0]], LABELS)
BETAS = np.geomspace(1, 10, 60)
orders = st.permutations(LABELS)


@pytest.fixture(scope="module")
def labelled():
    return fewwords.frontier(NEED.iloc[::-1], MEANINGS, BETAS)


@pytest.fixture(scope="module")
def bare():
    return fewwords.frontier(NEED.to_numpy(), MEANINGS.to_numpy(), BETAS)


@given(orders)
def test_the_order_of_a_labelled_encoder_changes_no_score(labelled, bare, order):
    expected = vars(bare.fit(SYSTEM.to_numpy()))
    assert vars(labelled.fit(SYSTEM.loc[order])) == pytest.approx(expected)
    assert vars(labelled.fit_many([SYSTEM.loc[order]])[0]) == pytest.approx(expected)


@given(orders, orders, orders)
def test_the_array_functions_pair_rows_by_label(first, second, third):
    system, need = SYSTEM.loc[first], NEED.loc[second]
    for function, *labelled in [
        (fewwords.complexity, system, need),
        (fewwords.accuracy, system, need, MEANINGS.loc[third]),
        (fewwords.gnid, system, OTHER.loc[third], need),
        (fewwords.nid, system, OTHER.loc[third], need),
        (fewwords.kl_divergence, need, MEANINGS.loc["noon", third]),
    ]:
        in_order = [table.loc[LABELS].to_numpy() for table in labelled]
        assert function(*labelled) == pytest.approx(function(*in_order))


def test_divergences_of_two_tables_pair_both_axes():
    assert fewwords.kl_divergence(MEANINGS, MEANINGS.iloc[::-1, ::-1]) == pytest.approx(np.zeros(5))


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ([*LABELS[:4], "dusk"], "it also has 'dusk'; it lacks 'night'"),
        ([*LABELS[:4], "dawn"], "'dawn' is listed twice"),
        (range(5), "it lacks 'dawn', 'morning', 'noon' and 2 more"),
    ],
)
def test_labels_that_cannot_be_matched_are_refused(labelled, labels, cause):
    with pytest.raises(InputError, match=cause):
        labelled.fit(SYSTEM.set_axis(labels))


def test_a_bare_need_is_refused_only_if_its_order_is_in_doubt():
    assert fewwords.gnid(OTHER, OTHER.iloc[[4, 1, 0, 2, 3]], [0.2] * 5) == 0
    with pytest.raises(InputError, match="need has no labels"):
        fewwords.gnid(OTHER, OTHER.iloc[::-1], NEED.to_numpy())


def test_a_bare_frontier_takes_only_rising_whole_numbers_by_position(bare):
    assert bare.fit(SYSTEM.set_axis([1, 2, 3, 5, 8])) == bare.fit(SYSTEM.to_numpy())
    for labels in (LABELS, [1, 3, 2, 4, 5], list("12345")):
        with pytest.raises(InputError, match="to_numpy"):
            bare.fit(SYSTEM.set_axis(labels))


def test_many_encoders_may_be_a_list_of_any_widths(bare):
    systems = [np.eye(5).tolist(), SYSTEM.to_numpy(), np.ones((5, 1)), np.eye(3)[[0, 0, 1, 2, 2]]]
    alone = [bare.fit(system) for system in systems]
    for fit, expected in zip(bare.fit_many(systems), alone, strict=True):
        assert vars(fit) == pytest.approx(vars(expected))
    assert bare.epsilon(systems) == pytest.approx([fit.epsilon for fit in alone])


@pytest.mark.parametrize("method", ["fit_many", "epsilon"])
def test_counts_are_refused(bare, method):
    with pytest.raises(InputError, match=r"row 0 of encoders\[0\] must sum to one"):
        getattr(bare, method)(10 * SYSTEM.to_numpy()[None])
