"""The training step, compiled: the speaker, the channel, the listener and Adam, in float32.

All parameters lie in one flat array: each speaker layer's weights (inputs, outputs) and biases,
then the listener's embedding (dimensions, words) and its map of the chips (dimensions, 3).
``widths`` lists the speaker's layers from the 3 coordinates to the vocabulary.

They share one file because Numba's cache notices edits only to a function's own file.
"""

from typing import NamedTuple

import numpy as np
from numpy import float32 as f32
from numpy.typing import NDArray

from fewwords.core.arrays import Floats, Integers
from fewwords.core.compiled import compiled

Singles = NDArray[np.float32]

LEAK = f32(0.01)
FIRST_DECAY, SECOND_DECAY, ADAM_EPSILON = 0.9, 0.999, 1e-8
# Arithmetic on subnormal numbers is many times slower. These two keep every value above them.
LARGEST_EXPONENT = f32(30)
GRADIENT_FLOOR = f32(1e-15)
# A chip whose logits' gradients add up to less, 10,000 times under Adam's ε, teaches nothing.
NEGLIGIBLE = f32(1e-12)

# Without inlining, a caller reaches one copy of a function when freshly compiled and another when
# loaded from the cache. Under fastmath they round differently, and a seed would give two runs.
_compiled = compiled(fastmath=True, error_model="numpy", forceinline=True)
_inlined = compiled(inline="always")


class Channel(NamedTuple):
    """How the speaker's logits z become a message."""

    sampled: bool
    """Whether one word is sent, drawn from softmax(z), and the speaker learns by REINFORCE."""
    temperature: float
    """Otherwise the message is softmax((z + noise) / temperature)."""
    entropy_bonus: float
    """REINFORCE's reward per nat of the speaker's entropy."""


class Rounds(NamedTuple):
    """One batch. The speaker need only see each distinct target once."""

    seen: Singles
    """The distinct targets in the speaker's coordinates, (targets, 3)."""
    target: Integers
    """Each round's row of ``seen``."""
    contrast: Singles
    """Target less distractor in the listener's coordinates, (rounds, 3)."""
    noise: Singles
    """Gumbel noise or zeros, (rounds, words)."""


@_inlined
def _exp(x: f32) -> f32:
    """eˣ for −30 ≤ x ≤ 0, to five digits. Unlike a call to the C library, this vectorizes."""
    x *= f32(1 / 32)
    series = f32(1 / 720) + x * (f32(1 / 5040) + x * (f32(1 / 40320) + x * f32(1 / 362880)))
    series = f32(1 / 6) + x * (f32(1 / 24) + x * (f32(1 / 120) + x * series))
    power = f32(1) + x * (f32(1) + x * (f32(1 / 2) + x * series))
    for _ in range(5):
        power *= power
    return power


@_inlined
def _matrix(flat: Singles, start: int, rows: int, columns: int) -> Singles:
    return flat[start : start + rows * columns].reshape(rows, columns)


@_compiled
def _softmax(logits: Singles, probability: Singles) -> None:
    """Fill ``probability`` row by row, and leave ``logits`` shifted so that each row's top is 0."""
    rows, words = logits.shape
    for row in range(rows):
        top = logits[row, 0]
        for word in range(words):
            top = logits[row, word] if logits[row, word] > top else top
        for word in range(words):
            logits[row, word] = max(logits[row, word] - top, -LARGEST_EXPONENT)
    exponents, powers = logits.ravel(), probability.ravel()
    for cell in range(len(powers)):
        powers[cell] = _exp(exponents[cell]) if exponents[cell] > -LARGEST_EXPONENT else f32(0)
    for row in range(rows):
        total = f32(0)
        for word in range(words):
            total += probability[row, word]
        for word in range(words):
            probability[row, word] *= f32(1) / total


@_compiled
def _choice_loss(margin: f32) -> tuple[f32, f32]:
    """The listener's loss, softplus(−margin), and its derivative."""
    odds = np.exp(-min(abs(margin), LARGEST_EXPONENT))
    slope = -(odds if margin > 0 else f32(1)) / (f32(1) + odds)
    return np.log(f32(1) + odds) + max(-margin, f32(0)), slope


@_compiled
def _send_mixture(
    logits: Singles,
    lexicon: Singles,
    rounds: Rounds,
    temperature: f32,
    d_logits: Singles,
    d_lexicon: Singles,
) -> float:
    """Play the rounds with a softmax for a message. Adds to both gradients; gives the loss."""
    batch, words = rounds.noise.shape
    target, contrast, noise = rounds.target, rounds.contrast, rounds.noise
    perturbed, message = np.empty_like(noise), np.empty_like(noise)
    for one in range(batch):
        row = target[one]
        for word in range(words):
            perturbed[one, word] = (logits[row, word] + noise[one, word]) * (f32(1) / temperature)
    _softmax(perturbed, message)

    total, margins = 0.0, np.empty(words, f32)
    for one in range(batch):
        row, x, y, z = target[one], contrast[one, 0], contrast[one, 1], contrast[one, 2]
        margin = f32(0)
        for word in range(words):
            margins[word] = lexicon[0, word] * x + lexicon[1, word] * y + lexicon[2, word] * z
            margin += message[one, word] * margins[word]
        loss, slope = _choice_loss(margin)
        total += float(loss)
        slope /= f32(batch)
        for word in range(words):
            d_logits[row, word] += (
                slope / temperature * message[one, word] * (margins[word] - margin)
            )
        for axis in range(3):
            pull = slope * contrast[one, axis]
            for word in range(words):
                d_lexicon[axis, word] += pull * message[one, word]
    return total / batch


