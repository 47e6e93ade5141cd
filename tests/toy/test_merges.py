import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewwords.core.arrays import one_hot
from fewwords.core.information import entropy, mutual_information
from fewwords.core.merges import best_merges
from fewwords.core.partitions import all_partitions
from fewwords.errors import InputError

PENALTIES = np.array([0, 0.02, 0.1, 0.3, 1])


def random_table(seed, rows, columns):
    rng = np.random.default_rng(seed)
    table = rng.poisson(rng.exponential(3, (rows, columns))).astype(float)
    table[0, 0] += 1
    return table / table.sum()


def objective(table, labels, penalty):
    groups = one_hot(labels, len(table)).mT @ table
    return mutual_information(groups) - penalty * entropy(groups.sum(axis=-1))


def test_partitions_are_counted_by_the_bell_numbers():
    counts = [len(np.unique(all_partitions(size), axis=0)) for size in range(1, 10)]
    assert counts == [1, 2, 5, 15, 52, 203, 877, 4140, 21147]


@given(st.integers(0, 999), st.integers(1, 6), st.integers(1, 5))
def test_small_tables_get_the_best_partition(seed, rows, columns):
    table = random_table(seed, rows, columns)
    best = best_merges(table, PENALTIES)
    expected = objective(table, all_partitions(rows), PENALTIES[:, None]).max(axis=1)
    assert best.exact
    assert objective(table, best.labels, PENALTIES) == pytest.approx(expected, abs=1e-9)
    assert best.relevance - PENALTIES * best.complexity == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("seed", range(3))
def test_no_single_move_improves_a_searched_merge(seed):
    table = random_table(seed, 14, 4)
    best = best_merges(table, PENALTIES)
    assert not best.exact
    for labels, penalty in zip(best.labels, PENALTIES, strict=True):
        moved = np.where(np.eye(14, dtype=bool)[:, None], np.arange(14)[:, None], labels)
        assert objective(table, moved, penalty).max() <= objective(table, labels, penalty) + 1e-9


def test_the_search_merges_copies_of_a_row_and_matches_the_listing():
    table = random_table(0, 6, 5)
    exact, searched = (best_merges(one, PENALTIES) for one in (table, np.tile(table, (3, 1))))
    assert searched.labels.tolist() == np.tile(exact.labels, 3).tolist()


@pytest.mark.parametrize(
    ("table", "penalty", "cause"),
    [
        (np.ones((201, 2)), 0.1, "too large"),
        ([[1, -1]], 0.1, "negative"),
        ([[1, np.nan]], 0.1, "NaN"),
        ([[1, 2]], -1, "penalties must not be negative"),
    ],
)
def test_bad_input_is_refused(table, penalty, cause):
    with pytest.raises(InputError, match=cause):
        best_merges(table, penalty)
