import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewwords.core.arrays import one_hot
from fewwords.core.information import entropy, mutual_information
from fewwords.core.moves import Moves, bottleneck_columns

ROWS = 7
cases = given(st.integers(0, 999), st.integers(1, 5), st.floats(0, 2))


def random_case(seed, size, penalty):
    rng = np.random.default_rng(seed)
    counts = rng.poisson(rng.exponential(3, (ROWS, 4))) + np.eye(ROWS, 4)
    joint = counts / counts.sum()

    def objective(labels):
        groups = one_hot(labels, ROWS).mT @ joint
        return mutual_information(groups) - penalty * entropy(groups.sum(axis=-1))

    return Moves.of(*bottleneck_columns(joint, penalty)), rng.integers(size, size=ROWS), objective


def every_move(labels, size):
    """Entry [r, t] has row r moved to cluster t."""
    return np.where(np.eye(ROWS, dtype=bool)[:, None], np.arange(size)[:, None], labels)


@cases
def test_a_sweep_moves_a_row_to_its_best_cluster_unless_it_is_alone(seed, size, penalty):
    moves, labels, objective = random_case(seed, size, penalty)
    for row in range(ROWS):
        before, alone = objective(labels), (labels == labels[row]).sum() == 1
        best = before if alone else objective(every_move(labels, size)[row]).max()
        gain = moves.sweep(labels, size, np.array([row]))
        assert (objective(labels), before + gain) == pytest.approx((best, best), abs=1e-12)


@cases
def test_a_climb_ends_where_no_move_gains(seed, size, penalty):
    moves, labels, objective = random_case(seed, size, penalty)
    after_one_move = objective(every_move(labels, ROWS)).max()
    moves.climb(labels, 1e-12)
    assert objective(labels) >= after_one_move - 1e-11
    assert objective(labels) >= objective(every_move(labels, ROWS)).max() - 1e-11


@cases
def test_regrouping_gains_what_it_says_and_empties_no_cluster(seed, size, penalty):
    moves, _, objective = random_case(seed, size, penalty)
    rng = np.random.default_rng(seed)
    labels = rng.permutation(ROWS) % size
    before = objective(labels)
    gain = moves.regroup(labels, size, rng)
    assert gain >= 0
    assert objective(labels) == pytest.approx(before + gain, abs=1e-12)
    assert set(labels) == set(range(size))


def test_regrouping_mends_a_partition_that_no_single_move_improves():
    kinds = np.repeat(np.arange(3), 10)
    joint = one_hot(kinds, 3) / len(kinds)
    moves = Moves.of(*bottleneck_columns(joint))
    labels = np.repeat([0, 1, 2], [5, 5, 20])
    assert moves.sweep(labels, 3, np.arange(len(kinds))) == 0
    moves.regroup(labels, 3, np.random.default_rng(0))
    assert mutual_information(one_hot(labels, 3).T @ joint) == pytest.approx(np.log2(3))