@_compiled
def _send_word(
    logits: Singles,
    lexicon: Singles,
    rounds: Rounds,
    entropy_bonus: f32,
    baseline: f32,
    d_logits: Singles,
    d_lexicon: Singles,
) -> float:
    """Like :func:`_send_mixture`, with one sampled word and REINFORCE's estimate for the logits."""
    batch, words = rounds.noise.shape
    target, contrast, noise = rounds.target, rounds.contrast, rounds.noise
    policy = np.empty_like(logits)
    _softmax(logits, policy)

    total = 0.0
    for one in range(batch):
        row = target[one]
        sent, top = 0, logits[row, 0] + noise[one, 0]
        for word in range(words):
            if logits[row, word] + noise[one, word] > top:
                sent, top = word, logits[row, word] + noise[one, word]
        margin = f32(0)
        for axis in range(3):
            margin += lexicon[axis, sent] * contrast[one, axis]
        loss, slope = _choice_loss(margin)
        total += float(loss)
        for axis in range(3):
            d_lexicon[axis, sent] += slope / f32(batch) * contrast[one, axis]

        # ln p + H(p) is a logit less the mean logit.
        mean_logit = f32(0)
        for word in range(words):
            mean_logit += policy[row, word] * logits[row, word]
        regret, bonus = (loss - baseline) / f32(batch), entropy_bonus / f32(batch)
        for word in range(words):
            d_logits[row, word] += policy[row, word] * (
                bonus * (logits[row, word] - mean_logit) - regret
            )
        d_logits[row, sent] += regret
    return total / batch


@_compiled
def speak(parameters: Singles, widths: Integers, seen: Singles) -> list[Singles]:
    """The input and every layer's output. The last is the logits, (chips, words)."""
    signals, start = [seen.copy()], 0
    for layer in range(1, len(widths)):
        inputs, outputs = widths[layer - 1], widths[layer]
        signal = np.dot(signals[-1], _matrix(parameters, start, inputs, outputs))
        bias = parameters[start + inputs * outputs :]
        leak = LEAK if layer < len(widths) - 1 else f32(1)
        for row in range(len(signal)):
            for unit in range(outputs):
                value = signal[row, unit] + bias[unit]
                signal[row, unit] = max(value, leak * value)
        signals.append(signal)
        start += (inputs + 1) * outputs
    return signals


@_compiled
def _drop_settled(signals: list[Singles], d_logits: Singles) -> int:
    """Move the rows with a gradient to the top of each array, and count them.

    A trained speaker is certain of most chips, so this spares most of the backward pass.
    """
    arrays, kept = signals[:-1], len(d_logits)
    arrays.append(d_logits)
    for row in range(kept - 1, -1, -1):
        size = f32(0)
        for word in range(d_logits.shape[1]):
            size += abs(d_logits[row, word])
        if size < NEGLIGIBLE and kept > 1:
            kept -= 1
            if row < kept:
                for array in arrays:
                    for unit in range(array.shape[1]):
                        array[row, unit] = array[kept, unit]
    return kept


@_compiled
def _backpropagate(
    parameters: Singles,
    widths: Integers,
    signals: list[Singles],
    d_signal: Singles,
    gradient: Singles,
) -> None:
    """Fill the speaker's ``gradient``, given the one on its logits. Spoils ``signals``."""
    start, rows = len(gradient), _drop_settled(signals, d_signal)
    d_signal = d_signal[:rows]
    for layer in range(len(widths) - 1, 0, -1):
        inputs, outputs, signal = widths[layer - 1], widths[layer], signals[layer]
        start -= (inputs + 1) * outputs
        d_bias = gradient[start + inputs * outputs :]
        leak = LEAK if layer < len(widths) - 1 else f32(1)
        for unit in range(outputs):
            d_bias[unit] = 0
        for row in range(rows):
            for unit in range(outputs):
                d_signal[row, unit] *= f32(1) if signal[row, unit] > 0 else leak
                d_bias[unit] += d_signal[row, unit]
        np.dot(signals[layer - 1][:rows].T, d_signal, _matrix(gradient, start, inputs, outputs))
        if layer > 1:
            d_signal = np.dot(d_signal, _matrix(parameters, start, inputs, outputs).T)


@_inlined
def _listener(flat: Singles, words: int, dimensions: int) -> tuple[Singles, Singles]:
    start = len(flat) - dimensions * (words + 3)
    embedding = _matrix(flat, start, dimensions, words)
    return embedding, _matrix(flat, start + dimensions * words, dimensions, 3)


