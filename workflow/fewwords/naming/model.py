"""What there is to talk about."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from fewwords.core.arrays import Booleans, Integers, checked_distribution, one_hot
from fewwords.core.domain import Domain, gaussian_meanings, softmax_meanings
from fewwords.core.frontier import Frontier
from fewwords.core.limits import check_counts, check_positive, check_size
from fewwords.core.partitions import best_partition
from fewwords.core.solver import MAX_TABLE_CELLS, frontier
from fewwords.errors import InputError
from fewwords.naming import reading, scoring
from fewwords.naming.control_systems import Controls
from fewwords.naming.data import Naming
from fewwords.naming.inclusion import InclusionRule
from fewwords.naming.layout import grid_of, grid_of_labels
from fewwords.naming.need_names import name_of_need, named_need
from fewwords.naming.reading import Options, Source
from fewwords.naming.resampling import Resampling
from fewwords.reading.stimuli import Stimuli

_NEEDS = {
    "uniform": "uniform",
    "li": "the least informative one, estimated from the included languages",
}


def _name(table: object) -> str:
    return str(table) if isinstance(table, str | PathLike) else "a table"


@dataclass(frozen=True)
class Solving:
    """How a model's optima are searched for. :func:`fewwords.frontier` explains the first four."""

    betas: ArrayLike | None = None
    max_words: int | None = None
    strict: bool = True
    seed: int = 0
    rkk_restarts: int = 64


