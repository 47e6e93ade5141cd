"""The task, and what training makes of it."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewwords.errors import InputError
from fewwords.game import kernels
from fewwords.game.players import Design, Players
from fewwords.game.task import Task
from support import ROOT

LAB = np.random.default_rng(0).uniform(-60, 60, (40, 3))
DESIGN = Design([16], 8, 5, True, 0.03, 0.3, batch=32, learning_rate=0.01, entropy_bonus=0.05)


def players(channel="gumbel_1", seed=0, run=0, **changes):
    return Players(Task.at(LAB, 60), channel, replace(DESIGN, **changes), seed, run)


@given(seed=st.integers(0, 1000), percentile=st.integers(0, 50), words=st.integers(1, 5))
def test_success_is_the_mean_over_targets_of_the_rounds_won(seed, percentile, words):
    random, task = np.random.default_rng(seed), Task.at(LAB, percentile)
    # Whole numbers, so that there are ties.
    spoken, scores = random.integers(words, size=40), random.integers(4, size=(words, 40))
    rates = [
        np.mean(scores[word, target] > scores[word, task.allowed[target]])
        for target, word in enumerate(spoken)
    ]
    assert task.success(spoken, scores) == pytest.approx(np.mean(rates))


def test_the_refusal_of_a_difficulty_names_the_highest_that_can_be_played():
    with pytest.raises(InputError, match=r"percentile 99 leaves \d+ of 40 chips") as refusal:
        Task.at(LAB, 99)
    highest = int(str(refusal.value).split()[-1])
    assert Task.at(LAB, highest).allowed.any(axis=1).all()
    with pytest.raises(InputError):
        Task.at(LAB, highest + 1)


def test_a_chip_is_never_its_own_distractor():
    assert (Task.at(LAB, 0).allowed == ~np.eye(40, dtype=bool)).all()


def test_targets_are_uniform_and_distractors_uniform_among_those_allowed():
    pair, draws = players(), 200_000
    deck = pair.deck._replace(noise=np.zeros(draws, np.float32))
    rounds = kernels.deal(deck, 1, np.random.default_rng(0).random(2 * draws + 1))
    chip_at = pd.Index(deck.speaker_view[:, 0])
    target = chip_at.get_indexer(rounds.seen[rounds.target, 0])
    other = deck.listener_view[target] - rounds.contrast
    distractor = (other @ deck.listener_view.T - (deck.listener_view**2).sum(1) / 2).argmax(axis=1)
    counts = np.bincount(40 * target + distractor, minlength=1600).reshape(40, 40)
    allowed = pair.task.allowed
    expected = draws / 40 * allowed / allowed.sum(axis=1, keepdims=True)
    assert (np.abs(counts - expected) <= 5 * np.sqrt(expected)).all()


@pytest.mark.parametrize("channel", ["reinforce", "gumbel_1", "gumbel_10", "noise_free"])
def test_every_channel_learns_the_game(channel):
    pair = players(channel)
    assert pair.evaluate()[0] < 0.75
    early, late = pair.train(20), pair.train(800)
    assert late < early
    assert pair.evaluate()[0] > 0.9
    assert pair.encoder().sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("channel", ["reinforce", "gumbel_1"])
def test_a_run_is_the_same_however_its_steps_are_divided(channel):
    whole, divided = players(channel), players(channel)
    whole.train(60)
    for steps in (1, 19, 40):
        divided.train(steps)
        divided.evaluate()
    assert (whole.parameters == divided.parameters).all()


def test_either_seed_gives_another_run():
    starts = [players(seed=seed, run=run).parameters[0] for seed in (0, 1) for run in (0, 1)]
    assert len(set(starts)) == 4


def test_overflow_is_reported_and_not_scored():
    with pytest.raises(InputError, match="lower learning_rate"):
        players(learning_rate=1e30).train(10)


@pytest.mark.parametrize(
    ("start", "message"),
    [
        (lambda: Task.at(LAB[:, :2], 50), "coordinates must be"),
        (lambda: Task.at(LAB[:1], 50), "coordinates must be"),
        (lambda: Task.at(LAB, 101), "a percentile is"),
        (lambda: players("gumbel"), "is not reinforce"),
        (lambda: players("gumbel_0.0"), "is not reinforce"),
        (lambda: players(hidden=[4, 0]), "at least 1"),
    ],
)
def test_faulty_arguments_never_reach_the_compiled_code(start, message):
    with pytest.raises(InputError, match=message):
        start()


@pytest.mark.slow
def test_a_seed_gives_one_run_whether_the_trainer_is_compiled_or_cached(tmp_path):
    script = """
import numpy as np
from fewwords.game.players import Design, Players
from fewwords.game.task import Task
task = Task.at(np.random.default_rng(0).uniform(-50, 50, (330, 3)), 50)
for channel in ("reinforce", "gumbel_1"):
    players = Players(task, channel, Design([64, 64], 64, 5, True, 1, 0.3, 128, 0.01, 0.05), 0, 0)
    players.train(300)
    print(players.encoder().tobytes().hex())
"""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    options = {"cwd": ROOT / "workflow", "env": environment}
    fresh, cached = (
        subprocess.check_output([sys.executable, "-c", script], **options) for _ in "12"
    )
    assert len({fresh, cached}) == 1


def test_the_stopping_rule_ends_a_run_at_an_epoch_and_changes_nothing_before():
    whole, pieces, fixed = players(patience=2), players(patience=2), players()
    whole.train(100_000)
    while not pieces.stopped:
        pieces.train(70)
    fixed.train(whole.steps)
    assert whole.stopped
    assert whole.steps % 100 == 0
    assert (whole.parameters == pieces.parameters).all()
    assert (whole.parameters == fixed.parameters).all()


def test_a_run_that_always_wins_stops_and_one_that_learns_nothing_waits_out_its_patience():
    easy = Players(
        Task.at([[-50, 0, 0], [50, 0, 0]], 0), "gumbel_1", replace(DESIGN, patience=50), 0, 0
    )
    easy.train(10_000)
    assert easy.evaluate()[0] == 1
    assert easy.steps < 1000
    idle = players(patience=3, learning_rate=0)
    idle.train(10_000)
    assert idle.steps == 400
