"""The training step, compiled: the speaker, the channel, the listener and Adam, in float32.

All parameters lie in one flat array: each speaker layer's weights (inputs, outputs) and biases,
then the listener's embedding (dimensions, words) and its map of the chips (dimensions, 3).
``widths`` lists the speaker's layers from the 3 coordinates to the vocabulary.
"""

from typing import NamedTuple

import numpy as np
from numpy import float32 as f32
from numpy.typing import NDArray

from fewwords.core.arrays import Floats, Integers
from fewwords.core.compiled import compiled
from fewwords.game.lanes import (
    LANES,
    Vector,
    if_above,
    largest,
    load,
    load_padded,
    maximum,
    repeat,
    store,
    total,
)

Singles = NDArray[np.float32]

LEAK = f32(0.01)
FIRST_DECAY, SECOND_DECAY, ADAM_EPSILON = 0.9, 0.999, 1e-8
# Arithmetic on subnormal numbers is many times slower. These two keep every value above them.
LARGEST_EXPONENT = f32(30)
GRADIENT_FLOOR = f32(1e-15)
# A chip whose logits' gradients add up to less, 10,000 times under Adam's ε, teaches nothing.
NEGLIGIBLE = f32(1e-12)

# With more cells, a matrix does not stay in the processor's cache, and BLAS multiplies it faster.
MOST_CACHED_CELLS = 2**15

# No fastmath: with it, fresh and cached code can round differently, and a seed would give two runs.
_compiled = compiled(error_model="numpy", no_cfunc_wrapper=True)
_inner = compiled(error_model="numpy", no_cfunc_wrapper=True, no_cpython_wrapper=True)
_inlined = compiled(no_cfunc_wrapper=True, no_cpython_wrapper=True, forceinline=True)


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
def _exp(x: Vector) -> Vector:
    """eˣ for −30 ≤ x ≤ 0, to five digits."""
    x *= 1 / 32
    series = 1 / 720 + x * (1 / 5040 + x * (1 / 40320 + x * (1 / 362880)))
    power = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120 + x * series)))))
    for _ in range(5):
        power *= power
    return power


@_inlined
def _log1p(x: Vector) -> Vector:
    """ln(1 + x) for 0 ≤ x ≤ 1, to six digits, as 2 artanh(x / (2 + x))."""
    ratio = x / (2 + x)
    y = ratio * ratio
    return ratio * (2 + y * (2 / 3 + y * (2 / 5 + y * (2 / 7 + y * (2 / 9 + y * (2 / 11))))))


@_inner
def _matrix(flat: Singles, start: int, rows: int, columns: int) -> Singles:
    return flat[start : start + rows * columns].reshape(rows, columns)