class Model:
    """Meanings, the need for each, and the frontier of the best ways to name them.

    Args:
        meanings: p(u|m), with a row for each meaning that sums to one and a column for each state.
            A DataFrame's index labels the meanings; an array's are 0 to M − 1.
        need: How often each meaning is spoken of, as counts or probabilities: a Series, a dict, an
            array in the meanings' order, or a file. By default it is uniform.
        solving: ``betas``, ``max_words``, ``strict`` and ``seed``, as :func:`fewwords.frontier`
            takes them, and ``rkk_restarts``. The seed also fixes every resample and control.

    >>> hours = pd.DataFrame({"hour": [7, 9, 19, 21]}, ["dawn", "morning", "dusk", "night"])
    >>> model = Model.from_coordinates(hours, width=2)
    >>> said = pd.DataFrame({"meaning": hours.index, "term": ["day", "day", "dark", "dark"]})
    >>> model.score(said).loc["data", ["complexity", "epsilon"]].abs().round(3).tolist()
    [1.0, 0.0]
    """

    noun = "meaning"
    """What tables and messages call a thing to be named."""
    rule = InclusionRule()
    """The rule of inclusion for the data that :meth:`read` gives."""

    def __init__(self, meanings: Any, need: Any = None, **solving: Any) -> None:
        table = reading.labelled_table(meanings, "meanings", signed=False)
        self.labels = table.index.rename(self.noun)
        self.states = table.columns.rename("state")
        self.solving = Solving(**solving)
        check_counts(0, seed=self.solving.seed)
        check_counts(1, max_words=self.solving.max_words, rkk_restarts=self.solving.rkk_restarts)
        self._beliefs = checked_distribution(table, "meanings", ndim=2)
        self.meanings_text = (
            f"the distributions over {len(self.states):,} states in {_name(meanings)}"
        )
        """What the meanings are, in words that can follow "The meanings were"."""
        self._coordinates: pd.DataFrame | None = None
        self._take_need(need)

    def _take_need(self, need: Any, column: str | None = None) -> None:
        if need is None or (isinstance(need, str) and need.lower() == "uniform"):
            need = named_need(pd.Series(1.0, self.labels), "uniform")
        weights = reading.need_from(need, self.labels, self.stimuli, column)
        self.domain = Domain(weights, self._beliefs, self.labels)
        self.need_name = name_of_need(need)
        self.need_text = _NEEDS.get(self.need_name, f"given by the weights in {_name(need)}")
        self._frontier: Frontier | None = None
        self._stored: Callable[[], Frontier] | None = None
        self._partitions: dict[int, pd.DataFrame] = {}
        self._last_part: tuple[bytes, Model] | None = None

    @classmethod
    def from_probabilities(cls, table: Any, need: Any = None, **solving: Any) -> Self:
        """Meanings from rows of counts, of percentages or of rounded probabilities."""
        weights = reading.labelled_table(table, "the table", signed=False)
        model = cls(reading.beliefs_from(weights, _name(table)), need, **solving)
        model.meanings_text = f"the distributions in {_name(table)}"
        return model

    @classmethod
    def from_coordinates(
        cls,
        table: Any,
        width: float,
        need: Any = None,
        *,
        dimensions: Sequence[str] | None = None,
        **solving: Any,
    ) -> Self:
        """Meanings p(u|m) ∝ exp(−‖u − m‖² / 2 width²), from a row of coordinates for each.

        Every column is a dimension, unless ``dimensions`` names some.
        """
        check_positive(width=width)
        points = reading.coordinates_from(table, dimensions)
        model = cls(gaussian_beliefs(points, width**2), need, **solving)
        model._coordinates = points
        model.meanings_text = (
            f"Gaussian beliefs of width {width:g} around the coordinates in {_name(table)} "
            f"({', '.join(map(str, points.columns))})"
        )
        return model

    @classmethod
    def from_similarities(cls, table: Any, gamma: float, need: Any = None, **solving: Any) -> Self:
        """Meanings p(u|m) ∝ exp(γ · similarity), from a full table, a triangle or pairs."""
        check_positive(gamma=gamma)
        alike = reading.similarities_from(table)
        beliefs = softmax_meanings(gamma * alike.to_numpy())
        model = cls(pd.DataFrame(beliefs, alike.index, alike.columns), need, **solving)
        model.meanings_text = (
            f"beliefs proportional to exp({gamma:g} × similarity), from {_name(table)}"
        )
        return model

    @staticmethod
    def from_results(folder: str | PathLike[str], need: str = "li") -> "Model":
        """The model that the workflow stored in a folder such as ``results/color``."""
        from fewwords.naming.stored_model import model_in

        return model_in(Path(folder), need)

    def with_need(self, need: Any, column: str | None = None) -> Self:
        """The same meanings under another need, and so with another frontier.

        ``column`` chooses the weights in a table that has several columns.
        """
        other = copy(self)
        other._take_need(need, column)
        return other

    @property
    def meanings(self) -> pd.DataFrame:
        """p(u|m), meaning × state."""
        return pd.DataFrame(self._beliefs, self.labels, self.states, copy=True)

    @property
    def need(self) -> pd.Series:
        """p(m)."""
        return named_need(pd.Series(self.domain.need, self.labels, copy=True), self.need_name)

    @cached_property
    def grid(self) -> pd.DataFrame | None:
        """Each meaning's ``row`` and ``column``, if their labels or two coordinates form a grid."""
        grid = grid_of_labels(self.labels)
        return (
            grid_of(self._coordinates) if grid is None and self._coordinates is not None else grid
        )

    @property
    def stimuli(self) -> Stimuli:
        """How a cell of a user's table names one of the meanings."""
        return Stimuli.labelled(self.labels)

    @property
    def frontier(self) -> Frontier:
        """The optimal encoders at every β. It is traced on first use."""
        if self._frontier is None:
            self._frontier = self._stored() if self._stored else self.trace()
        return self._frontier

    def trace(self) -> Frontier:
        """Trace the frontier afresh. :attr:`frontier` does so once, and keeps it."""
        how = self.solving
        return frontier(
            self.need,
            self.meanings,
            how.betas,
            how.max_words,
            refine=True,
            strict=how.strict,
            seed=how.seed,
        )

    def adopt(self, stored: Callable[[], Frontier]) -> None:
        """On first use, take the frontier that ``stored`` gives for these meanings and need."""
        self._stored = stored

    def optimum(self, beta: float | Naming) -> pd.DataFrame:
        """The optimal encoder at the nearest traced β, meaning × word, commonest word first.

        For one language in place of β, it is the optimum that the language is fitted to.
        """
        if isinstance(beta, Naming):
            language = beta.over(self.labels).only()
            part = self.restricted(language.named)
            return part.optimum(part.frontier.fit(language.named_encoder).beta)
        if not isinstance(beta, Real):
            raise InputError(f"optimum takes a β, or one language as in naming[name], not {beta!r}")
        return pd.DataFrame(self.frontier.encoder(beta), self.labels).rename_axis(columns="word")

    def partition(self, words: int) -> pd.DataFrame:
        """The most accurate hard encoder with at most this many words (RKK+), meaning × word."""
        check_counts(1, words=words)
        if words not in self._partitions:
            found = best_partition(self.domain, words, self.solving.rkk_restarts, self.solving.seed)
            encoder = pd.DataFrame(one_hot(found, found.max() + 1), self.labels)
            self._partitions[words] = encoder.rename_axis(columns="word")
        return self._partitions[words].copy(deep=False)

    def rotations(self, count: int) -> Integers:
        """Orders of the meanings, (rotations, M), that shift a system along the hue circle."""
        raise InputError("only the survey's chips can be rotated in hue; try the permuted controls")

    def restricted(self, named: Booleans) -> "Model":
        """The model of some meanings alone, against which a partly named language is scored.

        The need is renormalized, and the world keeps all its states.
        """
        if named.all():
            return self
        # A frontier can take 100 MB, so only the last one is kept.
        if self._last_part is None or self._last_part[0] != named.tobytes():
            if not self.domain.need[named].any():
                raise InputError(f"a language names only {self.noun}s whose need is zero")
            solving = replace(self.solving, strict=False)
            part = Model(self.meanings[named], self.need[named], **vars(solving))
            part.labels = part.labels.rename(self.noun)
            self._last_part = named.tobytes(), part
        return self._last_part[1]

    def read(
        self,
        source: Source | Iterable[Source],
        *,
        by_file: Mapping[str, Options] | None = None,
        **options: Any,
    ) -> Naming:
        """Naming data from a file or a DataFrame in any layout, or from a list of them.

        The ``options`` are those of ``fewwords score``, with ``meaning`` for ``chip``. ``by_file``
        gives options for some files alone, by name or by a pattern such as ``"field*.xlsx"``.
        """
        data = reading.read_sources(reading.with_options(source, options, by_file), self.stimuli)
        return reading.naming_from(data, self.labels, self.rule)

    def score(
        self,
        data: Any,
        intervals: bool = False,
        *,
        controls: str | None = None,
        draws: int = 40,
        rkk: bool = False,
        among: Naming | None = None,
        needs: Any = None,
        resamples: int = 1000,
        confidence: float = 0.95,
    ) -> pd.DataFrame:
        """Place languages on the information plane, and compare each with its optimum.

        Args:
            data: A :class:`Naming`, what :meth:`read` takes, or a list or dict of encoders of any
                widths. The rows of an array count by position, and those of a DataFrame by label.
            intervals: Whether to add ``epsilon_low``, ``epsilon_high`` and so on, from
                ``resamples`` resamples of the speakers, which cover the share ``confidence``.
            controls: A kind of :func:`fewwords.controls`, to add ``epsilon_p`` and ``gnid_p``:
                (1 + controls at least as good as the language) / (1 + ``draws``).
            rkk: Whether to add the comparison with the best hard partition (RKK+).
            among: Languages to rank each one among by ε, once they are cut down to as little data.
            needs: A need for each language in place of the model's: a DataFrame or a file with a
                row for each meaning and a column for each language.

        Returns:
            A row for each language, with ``coverage`` (the share of meanings that it names),
            ``complexity``, ``accuracy``, ``beta``, ``epsilon``, ``gnid`` and ``nid``. A partly
            named language is scored against the frontier of the meanings that it names.
        """
        if among is not None and not isinstance(among, Naming):
            raise InputError("among takes a Naming; make one with the model's `read`")
        resampling = Resampling(resamples, confidence) if intervals else None
        wanted = Controls(controls, draws) if controls else None
        return scoring.score(self, data, scoring.Extras(resampling, rkk, among, wanted, needs))

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__} of {len(self.labels):,} {self.noun}s under the "
            f"{self.need_name} need: I(M;U) = {self.domain.information:.3f} bits"
        )


def gaussian_beliefs(points: pd.DataFrame, variance: float) -> pd.DataFrame:
    """Labelled meanings p(u|m) ∝ exp(−‖u − m‖² / 2σ²), whose states are the meanings themselves."""
    most = int(np.sqrt(MAX_TABLE_CELLS))
    check_size("the number of meanings", len(points), most, "use fewer")
    return pd.DataFrame(gaussian_meanings(points, variance), points.index, points.index)
