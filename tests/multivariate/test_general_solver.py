import tracemalloc
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

import fewwords
from fewwords import InputError
from fewwords.core.arrays import normalized, one_hot
from fewwords.core.multivariate.agglomeration import agglomerate
from fewwords.core.multivariate.annealing import anneal
from fewwords.core.multivariate.clustering import Clustering
from fewwords.core.multivariate.graphs import Specification
from fewwords.core.multivariate.greedy import Greedy, hard_encoders
from fewwords.core.multivariate.joint import (
    Joint,
    graph_distance,
    graph_information,
    multi_information,
)
from fewwords.core.multivariate.problem import Problem
from fewwords.core.multivariate.search import cluster

seeds = st.integers(0, 2**32)
betas = st.sampled_from([0.3, 0.95, 1.0, 3.0, 40.0])


def random_table(rng, shape):
    table = rng.gamma(0.5, size=shape) * (rng.random(shape) < 0.8)
    table.flat[0] += 0.1
    return table / table.sum()


def random_graph(rng, names):
    order = rng.permutation(list(names)).tolist()
    return {child: [p for p in order[:n] if rng.random() < 0.5] for n, child in enumerate(order)}


def random_problem(seed):
    """Three observed variables, two cluster variables with any parents, and any G_out."""
    rng = np.random.default_rng(seed)
    joint = Joint.from_array(random_table(rng, (4, 3, 3)), "ABC")
    g_in = {t: rng.choice(list("ABC"), rng.integers(1, 3), replace=False).tolist() for t in "ST"}
    return rng, Problem(joint, Specification({"S": 2, "T": 3}, g_in, random_graph(rng, "ABCST")))


def random_encoders(rng, problem):
    variables = problem.variables.items()
    return {name: rng.dirichlet(np.ones(v.size), len(v.need)).T for name, v in variables}


def whole_table(found):
    """p(a, b, c, s, t), from the definition."""
    g_in = found.problem.specification.g_in
    observed = np.zeros((4, 3, 3))
    observed[tuple(found.problem.joint.codes.values())] = found.problem.joint.probability
    axes = f"ABC,{''.join(g_in['S'])}S,{''.join(g_in['T'])}T->ABCST"
    return np.einsum(axes, observed, found.encoder("S"), found.encoder("T"))


def blocks(rng):
    """Twelve rows and eight columns in four noisy blocks."""
    table = np.kron(np.eye(4) + 0.02, np.ones((3, 2))) * rng.uniform(0.8, 1.2, (12, 8))
    return Joint.from_array(table, "AB")


@given(seeds)
def test_distance_is_the_divergence_from_the_projection(seed):
    rng = np.random.default_rng(seed)
    table, graph = random_table(rng, (2, 3, 4, 2)), random_graph(rng, "ABCD")
    projection = np.ones_like(table)
    for child, parents in graph.items():
        others = tuple(n for n, name in enumerate("ABCD") if name not in [child, *parents])
        family = table.sum(axis=others, keepdims=True)
        projection = projection * normalized(family, axis="ABCD".index(child))
    joint = Joint.from_array(table, "ABCD")
    divergence = fewwords.kl_divergence(table.ravel(), projection.ravel())
    assert graph_distance(joint, graph) == pytest.approx(divergence, abs=1e-10)
    assert graph_distance(joint, {}) == multi_information(joint)


@given(seeds)
def test_measures_agree_with_the_whole_table(seed):
    rng, problem = random_problem(seed)
    found = Clustering.of(problem, random_encoders(rng, problem), 2.0, True)
    graphs, table = problem.specification, whole_table(found)
    whole = Joint.from_array(table, "ABCST")
    assert found.compression == pytest.approx(graph_information(whole, graphs.g_in), abs=1e-10)
    assert found.information == pytest.approx(graph_information(whole, graphs.g_out), abs=1e-10)
    assert found.distance == pytest.approx(graph_distance(whole, graphs.g_out), abs=1e-10)
    assert found.information <= found.ceiling + 1e-10
    assert found.marginal("T", "C", "A") == pytest.approx(np.einsum("ABCST->TCA", table))