@_inner
def _blank(rows: int, columns: int) -> Singles:
    """An empty matrix that starts a 64-byte line of the cache, so that no vector straddles two."""
    flat = np.empty(rows * columns + 15, f32)
    return _matrix(flat, int(-np.intp(flat.ctypes.data) % 64 // 4), rows, columns)


@_inner
def _filled(rows: int, columns: int, value: f32) -> Singles:
    matrix = _blank(rows, columns)
    for row in range(rows):
        for start in range(0, columns, LANES):
            store(matrix, row, start, value)
    return matrix


@_compiled
def multiply(left: Singles, right: Singles, product: Singles) -> Singles:
    """Like ``np.dot(left, right, product)``, and faster on small matrices, which BLAS copies."""
    if right.size > MOST_CACHED_CELLS:
        return np.dot(left, right, product)
    last = len(left) - 1
    for start in range(0, right.shape[1], LANES):
        # Six rows at a time share each load. Past the end, the last row is repeated.
        for a in range(0, len(left), 6):
            b, c, d = min(a + 1, last), min(a + 2, last), min(a + 3, last)
            e, f = min(a + 4, last), min(a + 5, last)
            sum_a = sum_b = sum_c = sum_d = sum_e = sum_f = repeat(0)
            for term in range(len(right)):
                factor = load(right, term, start)
                sum_a += left[a, term] * factor
                sum_b += left[b, term] * factor
                sum_c += left[c, term] * factor
                sum_d += left[d, term] * factor
                sum_e += left[e, term] * factor
                sum_f += left[f, term] * factor
            store(product, a, start, sum_a)
            store(product, b, start, sum_b)
            store(product, c, start, sum_c)
            store(product, d, start, sum_d)
            store(product, e, start, sum_e)
            store(product, f, start, sum_f)
    return product


@_inner
def _multiply_by_transpose(left: Singles, right: Singles, product: Singles) -> Singles:
    if right.size > MOST_CACHED_CELLS:
        return np.dot(left, right.T, product)
    transpose = _blank(right.shape[1], len(right))
    for row in range(len(transpose)):
        for column in range(len(right)):
            transpose[row, column] = right[column, row]
    return multiply(left, transpose, product)


@_compiled
def _softmax(logits: Singles, probability: Singles) -> None:
    """Fill ``probability`` row by row, and leave ``logits`` shifted so that each row's top is 0."""
    rows, words = logits.shape
    tops, scales = _blank(1, rows), _blank(1, rows)
    for row in range(rows):
        top = repeat(-np.inf)
        for start in range(0, words, LANES):
            top = maximum(top, load_padded(logits, row, start, -np.inf))
        tops[0, row] = largest(top)
    for row in range(rows):
        powers = repeat(0)
        for start in range(0, words, LANES):
            shifted = load_padded(logits, row, start, -np.inf) - tops[0, row]
            shifted = maximum(-LARGEST_EXPONENT, shifted)
            power = if_above(shifted, -LARGEST_EXPONENT, _exp(shifted), 0)
            store(logits, row, start, shifted)
            store(probability, row, start, power)
            powers += power
        scales[0, row] = f32(1) / total(powers)
    for row in range(rows):
        for start in range(0, words, LANES):
            store(probability, row, start, load(probability, row, start) * scales[0, row])


@_inner
def _choose(margins: Singles) -> tuple[Singles, Singles, float]:
    """The listener's losses, softplus(−margins), the slopes of their mean, and that mean.

    Each array has one row, with a cell for each round.
    """
    batch = margins.shape[1]
    losses, slopes, summed = _blank(1, batch), _blank(1, batch), repeat(0)
    for start in range(0, batch, LANES):
        margin = load(margins, 0, start)
        odds = _exp(maximum(-LARGEST_EXPONENT, if_above(margin, 0, 0 - margin, margin)))
        store(losses, 0, start, _log1p(odds) + maximum(0, 0 - margin))
        store(slopes, 0, start, if_above(margin, 0, odds, 1) / ((1 + odds) * -batch))
        summed += load(losses, 0, start)
    return losses, slopes, total(summed) / batch


@_inner
def _send_mixture(
    logits: Singles,
    lexicon: Singles,
    rounds: Rounds,
    temperature: float,
    d_logits: Singles,
    d_lexicon: Singles,
) -> float:
    """Play the rounds with a softmax for a message. Adds to both gradients; gives the loss."""
    batch, words = rounds.noise.shape
    target, contrast, noise = rounds.target, rounds.contrast, rounds.noise
    perturbed, message = _blank(batch, words), _blank(batch, words)
    for one in range(batch):
        for start in range(0, words, LANES):
            noisy = load(logits, target[one], start) + load(noise, one, start)
            store(perturbed, one, start, noisy * (1 / temperature))
    _softmax(perturbed, message)

    word_margins, margins = multiply(contrast, lexicon, perturbed), _blank(1, batch)
    for one in range(batch):
        margin = repeat(0)
        for start in range(0, words, LANES):
            margin += load(message, one, start) * load(word_margins, one, start)
        margins[0, one] = total(margin)
    _, slopes, loss = _choose(margins)

    for start in range(0, words, LANES):
        d_x, d_y = load(d_lexicon, 0, start), load(d_lexicon, 1, start)
        d_z = load(d_lexicon, 2, start)
        for one in range(batch):
            row, pull = target[one], slopes[0, one] * load(message, one, start)
            advantage = (load(word_margins, one, start) - margins[0, one]) * (1 / temperature)
            store(d_logits, row, start, load(d_logits, row, start) + pull * advantage)
            d_x += contrast[one, 0] * pull
            d_y += contrast[one, 1] * pull
            d_z += contrast[one, 2] * pull
        store(d_lexicon, 0, start, d_x)
        store(d_lexicon, 1, start, d_y)
        store(d_lexicon, 2, start, d_z)
    return loss


@_inner
def _sample_words(logits: Singles, rounds: Rounds) -> Integers:
    """Each round's word with the largest logit plus noise, which is a draw from the softmax."""
    batch, words = rounds.noise.shape
    target, noise = rounds.target, rounds.noise
    numbers, sent = _blank(1, words), np.empty(batch, np.int64)
    for word in range(words):
        numbers[0, word] = word
    for one in range(batch):
        top, best = repeat(-np.inf), repeat(0)
        for start in range(0, words, LANES):
            noisy = load_padded(logits, target[one], start, -np.inf) + load(noise, one, start)
            best = if_above(noisy, top, load(numbers, 0, start), best)
            top = maximum(noisy, top)
        sent[one] = largest(if_above(largest(top), top, 0, best))
    return sent


@_inner
def _send_word(
    logits: Singles,
    lexicon: Singles,
    rounds: Rounds,
    entropy_bonus: float,
    baseline: float,
    d_logits: Singles,
    d_lexicon: Singles,
) -> float:
    """Like :func:`_send_mixture`, with one sampled word and REINFORCE's estimate for the logits."""
    batch, words = rounds.noise.shape
    target, contrast = rounds.target, rounds.contrast
    policy, margins = _blank(len(logits), words), _filled(1, batch, f32(0))
    _softmax(logits, policy)
    sent = _sample_words(logits, rounds)
    for one in range(batch):
        for axis in range(3):
            margins[0, one] += lexicon[axis, sent[one]] * contrast[one, axis]
    losses, slopes, loss = _choose(margins)

    for one in range(batch):
        row, regret = target[one], f32((losses[0, one] - baseline) / batch)
        # ln p + H(p) is a logit less the mean logit.
        weighted = repeat(0)
        for start in range(0, words, LANES):
            weighted += load(policy, row, start) * load(logits, row, start)
        mean_logit = total(weighted)
        for start in range(0, words, LANES):
            pull = entropy_bonus / batch * (load(logits, row, start) - mean_logit) - regret
            change = load(policy, row, start) * pull
            store(d_logits, row, start, load(d_logits, row, start) + change)
        d_logits[row, sent[one]] += regret
        for axis in range(3):
            d_lexicon[axis, sent[one]] += slopes[0, one] * contrast[one, axis]
    return loss


@_compiled
def speak(parameters: Singles, widths: Integers, seen: Singles) -> list[Singles]:
    """The input and every layer's output. The last is the logits, (chips, words)."""
    signals, first = [seen], 0
    for layer in range(1, len(widths)):
        inputs, outputs = widths[layer - 1], widths[layer]
        weights = _matrix(parameters, first, inputs + 1, outputs)
        signal = multiply(signals[-1], weights[:inputs], _blank(len(seen), outputs))
        leak = LEAK if layer < len(widths) - 1 else f32(1)
        for start in range(0, outputs, LANES):
            bias = load(weights, inputs, start)
            for row in range(len(signal)):
                value = load(signal, row, start) + bias
                store(signal, row, start, maximum(leak * value, value))
        signals.append(signal)
        first += (inputs + 1) * outputs
    return signals


@_inner
def _drop_settled(signals: list[Singles], d_logits: Singles) -> int:
    """Move the rows with a gradient to the top of each array, and count them.

    A trained speaker is certain of most chips, so this spares most of the backward pass.
    """
    kept, order = 0, np.empty(len(d_logits), np.int64)
    for row in range(len(d_logits)):
        size = repeat(0)
        for start in range(0, d_logits.shape[1], LANES):
            slope = load(d_logits, row, start)
            size += maximum(0 - slope, slope)
        order[kept] = row
        kept += not total(size) < NEGLIGIBLE
    if kept < len(d_logits):
        for layer in range(len(signals)):
            array = signals[layer] if layer < len(signals) - 1 else d_logits
            for row in range(kept):
                for start in range(0, array.shape[1], LANES):
                    store(array, row, start, load(array, order[row], start))
    # BLAS takes no empty matrix.
    return max(kept, 1)


@_inner
def _backpropagate(
    parameters: Singles,
    widths: Integers,
    signals: list[Singles],
    d_signal: Singles,
    gradient: Singles,
) -> None:
    """Fill the speaker's ``gradient``, given the one on its logits. Spoils ``signals``."""
    first, rows = len(gradient), _drop_settled(signals, d_signal)
    d_signal = d_signal[:rows]
    for layer in range(len(widths) - 1, 0, -1):
        inputs, outputs, signal = widths[layer - 1], widths[layer], signals[layer]
        first -= (inputs + 1) * outputs
        d_weights = _matrix(gradient, first, inputs + 1, outputs)
        leak = LEAK if layer < len(widths) - 1 else f32(1)
        for start in range(0, outputs, LANES):
            d_bias = repeat(0)
            for row in range(rows):
                slope = load(d_signal, row, start) * if_above(load(signal, row, start), 0, 1, leak)
                store(d_signal, row, start, slope)
                d_bias += slope
            store(d_weights, inputs, start, d_bias)
        multiply(signals[layer - 1][:rows].T, d_signal, d_weights[:inputs])
        if layer > 1:
            weights = _matrix(parameters, first, inputs, outputs)
            d_signal = _multiply_by_transpose(d_signal, weights, _blank(rows, inputs))


@_inner
def _listener(flat: Singles, words: int, dimensions: int) -> tuple[Singles, Singles]:
    start = len(flat) - dimensions * (words + 3)
    embedding = _matrix(flat, start, dimensions, words)
    return embedding, _matrix(flat, start + dimensions * words, dimensions, 3)


@_compiled
def listen(parameters: Singles, words: int, dimensions: int) -> Singles:
    """The lexicon, (3, words): a word's score for a chip is its column times the coordinates."""
    embedding, chip_map = _listener(parameters, words, dimensions)
    return multiply(chip_map.T, embedding, _blank(3, words))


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
    signals = speak(parameters, widths, rounds.seen.copy())
    logits, lexicon = signals[-1], listen(parameters, words, dimensions)
    d_logits = _filled(len(logits), words, GRADIENT_FLOOR)
    d_lexicon = _filled(len(lexicon), words, GRADIENT_FLOOR)
    if channel.sampled:
        bonus = channel.entropy_bonus
        loss = _send_word(logits, lexicon, rounds, bonus, baseline, d_logits, d_lexicon)
    else:
        loss = _send_mixture(logits, lexicon, rounds, channel.temperature, d_logits, d_lexicon)

    embedding, chip_map = _listener(parameters, words, dimensions)
    d_embedding, d_chip_map = _listener(gradient, words, dimensions)
    multiply(chip_map, d_lexicon, d_embedding)
    _multiply_by_transpose(embedding, d_lexicon, d_chip_map)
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
    seen, contrast = _blank(batch, 3), _blank(batch, 3)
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
    gradient = _blank(1, len(parameters))[0]
    for step in range(steps, steps + len(uniform)):
        rounds = deal(deck, widths[-1], uniform[step - steps])
        baseline = summed_loss / max(step, 1)
        summed_loss += differentiate(
            parameters, widths, dimensions, channel, baseline, rounds, gradient
        )
        adam(parameters, gradient, moments, rate, step + 1)
    return summed_loss