@_compiled
def listen(parameters: Singles, words: int, dimensions: int) -> Singles:
    """The lexicon, (3, words): a word's score for a chip is its column times the coordinates."""
    embedding, chip_map = _listener(parameters, words, dimensions)
    return np.dot(chip_map.T, embedding)


@_compiled
def differentiate(
    parameters: Singles,
    widths: Integers,
    dimensions: int,
    channel: Channel,
    baseline: float,
    rounds: Rounds,
    gradient: Singles,
) -> float:
    """The listener's mean loss on the rounds, in nats. Fills ``gradient``."""
    words = widths[-1]
    signals, lexicon = speak(parameters, widths, rounds.seen), listen(parameters, words, dimensions)
    logits = signals[-1]
    d_logits, d_lexicon = np.empty_like(logits), np.empty_like(lexicon)
    for flat in (d_logits.ravel(), d_lexicon.ravel()):
        for cell in range(len(flat)):
            flat[cell] = GRADIENT_FLOOR
    if channel.sampled:
        bonus = f32(channel.entropy_bonus)
        loss = _send_word(logits, lexicon, rounds, bonus, f32(baseline), d_logits, d_lexicon)
    else:
        loss = _send_mixture(logits, lexicon, rounds, f32(channel.temperature), d_logits, d_lexicon)

    embedding, chip_map = _listener(parameters, words, dimensions)
    d_embedding, d_chip_map = _listener(gradient, words, dimensions)
    np.dot(chip_map, d_lexicon, d_embedding)
    np.dot(embedding, d_lexicon.T, d_chip_map)
    _backpropagate(parameters, widths, signals, d_logits, gradient[: -dimensions * (words + 3)])
    return loss


@_compiled
def adam(parameters: Singles, gradient: Singles, moments: Singles, rate: float, step: int) -> None:
    """Take Adam's ``step``-th step, counted from 1. ``moments`` is (2, parameters)."""
    pace = f32(rate / (1 - FIRST_DECAY**step))
    correction = f32((1 - SECOND_DECAY**step) ** -0.5)
    first, second = moments[0], moments[1]
    for cell in range(len(parameters)):
        slope = gradient[cell] + GRADIENT_FLOOR
        mean = first[cell] + f32(1 - FIRST_DECAY) * (slope - first[cell])
        square = second[cell] + f32(1 - SECOND_DECAY) * (slope * slope - second[cell])
        parameters[cell] -= pace * mean / (np.sqrt(square) * correction + f32(ADAM_EPSILON))
        first[cell], second[cell] = mean, square


class Deck(NamedTuple):
    """What rounds are dealt from."""

    speaker_view: Singles
    listener_view: Singles
    distractors: Integers
    """For each chip, all chips with its allowed distractors first, (chips, chips)."""
    choices: Integers
    """How many distractors each chip has."""
    noise: Singles
    """A pool, of which each batch takes a stretch: fresh noise would cost more than the step."""


@_compiled
def deal(deck: Deck, words: int, uniform: Floats) -> Rounds:
    """The batch that 2 × rounds + 1 uniform numbers in [0, 1) select."""
    speaker_view, listener_view, distractors, choices, pool = deck
    batch, chips, distinct = len(uniform) // 2, len(choices), 0
    seen, contrast = np.empty((batch, 3), f32), np.empty((batch, 3), f32)
    target, row_of = np.empty(batch, np.int64), np.empty(chips, np.int64)
    row_of.fill(-1)
    for one in range(batch):
        chip = int(uniform[2 * one] * chips)
        other = distractors[chip, int(uniform[2 * one + 1] * choices[chip])]
        if row_of[chip] < 0:
            row_of[chip] = distinct
            distinct += 1
        target[one] = row_of[chip]
        for axis in range(3):
            seen[target[one], axis] = speaker_view[chip, axis]
            contrast[one, axis] = listener_view[chip, axis] - listener_view[other, axis]
    start = int(uniform[-1] * (len(pool) - batch * words))
    return Rounds(seen[:distinct], target, contrast, _matrix(pool, start, batch, words))


@_compiled
def learn(
    parameters: Singles,
    moments: Singles,
    widths: Integers,
    dimensions: int,
    channel: Channel,
    rate: float,
    deck: Deck,
    uniform: Floats,
    steps: int,
    summed_loss: float,
) -> float:
    """Take a step for each row of ``uniform``, after ``steps`` earlier ones.

    Gives the sum of all batches' losses so far, whose mean is REINFORCE's baseline.
    """
    gradient = np.empty_like(parameters)
    for step in range(steps, steps + len(uniform)):
        rounds = deal(deck, widths[-1], uniform[step - steps])
        baseline = summed_loss / max(step, 1)
        summed_loss += differentiate(
            parameters, widths, dimensions, channel, baseline, rounds, gradient
        )
        adam(parameters, gradient, moments, rate, step + 1)
    return summed_loss