@settings(max_examples=100)
@given(seeds, betas)
def test_no_update_raises_the_objective(seed, beta):
    rng, problem = random_problem(seed)
    encoders = random_encoders(rng, problem)
    costs = [problem.cost(encoders, beta)]
    for name in "STSTSTST":
        encoders[name] = problem.variables[name].updated(encoders, beta)
        costs.append(problem.cost(encoders, beta))
        assert encoders[name].sum(axis=0) == pytest.approx(1)
    assert np.diff(costs).max() < 1e-10


@given(seeds)
def test_the_update_follows_the_objectives_gradient(seed):
    """At β = 1, nothing is cancelled, and ln(reply / q) is −∂L/∂q / p(u) up to a constant."""
    rng, problem = random_problem(seed)
    encoders = {
        name: (q + 0.1) / (1 + 0.1 * len(q)) for name, q in random_encoders(rng, problem).items()
    }
    q, variable = encoders["S"], problem.variables["S"]
    step = 1e-6 * np.outer([1, -1], rng.standard_normal(q.shape[1]))
    rise = np.diff([problem.cost(encoders | {"S": q + sign * step}, 1.0) for sign in (-1, 1)])
    gradient = -variable.need * np.log2(variable.updated(encoders, 1.0) / q)
    assert rise[0] / 2 == pytest.approx((gradient * step).sum(), abs=1e-12)


@given(seeds, st.sampled_from([0.9, 5.0, np.inf]))
def test_after_the_greedy_stage_no_single_move_helps(seed, beta):
    rng, problem = random_problem(seed)
    start = {name: np.arange(len(v.need)) % v.size for name, v in problem.variables.items()}
    labels, converged = Greedy(problem, dict.fromkeys("ST", 1 / beta), 0, 100)(start, rng)

    def cost(labels):
        return problem.cost(hard_encoders(labels, problem.sizes), beta)

    assert converged
    assert cost(labels) <= cost(start) + 1e-12
    for name, size in problem.sizes.items():
        assert len(set(labels[name])) == size
        for value, target in product(range(len(labels[name])), range(size)):
            moved = np.where(np.arange(len(labels[name])) == value, target, labels[name])
            if len(set(moved)) == size:
                assert cost(labels | {name: moved}) > cost(labels) - 1e-10


@pytest.mark.parametrize(("seed", "beta"), [(0, 0.8), (1, 4), (2, 8), (3, 60)])
def test_the_original_case_agrees_with_the_frontier(seed, beta):
    table = np.random.default_rng(seed).gamma(0.4, size=(5, 4))
    traced = fewwords.frontier(normalized(table.sum(axis=1)), normalized(table), [beta])
    graphs = Specification.original("A", "B", 5)
    found = cluster(Joint.from_array(table, "AB"), graphs, beta, restarts=2)
    assert found.compression == pytest.approx(traced.complexity[0], abs=1e-4)
    assert found.information == pytest.approx(traced.accuracy[0], abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("graphs", "shape", "kept"),
    [
        (Specification.symmetric("A", "B", (2, 2)), (6, 5, 1), "abc,ias,jbt->ijst"),
        (Specification.parallel("A", "B", (2, 2)), (6, 4, 1), "abc,ias,jat->ijstb"),
        (Specification.triplet("A", "B", "C", (2, 2)), (5, 3, 5), "abc,ias,jct->ijstb"),
    ],
)
def test_small_cases_agree_with_exhaustive_search(seed, graphs, shape, kept):
    table = random_table(np.random.default_rng(seed), shape)
    sizes = [shape["ABC".index(parents[0])] for parents in graphs.g_in.values()]
    partitions = [one_hot(np.array(list(product([0, 1], repeat=n))), 2) for n in sizes]
    tables = np.einsum(kept, table, *partitions, optimize=True)
    best = fewwords.mutual_information(tables.reshape(*tables.shape[:2], -1, tables.shape[-1]))
    found = cluster(Joint.from_array(table, "ABC"), graphs, restarts=20)
    assert found.information == pytest.approx(best.max(), abs=1e-10)


