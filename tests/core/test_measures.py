import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from scipy import stats

from fewwords import (
    InputError,
    accuracy,
    complexity,
    entropy,
    gnid,
    kl_divergence,
    mutual_information,
    nid,
)
from fewwords.core import information
from fewwords.core.arrays import one_hot
from fewwords.core.capacity import capacity_achieving_need
from fewwords.core.domain import Domain
from fewwords.core.partitions import best_partition
from problems import all_partitions, random_domain, random_encoder, ring, seeds


@given(seeds)
def test_measures_agree_with_scipy(seed):
    joint = random_domain(seed).joint
    independent = np.outer(joint.sum(axis=1), joint.sum(axis=0)).ravel()
    divergence = stats.entropy(joint.ravel(), independent, base=2)
    assert entropy(joint.ravel()) == pytest.approx(stats.entropy(joint.ravel(), base=2))
    assert mutual_information(joint) == pytest.approx(divergence, abs=1e-12)
    assert kl_divergence(joint.ravel(), independent) == pytest.approx(divergence, abs=1e-12)


def test_divergence_is_infinite_where_the_model_rules_out_the_truth():
    assert kl_divergence([0.5, 0.5], [1, 0]) == np.inf


@given(seeds)
def test_accuracy_exceeds_neither_complexity_nor_the_domains_information(seed):
    domain = random_domain(seed)
    encoder = random_encoder(seed, domain)
    assert domain.accuracy(encoder) <= min(domain.complexity(encoder), domain.information) + 1e-12


@given(seeds)
def test_expected_divergence_and_accuracy_sum_to_the_domains_information(seed):
    domain = random_domain(seed)
    encoder = random_encoder(seed, domain)
    joint = domain.word_meaning(encoder)
    loss = information.kl_divergence(domain.meanings, domain.decoder(encoder)[:, None])
    expected = joint[joint > 0] @ loss[joint > 0]
    assert expected + domain.accuracy(encoder) == pytest.approx(domain.information, abs=1e-10)


@given(seeds)
def test_gnid_is_symmetric_and_blind_to_labels_and_unused_words(seed):
    domain = random_domain(seed)
    first, second = random_encoder(seed, domain), random_encoder(seed + 1, domain)
    renamed = np.pad(first[:, ::-1], ((0, 0), (0, 1)))
    assert gnid(first, renamed, domain.need) == pytest.approx(0, abs=1e-6)
    assert gnid(renamed, second, domain.need) == pytest.approx(
        gnid(second, first, domain.need), abs=1e-6
    )


def test_gnid_of_one_word_systems():
    one_word, need = np.ones((3, 1)), [0.2, 0.3, 0.5]
    assert gnid(one_word, one_word, need) == 0
    assert gnid(one_word, np.eye(3), need) == pytest.approx(1)


def test_gnid_is_not_clipped_at_zero():
    first, second = [[1, 0], [1, 0], [0.9, 0.1]], [[0.9, 0.1], [0.9, 0.1], [1, 0]]
    assert gnid(first, second, [0.25, 0.25, 0.5]) < -1


def test_nid_of_a_split_category():
    coarse, fine = one_hot(np.array([0, 0, 1, 1]), 2), one_hot(np.array([0, 0, 1, 2]), 3)
    assert nid(0.8 * coarse + 0.1, fine, [0.25] * 4) == pytest.approx(1 - 1 / 1.5)


def test_capacity_of_the_z_channel():
    channel = np.array([[1, 0], [0.5, 0.5]])
    need = capacity_achieving_need(channel, gap_nats=1e-9)
    assert need == pytest.approx([0.6, 0.4], abs=1e-6)
    assert Domain(need, np.eye(2)).complexity(channel) == pytest.approx(np.log2(5 / 4))


@given(seeds)
def test_best_partition_matches_exhaustive_search(seed):
    domain = random_domain(seed) if seed % 4 else ring(7, 1 + seed % 3, 0.3)
    categories, partitions = 1 + seed % 3 + seed % 2, all_partitions(len(domain.need))
    allowed = one_hot(partitions[partitions.max(axis=1) < categories], categories)
    found = one_hot(best_partition(domain, categories), categories)
    assert domain.accuracy(found) == pytest.approx(domain.accuracy(allowed).max(), abs=1e-6)


@pytest.mark.parametrize(
    ("need", "meanings", "message"),
    [
        ([0.5, 0.6], np.eye(2), "need must sum to one, but sums to 1.1"),
        ([0.5, 0.5], [[1, 0], [2, 1]], "row 1 of meanings must sum to one"),
        ([0.5, 0.5], [[1.5, -0.5], [0, 1]], r"meanings\[0, 1\] is negative"),
        ([0.5, np.nan], np.eye(2), r"need\[1\] is NaN"),
        ([0.5, 0.5], np.eye(3), r"shapes do not match: meanings has shape \(3, 3\)"),
        ([1], [1], "meanings must be a non-empty matrix"),
        ([0.5, 0.5], [[1], [0.5, 0.5]], "meanings must be an array of numbers"),
    ],
)
def test_malformed_domains_are_named(need, meanings, message):
    with pytest.raises(InputError, match=message):
        Domain.checked(need, meanings)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mutual_information([[5, 0], [0, 5]]), "joint must sum to one"),
        (lambda: mutual_information([0.5, 0.5]), "at least 2 axes"),
        (lambda: entropy([[0.5, 0.5], [5, 5]]), "row 1 of distribution must sum to one"),
        (lambda: kl_divergence([0.5, 0.5], [1]), "shapes do not match"),
        (lambda: complexity(5 * np.eye(2), [0.5, 0.5]), "row 0 of encoder"),
        (
            lambda: accuracy(
                np.eye(2), pd.Series({"a": 1, "b": 0}), pd.DataFrame(np.eye(2), ["b", "a"])
            ),
            "different orders",
        ),
    ],
)
def test_the_public_measures_check_their_input(call, message):
    with pytest.raises(InputError, match=message):
        call()


@given(seeds)
def test_nid_does_not_depend_on_the_order_of_tied_words(seed):
    rng = np.random.default_rng(seed)
    two_speakers = one_hot(rng.integers(4, size=(2, 8)), 4).mean(axis=0)
    other, need = one_hot(rng.integers(3, size=8), 3), np.full(8, 1 / 8)
    renamed = two_speakers[:, rng.permutation(4)]
    assert nid(renamed, other, need) == pytest.approx(nid(two_speakers, other, need), abs=1e-12)
