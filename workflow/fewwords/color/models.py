"""Models whose meanings are colors."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from fewwords.color.nearest import any_color, on_nearest_chips
from fewwords.color.notation import chip_stimuli
from fewwords.color.palette import HUES, Palette
from fewwords.color.stimuli import LAB, colors_of, hex_code
from fewwords.core.arrays import Integers
from fewwords.core.limits import check_positive
from fewwords.errors import InputError
from fewwords.naming import reading
from fewwords.naming.data import Naming
from fewwords.naming.model import Model, gaussian_beliefs
from fewwords.naming.reading import Options, Source
from fewwords.reading.stimuli import Stimuli


class ColorModel(Model):
    """A model of any colors. ``colors`` has the columns L, a and b, in the meanings' order."""

    def __init__(
        self, meanings: Any, need: Any = None, *, colors: pd.DataFrame, **solving: Any
    ) -> None:
        self._lab = colors[LAB].to_numpy(float)
        super().__init__(meanings, need, **solving)

    @classmethod
    def of(cls, colors: pd.DataFrame, variance: float, need: Any = None, **solving: Any) -> Self:
        """The model of perception: each color evokes a Gaussian belief around it in CIELAB."""
        check_positive(variance=variance)
        points = colors.set_index(cls.noun) if cls.noun in colors else colors
        model = cls(gaussian_beliefs(points[LAB], variance), need, colors=colors, **solving)
        model.meanings_text = f"Gaussian beliefs in CIELAB with σ² = {variance:g}"
        return model

    @property
    def colors(self) -> pd.DataFrame:
        """Each stimulus in CIELAB."""
        return pd.DataFrame(self._lab, self.labels, LAB, copy=True)

    @property
    def stimuli(self) -> Stimuli:
        """A color that is labelled by its hex code may be written as any form of that code."""
        labelled = super().stimuli
        coded = {code: label for label in self.labels if (code := hex_code(label))}
        return replace(labelled, find=lambda c: coded.get(hex_code(c) or "", labelled.find(c)))


class ChipModel(ColorModel):
    """A model of the survey's chips. ``colors`` is the survey's table of them."""

    noun = "chip"

    def __init__(
        self, meanings: Any, need: Any = None, *, colors: pd.DataFrame, **solving: Any
    ) -> None:
        self.chips, self.palette = colors, Palette.of(colors)
        self._stimuli = chip_stimuli(colors)
        super().__init__(meanings, need, colors=colors, **solving)

    @property
    def stimuli(self) -> Stimuli:
        """A chip is written as its survey number, its grid position or its Munsell notation."""
        hint = f"{self._stimuli.hint}. The nearest_chip option places other colors on the chips"
        return replace(self._stimuli, hint=hint)

    def rotations(self, count: int) -> Integers:
        """At most ``count`` of the 39 rotations, evenly spaced."""
        count = min(count, HUES - 1)
        steps = np.linspace(0, HUES, count + 2).round().astype(int)[1:-1]
        return self._rotations[steps - 1]

    @cached_property
    def _rotations(self) -> Integers:
        return self.palette.rotations()

    def read(
        self,
        source: Source | Iterable[Source],
        *,
        by_file: Mapping[str, Options] | None = None,
        stimuli: Any = None,
        **options: Any,
    ) -> Naming:
        """As :meth:`Model.read`, with one more option.

        ``nearest_chip=True`` places other colors on the chips: hex codes, Munsell notation, or the
        labels of ``stimuli``, a table of colors. The column ``moved`` of ``Naming.languages`` then
        says how far they were.
        """
        sources = reading.with_options(source, options, by_file)
        exact = [str(one) for one, given in sources if not given.pop("nearest_chip", False)]
        if len(exact) == len(sources):
            if stimuli is not None:
                raise InputError("to place these stimuli on the chips, add nearest_chip=True")
            data = reading.read_sources(sources, self.stimuli)
        else:
            own = None if stimuli is None else colors_of(stimuli)
            data = reading.read_sources(sources, any_color(self.chips, own))
            data = on_nearest_chips(data, self.chips, own)
            if len(strays := data.languages.query("moved != '' and file in @exact")):
                raise InputError(f"{strays['file'].iloc[0]}: {self.stimuli.hint}")
        return reading.naming_from(data, self.labels, self.rule)