def test_the_two_forms_of_the_symmetric_case_agree():
    joint, plain = blocks(np.random.default_rng(0)), Specification.symmetric("A", "B", (4, 4))
    structural = Specification(plain.clusters, plain.g_in, plain.g_out | {"A": "T_A", "B": "T_B"})
    first, second = (
        cluster(joint, plain, 4, restarts=4),
        cluster(joint, structural, gamma=4, restarts=4),
    )
    assert first.information > 1
    assert second.encoder("T_A") == pytest.approx(first.encoder("T_A"), abs=1e-6)
    assert second.distance == pytest.approx(first.ceiling - first.information, abs=1e-6)


def test_annealing_splits_its_way_to_the_blocks():
    graphs = Specification.symmetric("A", "B", (4, 4))
    grown = anneal(blocks(np.random.default_rng(0)), graphs, 20, steps=10, restarts=3)
    assert grown.steps[0].information == pytest.approx(0, abs=1e-12)
    assert np.diff([step.information for step in grown.steps]).min() > -1e-9
    for name, width in (("T_A", 3), ("T_B", 2)):
        assert [s.new_cluster for s in grown.splits if s.variable == name] == [1, 2, 3]
        labels = grown.steps[-1].labels(name).reshape(4, width)
        assert sorted(labels.tolist()) == [[t] * width for t in range(4)]


@settings(max_examples=15)
@given(seeds, st.sampled_from([5.0, np.inf]))
def test_agglomeration_accounts_for_all_that_it_loses(seed, beta):
    _, problem = random_problem(seed)
    merged = agglomerate(problem.joint, problem.specification, beta)
    apart = {name: np.eye(len(variable.need)) for name, variable in problem.variables.items()}
    rise = problem.cost(merged.clustering.encoders, beta) - problem.cost(apart, beta)
    assert sum(merge.loss for merge in merged.merges) == pytest.approx(rise, abs=1e-9)


@settings(max_examples=10)
@given(seeds)
def test_each_merge_is_the_cheapest_of_all(seed):
    _, problem = random_problem(seed)
    labels = {name: np.arange(len(variable.need)) for name, variable in problem.variables.items()}

    def cost(name, kept, absorbed):
        tried = labels | {name: np.where(labels[name] == absorbed, kept, labels[name])}
        return problem.cost({key: one_hot(own, len(own)).T for key, own in tried.items()}, 5)

    for name, kept, absorbed, _ in agglomerate(problem.joint, problem.specification, 5).merges:
        crowded = [key for key in labels if len(set(labels[key])) > problem.sizes[key]]
        rivals = [cost(key, *pair) for key in crowded for pair in combinations(set(labels[key]), 2)]
        assert cost(name, kept, absorbed) == pytest.approx(min(rivals), abs=1e-12)
        labels[name] = np.where(labels[name] == absorbed, kept, labels[name])


def test_agglomeration_finds_the_blocks():
    graphs = Specification.symmetric("A", "B", (4, 4))
    found = agglomerate(blocks(np.random.default_rng(0)), graphs).clustering
    assert found.labels("T_A").tolist() == np.repeat(range(4), 3).tolist()
    assert found.labels("T_B").tolist() == np.repeat(range(4), 2).tolist()


def test_the_seed_fixes_the_result():
    joint = Joint.from_array(random_table(np.random.default_rng(0), (40, 30)), "AB")
    graphs = Specification.symmetric("A", "B", (6, 6))
    runs = [
        cluster(joint, graphs, restarts=1, seed=seed).labels("T_A").tolist() for seed in (1, 1, 2)
    ]
    assert runs[0] == runs[1] != runs[2]


def test_a_value_that_never_occurs_gets_the_clusters_own_probabilities():
    joint = Joint.from_array([[3, 0], [0, 0], [0, 1]], "AB")
    found = cluster(joint, Specification.original("A", "B", 5), restarts=1)
    assert found.encoder("T_A").tolist() == [[1, 0], [0.75, 0.25], [0, 1]]


