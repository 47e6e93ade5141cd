"""A speaker and a listener who learn the game together."""

import re
import zlib
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from fewwords.core.arrays import Floats
from fewwords.core.domain import softmax_meanings
from fewwords.errors import InputError
from fewwords.game.kernels import Channel, Deck, learn, listen, speak
from fewwords.game.stopping import EPOCH, EarlyStopping
from fewwords.game.task import Task

_BATCHES_OF_NOISE = 32
_CHANNEL = re.compile(r"reinforce|noise_free|gumbel_(?=.*[1-9])(\d+(?:\.\d+)?)")


@dataclass(frozen=True)
class Design:
    """The networks and their training. The settings of the same names explain each field."""

    hidden: list[int]
    vocabulary: int
    embedding: int
    center_speaker: bool
    speaker_scale: float
    listener_scale: float
    batch: int
    learning_rate: float
    entropy_bonus: float
    patience: int | None = None

    def __post_init__(self) -> None:
        if min(*self.hidden, self.vocabulary, self.embedding, self.batch) < 1:
            raise InputError("game: hidden, vocabulary, embedding and batch must be at least 1")


class Players:
    """One run, on the channel ``reinforce``, ``noise_free`` or ``gumbel_<temperature>``.

    Its random numbers depend on the two seeds, the channel and the difficulty, and on nothing
    else: not on other runs, nor on how its steps are divided among calls of :meth:`train`.
    """

    def __init__(self, task: Task, channel: str, design: Design, seed: int, run: int) -> None:
        if not (named := _CHANNEL.fullmatch(channel)):
            raise InputError(
                f"game: {channel!r} is not reinforce, noise_free or gumbel_<τ above 0>"
            )
        self.task, self.design = task, design
        self.steps, self._summed_loss = 0, 0.0
        self._random = np.random.default_rng(
            [seed, run, task.percentile, zlib.crc32(channel.encode())]
        )
        self.channel = Channel(
            sampled=channel == "reinforce",
            temperature=float(named[1] or 1),
            entropy_bonus=float(design.entropy_bonus),
        )
        self.widths = np.array([3, *design.hidden, design.vocabulary])
        self.parameters = self._initial_parameters()
        self._moments = np.zeros((2, len(self.parameters)), np.float32)

        pool = _BATCHES_OF_NOISE * design.batch * design.vocabulary
        noise = np.zeros(pool) if channel == "noise_free" else self._random.gumbel(size=pool)
        origin = task.lab.mean(axis=0) if design.center_speaker else 0
        self.deck = Deck(
            speaker_view=((task.lab - origin) * design.speaker_scale).astype(np.float32, "C"),
            listener_view=(task.lab * design.listener_scale).astype(np.float32, "C"),
            distractors=np.argsort(~task.allowed, axis=1, kind="stable"),
            choices=task.allowed.sum(axis=1),
            noise=noise.astype(np.float32),
        )

        self.stopped = False
        self._stopping = None if design.patience is None else EarlyStopping(design.patience)
        # A stream of its own, so that a run is the same with the stopping rule and without it.
        places = self._random.spawn(1)[0].integers(self.deck.choices)
        self._validation_distractors = self.deck.distractors[np.arange(len(places)), places]

    def _initial_parameters(self) -> np.typing.NDArray[np.float32]:
        def layer(inputs: int, size: int) -> Floats:
            return self._random.uniform(-1, 1, size) / np.sqrt(inputs)

        speaker = [layer(inputs, (inputs + 1) * size) for inputs, size in pairwise(self.widths)]
        embedding = self._random.standard_normal(self.design.embedding * self.design.vocabulary)
        chip_map = layer(3, self.design.embedding * 3)
        return np.concatenate([*speaker, embedding, chip_map], dtype=np.float32)

    def train(self, steps: int) -> float:
        """Take more steps, and give the listener's mean loss over them, in bits.

        If the design has a ``patience``, the stopping rule may end training sooner, for good.
        ``stopped`` says whether it has.
        """
        first, before = self.steps, self._summed_loss
        while not self.stopped and (left := first + steps - self.steps) > 0:
            if self._stopping is None:
                self._learn(left)
            else:
                self._learn(min(left, EPOCH - self.steps % EPOCH))
                self.stopped = self.steps % EPOCH == 0 and self._stopping.is_due(self._validate())
        if self.steps == first:
            return np.nan
        return float((self._summed_loss - before) / (self.steps - first) / np.log(2))

    def _learn(self, steps: int) -> None:
        self._summed_loss = learn(
            self.parameters,
            self._moments,
            self.widths,
            self.design.embedding,
            self.channel,
            float(self.design.learning_rate),
            self.deck,
            self._random.random((steps, 2 * self.design.batch + 1)),
            self.steps,
            self._summed_loss,
        )
        self.steps += steps
        if not np.isfinite(self.parameters).all():
            raise InputError(
                f"game: training overflowed within {self.steps} steps; "
                "lower learning_rate, speaker_scale or listener_scale"
            )

    def _validate(self) -> Floats:
        """The listener's margin in one fixed round for each chip, given its likeliest word."""
        lexicon = listen(self.parameters, self.design.vocabulary, self.design.embedding)
        chips = self.deck.listener_view.astype(float)
        heard = lexicon.T[self._logits().argmax(axis=1)]
        return np.vecdot(heard, chips - chips[self._validation_distractors])

    def _logits(self) -> Floats:
        return speak(self.parameters, self.widths, self.deck.speaker_view)[-1].astype(float)

    def encoder(self) -> Floats:
        """The naming distribution q(w|chip), (chips, words): no noise and no temperature."""
        return softmax_meanings(self._logits())

    def evaluate(self) -> tuple[float, int]:
        """The success, and the number of words used, when the speaker says its likeliest word."""
        used, spoken = np.unique(self._logits().argmax(axis=1), return_inverse=True)
        lexicon = listen(self.parameters, self.design.vocabulary, self.design.embedding)
        return self.task.success(spoken, lexicon.T[used] @ self.task.lab.T), len(used)
