"""Improving many partitions at once, where there are too many meanings to try them all."""

import numpy as np

from fewwords.core.arrays import Floats, Integers, one_hot
from fewwords.core.domain import Domain
from fewwords.core.information import mutual_information
from fewwords.core.moves import Moves, bottleneck_columns
from fewwords.core.update import FLOOR, Bottleneck, listen, prepared, speak

_MOST_SWEEPS = 100
_DOUBT = 1e-8
_COOLING = np.geomspace(0.95, 2, 40)
_POLISHED = 3
_POLISHED_MEANINGS = 40


def best_improved(domain: Domain, labels: Integers, categories: int) -> Integers:
    """The most accurate partition that any of ``labels``, (restarts, M), leads to.

    Most let their boundaries drift while soft. All reassign meanings until none moves, and the best
    few go on to move single meanings.
    """
    labels, restarts = labels.copy(), len(labels)
    problem = prepared(domain.need, domain.meanings, _DOUBT, single_precision=True, sort=True)
    # The others stay hard, because softening can fuse the categories of very diffuse meanings.
    soft = slice(restarts * 3 // 4)
    labels[soft] = _drifted(problem, labels[soft], categories, _first_split(domain))
    moving, accuracy = np.arange(restarts), np.zeros(restarts)
    for _ in range(_MOST_SWEEPS):
        listener = listen(problem, _stacked(labels[moving], categories))
        reassigned = listener.affinity.reshape(len(moving), categories, -1).argmax(axis=1)
        moved = (reassigned != labels[moving]).any(axis=1)
        word_state = (listener.by_state * problem.prior).reshape(len(moving), categories, -1)
        accuracy[moving] = mutual_information(word_state)
        labels[moving] = reassigned
        if not len(moving := moving[moved]):
            break

    _, distinct = np.unique(-accuracy.round(6), return_index=True)
    finalists = [
        _polished(domain, problem, labels[run], categories) for run in distinct[:_POLISHED]
    ]
    best = max(finalists, key=lambda labels: float(domain.accuracy(one_hot(labels, categories))))
    return np.unique(best, return_inverse=True)[1]


def _stacked(labels: Integers, categories: int) -> Floats:
    """The words of partitions (..., M), one partition after another, as rows of one encoder."""
    members = labels[..., None, :] == np.arange(categories)[:, None]
    return np.maximum(members.reshape(-1, labels.shape[-1]), FLOOR)


def _first_split(domain: Domain) -> float:
    """Roughly the β below which soft categories blur into one, by power iteration."""
    need, joint = domain.need, domain.joint
    states = np.maximum(joint.sum(axis=0), FLOOR)
    contrast = np.random.default_rng(0).standard_normal(len(need), np.float32)
    for _ in range(20):
        contrast -= need @ contrast
        contrast /= np.sqrt(need @ contrast**2) + 1e-20
        contrast = domain.meanings @ (contrast @ joint / states)
    return 1 / max(float(np.sqrt(need @ contrast**2)), 1e-6)


def _drifted(problem: Bottleneck, labels: Integers, categories: int, split: float) -> Integers:
    """Mean-field annealing. A hard boundary sticks, since each meaning pulls its own category."""
    if not len(labels):
        return labels
    encoder, even = _stacked(labels, categories), np.ones(categories)
    for beta in (split * _COOLING).tolist():
        affinities = listen(problem, encoder).affinity.reshape(len(labels), categories, -1)
        encoder = np.concatenate([speak(affinity, even, beta)[0] for affinity in affinities])
    drifted: Integers = encoder.reshape(len(labels), categories, -1).argmax(axis=1)
    return drifted


def _polished(domain: Domain, problem: Bottleneck, labels: Integers, categories: int) -> Integers:
    """Move borderline meanings one at a time, counting their own pull on a category's belief."""
    labels, joint, everyone = labels.copy(), domain.joint, np.arange(len(labels))
    word_state = domain.word_state(one_hot(labels, categories))
    for _ in range(_MOST_SWEEPS):
        affinity = listen(problem, _stacked(labels, categories)).affinity
        own = affinity[labels, everyone]
        affinity[labels, everyone] = -np.inf
        borderline = np.argsort(own - affinity.max(axis=0))[:_POLISHED_MEANINGS]
        # The other meanings stay put, so one row for each category stands for them.
        rows = joint[borderline]
        others = np.maximum(word_state - one_hot(labels[borderline], categories).T @ rows, 0)
        moves = Moves.of(*bottleneck_columns(np.vstack([rows, others])))
        moved = np.append(labels[borderline], np.arange(categories))
        if not moves.sweep(moved, categories, np.arange(len(rows))):
            break
        labels[borderline] = moved[: len(rows)]
        word_state = others + one_hot(labels[borderline], categories).T @ rows
    return labels
