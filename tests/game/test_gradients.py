"""The compiled step against finite differences of the objective, written plainly in float64."""

from itertools import pairwise, product

import numpy as np
import pytest
from scipy.special import log_softmax, softmax

from fewwords.game import kernels
from fewwords.game.lanes import LANES
from fewwords.game.players import Design, Players
from fewwords.game.task import Task

CHANNELS = ["reinforce", "gumbel_1", "gumbel_5", "gumbel_10", "noise_free"]
BASELINE = 0.4


def small_game(channel, hidden, seed=0, words=7, batch=16):
    lab = np.random.default_rng(seed).uniform(-50, 50, (12, 3))
    design = Design(
        hidden, words, 4, True, 0.05, 0.03, batch, learning_rate=0.01, entropy_bonus=0.3
    )
    players = Players(Task.at(lab, 30), channel, design, seed, run=0)
    uniform = np.random.default_rng(seed).random(2 * batch + 1)
    return players, kernels.deal(players.deck, words, uniform)


def forward(flat, players, rounds):
    """Each round's logits, and the listener's margin for each word."""
    signal, widths = rounds.seen[rounds.target].astype(float), players.widths
    for inputs, outputs in pairwise(widths):
        weights, bias, flat = np.split(flat, [inputs * outputs, (inputs + 1) * outputs])
        logits = signal @ weights.reshape(inputs, outputs) + bias
        signal = np.where(logits > 0, logits, 0.01 * logits)
    embedding, chip_map = np.split(flat, [players.design.embedding * widths[-1]])
    return logits, rounds.contrast @ chip_map.reshape(-1, 3).T @ embedding.reshape(-1, widths[-1])


def objective(players, rounds, channel):
    """The loss, and the function whose gradient training should follow with the noise frozen."""
    if channel != "reinforce":
        temperature = {"gumbel_5": 5, "gumbel_10": 10}.get(channel, 1)
        noise = rounds.noise * (channel != "noise_free")

        def relaxed(flat):
            logits, margins = forward(flat, players, rounds)
            message = softmax((logits + noise) / temperature, axis=1)
            return np.logaddexp(0, -np.vecdot(message, margins)).mean()

        return relaxed(players.parameters.astype(float)), relaxed

    logits, margins = forward(players.parameters.astype(float), players, rounds)
    sent = np.arange(len(logits)), (logits + rounds.noise).argmax(axis=1)
    losses = np.logaddexp(0, -margins[sent])

    def surrogate(flat):
        logits, margins = forward(flat, players, rounds)
        log_policy = log_softmax(logits, axis=1)
        entropy = -np.vecdot(np.exp(log_policy), log_policy)
        speaker = (losses - BASELINE) * log_policy[sent] - players.design.entropy_bonus * entropy
        return (np.logaddexp(0, -margins[sent]) + speaker).mean()

    return losses.mean(), surrogate


def check_gradient(players, rounds, channel):
    gradient = np.full_like(players.parameters, np.nan)
    loss = kernels.differentiate(
        players.parameters, players.widths, 4, players.channel, BASELINE, rounds, gradient
    )
    expected, function = objective(players, rounds, channel)
    flat, nudges = players.parameters.astype(float), 1e-6 * np.eye(len(gradient))
    slopes = np.array([function(flat + nudge) - function(flat - nudge) for nudge in nudges]) / 2e-6
    assert loss == pytest.approx(expected, rel=1e-4)
    assert np.abs(slopes).max() > 1e-3
    assert gradient == pytest.approx(slopes, rel=1e-3, abs=2e-5 * np.abs(slopes).max())


@pytest.mark.parametrize("hidden", [[], [6, 5], [3, 9, 4]])
@pytest.mark.parametrize("channel", CHANNELS)
def test_every_gradient_matches_finite_differences(channel, hidden):
    check_gradient(*small_game(channel, hidden), channel)


@pytest.mark.parametrize("channel", ["reinforce", "gumbel_1", "noise_free"])
def test_skipping_the_chips_that_the_speaker_is_certain_of_changes_no_gradient(channel):
    players, rounds = small_game(channel, [6, 5])
    rounds.seen[::2] *= 10_000
    logits = np.sort(forward(players.parameters, players, rounds)[0], axis=1)
    assert 0.2 < (logits[:, -1] - logits[:, -2] > 40).mean() < 0.8
    check_gradient(players, rounds, channel)


def test_reinforce_averages_to_the_gradient_of_the_expected_loss():
    players, rounds = small_game("reinforce", [])

    def expected_loss(flat):
        logits, margins = forward(flat, players, rounds)
        policy = softmax(logits, axis=1)
        return np.vecdot(policy, np.logaddexp(0, -margins) + 0.3 * np.log(policy)).mean()

    flat, nudges = players.parameters.astype(float), 1e-6 * np.eye(len(players.parameters))
    slopes = [(expected_loss(flat + one) - expected_loss(flat - one)) / 2e-6 for one in nudges]
    noises = np.random.default_rng(0).gumbel(size=(4000, *rounds.noise.shape)).astype(np.float32)
    estimates = np.empty((len(noises), len(flat)), np.float32)
    for noise, estimate in zip(noises, estimates, strict=True):
        noisy = rounds._replace(noise=noise)
        kernels.differentiate(
            players.parameters, players.widths, 4, players.channel, BASELINE, noisy, estimate
        )
    error = estimates.std(axis=0) / np.sqrt(len(noises))
    assert (np.abs(estimates.mean(axis=0) - slopes) < 4.5 * error).all()
    assert np.abs(slopes / error).max() > 20


def test_adam_follows_its_definition():
    gradients = np.random.default_rng(0).normal(size=(20, 30)) * np.logspace(-9, 1, 30)
    parameters, moments = np.zeros(30, np.float32), np.zeros((2, 30), np.float32)
    expected, first, second = np.zeros((3, 30))
    for step, gradient in enumerate(gradients, start=1):
        kernels.adam(parameters, gradient.astype(np.float32), moments, 0.01, step)
        first, second = 0.9 * first + 0.1 * gradient, 0.999 * second + 0.001 * gradient**2
        expected -= 0.01 * first / (1 - 0.9**step) / (np.sqrt(second / (1 - 0.999**step)) + 1e-8)
    assert parameters == pytest.approx(expected, abs=1e-6)


def test_softmax_is_accurate_over_its_whole_range():
    logits = np.linspace([0, -29.9, -1], [0, 0, -20], 500, dtype=np.float32)
    expected, probability = softmax(logits.astype(float), axis=1), np.empty_like(logits)
    kernels._softmax(logits, probability)
    assert probability == pytest.approx(expected, rel=3e-5, abs=0)


@pytest.mark.parametrize("columns", [1, 15, 16, 63, 64, 65, 130, 2000])
def test_products_of_every_shape_match_numpy_and_write_nothing_beyond(columns):
    random = np.random.default_rng(columns)
    for rows, terms in product([1, 5, 6, 7, 13], [1, 3, 20]):
        left = random.standard_normal((rows, terms), np.float32)
        right = random.standard_normal((terms, columns), np.float32)
        for factor in (left, np.asfortranarray(left)):
            result = np.full((rows + 100, columns), np.nan, np.float32)
            kernels.multiply(factor, right, result[:rows])
            assert np.abs(result[:rows] - left.astype(float) @ right).max() < 1e-5
            assert np.isnan(result[rows:]).all()


@pytest.mark.parametrize("channel", ["reinforce", "gumbel_5"])
def test_gradients_hold_when_words_and_rounds_fill_more_than_one_vector(channel):
    check_gradient(*small_game(channel, [3], words=LANES + 6, batch=LANES + 3), channel)
