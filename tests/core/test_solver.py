import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings

import fewwords
from families import plane, wide
from fewwords import InputError
from fewwords.core.arrays import one_hot
from fewwords.core.domain import Domain
from fewwords.core.optimality import optimality_bounds
from fewwords.core.policy import Policy
from problems import (
    all_partitions,
    distributions,
    random_domain,
    random_encoder,
    ring,
    seeds,
)
from support import ROOT
from textbook import best_restart, textbook_frontier

BETAS = np.geomspace(0.5, 300, 25)


def trace(domain, betas=BETAS, **options):
    return fewwords.frontier(domain.need, domain.meanings, betas, **options)


def cost(frontier):
    return frontier.complexity / frontier.beta - frontier.accuracy


def cloud(seed, count=90, variance=0.02):
    """Large enough for the single-precision path, with some very rare meanings."""
    rng = np.random.default_rng(seed)
    need = rng.dirichlet(np.ones(count))
    need[:3] = [1e-12, 1e-30, 0]
    return Domain(need / need.sum(), fewwords.gaussian_meanings(rng.random((count, 3)), variance))


@given(seeds)
def test_no_hard_partition_beats_the_frontier(seed):
    domain = random_domain(seed)
    frontier = trace(domain)
    hard = one_hot(all_partitions(len(domain.need)), len(domain.need))
    _, epsilon = frontier.gap(domain.complexity(hard), domain.accuracy(hard))
    assert frontier.converged
    assert epsilon.min() > -1e-6


@given(seeds)
def test_encoders_are_distributions_with_the_reported_coordinates(seed):
    domain = random_domain(seed)
    frontier = trace(domain)
    for index, beta in enumerate(frontier.beta):
        encoder = frontier.encoder(beta)
        assert encoder.shape == (len(domain.need), frontier.words[index])
        assert encoder.sum(axis=1) == pytest.approx(1, abs=1e-12)
        assert domain.complexity(encoder) == pytest.approx(frontier.complexity[index], abs=1e-9)
        assert domain.accuracy(encoder) == pytest.approx(frontier.accuracy[index], abs=1e-9)
    assert np.diff(frontier.complexity).min() > -1e-4
    assert (frontier.words[frontier.beta <= 1] == 1).all()
    assert frontier.words.max() <= np.count_nonzero(domain.need)


@given(seeds)
@settings(max_examples=10)
def test_fit_is_zero_on_the_frontier_and_positive_off_it(seed):
    domain = random_domain(seed)
    frontier = trace(domain)
    assert frontier.fit(frontier.encoder(5)).epsilon == pytest.approx(0, abs=1e-6)
    assert frontier.fit(random_encoder(seed, domain)).epsilon > -1e-6


def test_binary_symmetric_frontier_follows_mrs_gerbers_lemma():
    def h(p):
        return fewwords.entropy(np.stack([p, 1 - p], axis=-1))

    frontier = fewwords.frontier([0.5, 0.5], [[0.9, 0.1], [0.1, 0.9]], np.linspace(1, 6, 101))
    flip = np.linspace(0, 0.5, 200_001)
    exact = (1 - h(flip)) / frontier.beta[:, None] - (1 - h(flip * 0.9 + (1 - flip) * 0.1))
    assert cost(frontier) == pytest.approx(exact.min(axis=1), abs=1e-7)
    assert ((frontier.words > 1) == (frontier.beta > 1 / 0.8**2)).all()


@pytest.mark.parametrize(
    ("domain", "max_words"),
    [
        (ring(12, 1, 0), None),
        (ring(16, 0.7, 0.05), None),
        (ring(10, 1.33, 0.02), None),
        (ring(14, 1.39, 0.3), 4),
        (random_domain(30, most=14), None),
        (random_domain(60, most=14), None),
        (random_domain(86, most=14), 4),
    ],
)
def test_no_restart_beats_the_frontier_where_branches_compete(domain, max_words):
    frontier = trace(domain, np.geomspace(1.02, 15, 40), max_words=max_words)
    restarts = best_restart(domain.need, domain.meanings, frontier.beta, 6, 300, max_words)
    assert (cost(frontier) - restarts).max() < 1e-6
    assert frontier.words.max() <= (max_words or len(domain.need))


