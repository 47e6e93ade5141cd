from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewwords.compression.guessing import grouped_upper_bound, guess_at, rank_of, shannon_bounds
from fewwords.core.arrays import normalized, one_hot
from fewwords.core.information import entropy
from fewwords.studies.compression import prefix
from fewwords.studies.compression.ngrams import (
    NgramModel,
    contexts_at,
    count_grams,
    spelled,
    symbols_of,
)

distributions = st.lists(st.integers(1, 50), min_size=2, max_size=12).map(
    lambda counts: normalized(np.array(counts))
)
BOOK = symbols_of("The rover went up, and up, and down; then the rover went left and right. " * 3)


@given(distributions, st.data())
def test_a_huffman_code_is_complete_decodable_and_near_the_entropy(p, data):
    code = prefix.huffman_code(p)
    lengths = np.array([len(word) for word in code])
    assert (0.5**lengths).sum() == 1
    assert not any(first.startswith(second) for first, second in permutations(code, 2))
    assert entropy(p) - 1e-12 <= p @ lengths < entropy(p) + 1
    message = data.draw(st.lists(st.integers(0, len(p) - 1)))
    assert prefix.decode(prefix.encode(message, code), code) == message


def test_huffman_beats_splitting_from_the_top():
    counts = np.array([15, 7, 6, 6, 5])
    assert counts @ [len(word) for word in prefix.huffman_code(counts)] == 87


@given(distributions)
def test_ranks_name_symbols_even_with_ties(p):
    assert [guess_at(p, rank_of(p, symbol)) for symbol in range(len(p))] == list(range(len(p)))


@given(distributions)
def test_the_bounds_are_in_order(p):
    lower, upper = shannon_bounds(p)
    assert 0 <= lower <= upper + 1e-12


@given(st.lists(st.integers(1, 300), min_size=1))
def test_grouping_ranks_never_flatters_the_guesser(ranks):
    assert grouped_upper_bound(ranks) >= entropy(normalized(np.bincount(ranks))) - 1e-12


def test_text_becomes_27_symbols():
    assert spelled(symbols_of("\ufeff“Don't,”\r\n  said Zoë 2 me.")) == "don t said zo me"


def test_no_ngram_spans_two_books():
    counts = count_grams([symbols_of("ab"), symbols_of("cd")], 2)
    assert np.argwhere(counts).tolist() == [[1, 2], [3, 4]]


def test_smoothing_follows_the_formula():
    model = NgramModel([count_grams([symbols_of("aab")], n) for n in (1, 2)], 5)
    assert model.predict(1)[2] == pytest.approx((1 + 5 * (1 + 5 / 27) / 8) / 7)


@given(st.text("abet ", min_size=1))
def test_the_twin_restores_any_text(text):
    model = NgramModel([count_grams([BOOK], n) for n in (1, 2, 3)], 5)
    symbols = symbols_of(f"up {text} z")
    contexts = contexts_at(symbols, 2, len(symbols), 3)
    predicted = model.predict(contexts)
    assert predicted.sum(axis=1) == pytest.approx(1)
    assert model.restore(rank_of(predicted, symbols[2:]), contexts[0]) == symbols[2:].tolist()


def test_a_student_of_certain_targets_just_counts():
    student = NgramModel.taught(contexts_at(BOOK, 2, len(BOOK), 3), one_hot(BOOK[2:], 27), 3, 5)
    assert np.array_equal(student.counts[2], count_grams([BOOK], 3))