def test_stopping_early_warns():
    joint = Joint.from_array(random_table(np.random.default_rng(0), (40, 30)), "AB")
    with pytest.warns(RuntimeWarning, match="did not converge"):
        found = cluster(joint, Specification.original("A", "B", 4), 9, restarts=1, max_sweeps=1)
    assert not found.converged


def test_a_huge_sparse_table_is_clustered_hard_and_otherwise_refused():
    joint = Joint.from_array(sparse.eye_array(30_000), "AB")
    graphs = Specification.original("A", "B", 2)
    assert cluster(joint, graphs, restarts=1, kicks=0).information == pytest.approx(1)
    for search in (cluster, anneal, agglomerate):
        with pytest.raises(InputError, match="too large"):
            search(joint, graphs, 10)


@pytest.mark.parametrize(
    ("clusters", "g_in", "g_out", "message"),
    [
        ({"T": 2}, {"T": "A"}, {"B": "T", "T": "B"}, "g_out has a cycle: B → T → B"),
        ({"T": 2}, {"T": "A", "A": "A"}, {"B": "T"}, "g_in has a cycle"),
        ({"T": 2}, {"T": "A"}, {"b": "T"}, "g_out names the unknown variable 'b'"),
        ({"T": 2}, {"T": "Z"}, {"B": "T"}, "g_in names the unknown variable 'Z'"),
        ({"T": 2}, {"A": "T"}, {"B": "T"}, "nothing to compress"),
        ({"T": 2}, {"T": "A", "B": "T"}, {"B": "T"}, "cannot be a parent"),
        ({"T": 2}, [("A", "T")], {"B": "T"}, "must map each variable to its parents"),
        ({"T": 2.5}, {"T": "A"}, {"B": "T"}, "whole number"),
        ({"B": 2}, {"B": "A"}, {}, "rename"),
        ({}, {}, {}, "at least one"),
    ],
)
def test_faulty_graphs_are_named(clusters, g_in, g_out, message):
    with pytest.raises(InputError, match=message):
        cluster(Joint.from_array(np.eye(3), "AB"), Specification(clusters, g_in, g_out))


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ([[0, 0], [0, 0]], {}, "every number"),
        ([[1, -1], [0, 1]], {}, "negative"),
        ([[1, np.nan], [0, 1]], {}, "NaN"),
        ([1, 2], {}, "needs 1 different names"),
        (np.eye(2), {"beta": 2, "gamma": 2}, "give beta"),
        (np.eye(2), {"beta": np.nan}, "beta must be"),
        (np.eye(2), {"gamma": -1}, "gamma must be"),
        (np.eye(2), {"restarts": 0}, "restarts must be"),
        (np.eye(2), {"seed": -1}, "seed must be"),
    ],
)
def test_faulty_arguments_are_named(table, options, message):
    with pytest.raises(InputError, match=message):
        cluster(Joint.from_array(table, "AB"), Specification.original("A", "B", 2), **options)


def test_a_sparse_vocabulary_never_meets_every_pair_of_clusters_at_once():
    rng = np.random.default_rng(0)
    table = sparse.random_array((56_564, 20), density=0.25, rng=rng)
    problem = Problem(Joint.from_array(table, "AB"), Specification.symmetric("A", "B", (14, 9)))
    problem.check(problem.sizes, soft=True)
    encoders = random_encoders(rng, problem)
    tracemalloc.start()
    found = Clustering.of(problem, encoders, 9, True)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    compressed = found.encoder("T_A").T @ (table @ found.encoder("T_B")) / table.sum()
    assert found.information == pytest.approx(fewwords.mutual_information(compressed), abs=1e-12)
    assert peak < 8 * table.nnz * 14 * 9 / 3


@pytest.mark.parametrize("seed", range(5))
def test_one_start_finds_many_distinct_kinds_of_row(seed):
    kinds = np.repeat(np.arange(20), 15)
    counts = np.random.default_rng(seed).poisson(0.2 + 30 * np.eye(20)[kinds])
    joint, graphs = Joint.from_array(counts, ["A", "B"]), Specification.original("A", "B", 20)
    found = cluster(joint, graphs, restarts=1, kicks=0, seed=seed)
    assert found.labels("T_A").tolist() == kinds.tolist()