@pytest.mark.parametrize(
    ("seed", "variance", "steps"), [(0, 0.02, 120), (1, 0.005, 120), (2, 0.05, 8)]
)
def test_large_problems_match_the_textbook_method(seed, variance, steps):
    domain, betas = cloud(seed, variance=variance), 1 + np.geomspace(0.003, 500, steps)
    frontier = trace(domain, betas)
    complexity, accuracy = textbook_frontier(domain.need, domain.meanings, betas)
    assert frontier.converged
    assert (cost(frontier) - (complexity / betas - accuracy)).max() < 2e-4
    encoder = frontier.encoder(betas[steps // 2])
    assert domain.accuracy(encoder) == pytest.approx(frontier.accuracy[steps // 2], abs=1e-5)


def test_a_cap_on_words_holds_on_a_large_problem():
    frontier = trace(cloud(3, count=300), max_words=6)
    assert frontier.words.max() == 6
    assert frontier.converged


@pytest.mark.parametrize("blur", [0, 0.5, 0.98])
def test_default_betas_run_from_one_word_to_full_accuracy(blur):
    beliefs = distributions(np.random.default_rng(0), 5, 4)
    domain = Domain(np.full(5, 0.2), (1 - blur) * beliefs + blur / 4)
    frontier = trace(domain, None)
    assert frontier.words[0] == 1
    assert frontier.accuracy[-1] > 0.999 * domain.information
    assert len(np.unique(frontier.complexity.round(2))) > 15


@pytest.mark.parametrize(("count", "seed"), [(8, 0), (16, 0), (16, 5), (24, 6)])
def test_no_restart_beats_a_wide_table_or_its_bound_near_a_jump(count, seed):
    domain = Domain(*wide(count, seed))
    frontier = trace(domain, None)
    jump = frontier.beta[np.diff(frontier.accuracy).argmax()]
    near = np.unique(np.searchsorted(frontier.beta, jump * np.array([0.97, 0.99, 1, 1.01, 1.03])))
    betas = frontier.beta[near]
    restarts = best_restart(domain.need, domain.meanings, betas, 6, 100)
    assert (cost(frontier)[near] - restarts).max() < 2e-4
    assert (cost(trace(domain, betas)) - restarts).max() < 2e-4

    unsearched = trace(domain, betas, searches=0)
    bounds = [unsearched.optimality(beta) for beta in betas]
    assert (cost(unsearched) - np.minimum(restarts, cost(frontier)[near]) - bounds).max() < 1e-9


@pytest.mark.parametrize("noise", [0.01, 0.003, 1e-4])
def test_nearly_identical_meanings_are_not_lost_in_rounding(noise):
    weights = 1 + noise * np.random.default_rng(0).standard_normal((120, 120))
    frontier = fewwords.frontier(np.full(120, 1 / 120), weights / weights.sum(axis=1)[:, None])
    information = frontier.domain.information
    assert frontier.converged
    assert min(np.diff(frontier.complexity).min(), np.diff(frontier.accuracy).min()) >= 0
    assert frontier.accuracy[-1] == pytest.approx(information, rel=1e-3)
    assert frontier.epsilon([frontier.encoder(beta) for beta in frontier.beta[::40]]) == (
        pytest.approx(0, abs=1e-5 * information)
    )


@pytest.mark.parametrize(
    "domain",
    [Domain(*plane(12, 0)), Domain(*wide(16, 0)), cloud(0, 30, 0.003), cloud(1, 150, 0.003)],
)
@pytest.mark.parametrize("betas", [None, [1, 2, 500]])
def test_refining_leaves_only_small_steps_and_real_jumps(domain, betas):
    frontier = trace(domain, betas, refine=True)
    wide_steps = np.diff(frontier.accuracy) > 0.02 * domain.information
    assert (np.diff(frontier.beta)[wide_steps] < 2e-7 * frontier.beta[1:][wide_steps]).all()
    assert np.diff(frontier.beta).min() > 0
    assert np.diff(frontier.complexity).min() > -1e-9
    assert set(betas or []) <= set(frontier.beta)
    assert frontier.converged


def test_given_betas_are_returned_as_they_are():
    assert trace(ring(8, 1, 0.3), [500, 1, 2]).beta.tolist() == [1, 2, 500]


def test_stopping_early_is_reported(monkeypatch):
    limits = Policy.limits
    monkeypatch.setattr(Policy, "limits", lambda self: limits(self)._replace(updates=0, rounds=0))
    with pytest.warns(RuntimeWarning, match="did not converge"):
        assert not trace(ring(6, 1, 0.3), [3]).converged


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"betas": [-1, 2]}, "betas must be between 0 and"),
        ({"betas": [np.nan]}, r"betas\[0\] is NaN"),
        ({"tolerance": -1}, "tolerance must be between 0 and 1"),
        ({"max_words": 0}, "max_words must be a whole number"),
        ({"max_words": 2.5}, "max_words must be a whole number"),
        ({"betas": np.arange(1, 200_000)}, "too large: the number of β"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        fewwords.frontier([0.5, 0.5], np.eye(2), **options)


def test_a_problem_too_large_is_refused_with_a_remedy():
    with pytest.raises(InputError, match="lower max_words"):
        fewwords.frontier(np.full(5000, 1 / 5000), np.full((5000, 2), 0.5))


@given(seeds)
@settings(max_examples=15)
def test_the_optimality_bound_covers_any_encoders_true_gap(seed):
    domain = random_domain(seed)
    frontier, encoder = trace(domain, [4]), 0.99 * random_encoder(seed, domain) + 0.01
    encoder /= encoder.sum(axis=1, keepdims=True)
    assert min(optimality_bounds(domain, encoder, 4)) > frontier.fit(encoder).epsilon - 1e-6
    assert frontier.optimality(4) < 1e-3


def test_the_optimality_bound_exposes_a_fixed_point_that_lacks_words():
    domain = ring(12, 1, 0.3)
    capped, free = trace(domain, [6], max_words=2), trace(domain, [6])
    assert capped.optimality(6) + 1e-9 > (cost(capped) - cost(free)).item() > 0.1


def test_the_identity_is_its_own_optimum_where_meanings_do_not_overlap():
    fit = fewwords.frontier([0.25] * 4, np.eye(4)).fit(np.eye(4))
    assert (fit.epsilon, fit.gnid, fit.nid) == pytest.approx((0, 0, 0), abs=1e-9)


def test_no_optimum_is_singled_out_in_the_middle_of_a_jump():
    frontier = fewwords.frontier([0.25] * 4, np.eye(4))
    halves = frontier.fit(np.repeat(np.eye(2), 2, axis=0))
    assert np.isnan([halves.gnid, halves.nid]).all()
    assert halves.epsilon == pytest.approx(0, abs=1e-6)
    assert "no optimum is singled out" in halves.reason
    assert frontier.fit(np.eye(4)).reason is None


def test_a_need_may_be_a_column_and_beta_may_be_zero():
    frontier = fewwords.frontier([[0.5], [0.5]], [[0.9, 0.1], [0.1, 0.9]], [0, 5])
    assert (frontier.beta.tolist(), frontier.words.tolist()) == ([0, 5], [1, 2])
    assert np.isfinite(frontier.fit([[1], [1]]).epsilon)
    assert frontier.optimality(0) == 0


@pytest.mark.filterwarnings("ignore:the frontier did not converge")
def test_sharp_meanings_gain_their_words_gradually_just_above_beta_one():
    grid = np.indices((12, 12)).reshape(2, -1).T * [1, 1.03]
    problem = np.full(144, 1 / 144), fewwords.gaussian_meanings(grid, 0.06)
    betas = 1 + np.geomspace(1e-6, 1, 60)
    traced = fewwords.frontier(*problem, betas)
    settled = fewwords.frontier(*problem, betas, tolerance=1e-13)
    assert traced.converged
    assert traced.accuracy == pytest.approx(settled.accuracy, abs=0.04 * traced.domain.information)


@pytest.mark.slow
def test_a_frontier_is_the_same_whether_the_solver_is_compiled_or_cached(tmp_path):
    script = """
import numpy as np, fewwords
for count in (12, 200):
    points = np.random.default_rng(0).uniform(0, count**0.5, (count, 2))
    traced = fewwords.frontier(np.full(count, 1 / count), fewwords.gaussian_meanings(points, 0.5))
    print(traced.accuracy.tobytes().hex())
"""
    options = {"cwd": ROOT / "workflow", "env": os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}}
    runs = {subprocess.check_output([sys.executable, "-c", script], **options) for _ in "12"}
    assert len(runs) == 1
