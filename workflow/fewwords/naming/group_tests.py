"""Whether two groups of speakers, or two languages, differ."""

import logging
from collections.abc import Callable
from typing import Any, Literal

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats
from fewwords.core.comparison import batch_gnid
from fewwords.core.fitting import fit_stack
from fewwords.core.frontier import Frontier
from fewwords.core.limits import check_counts, check_size
from fewwords.errors import InputError
from fewwords.naming.data import Naming
from fewwords.naming.grouping import groups_of_speakers
from fewwords.naming.language import Language
from fewwords.naming.methods import SCORES, described, of_model, paragraphs_of
from fewwords.naming.model import Model
from fewwords.naming.resampling import MAX_RESAMPLES, TRACE, Speakers, seeded
from fewwords.naming.systems import languages_in
from fewwords.progress import progress_bar

_PLACED = ["complexity", "accuracy", "epsilon"]
_TIE = 1e-7
_SIDES = (
    "Differences in complexity, accuracy and ε were tested two-sided, and the gNID between the two "
    "one-sided."
)
_HOW = {
    "shuffle": "We shuffled whole speakers between the two {count:,} times, keeping their sizes, "
    "so that the bias of a small sample is the same in every shuffle as in the data.",
    "resample": "They were taken to have different vocabularies, so their speakers could not be "
    "pooled and shuffled. We resampled each one's speakers {count:,} times instead, which makes "
    "the test approximate.",
}

log = logging.getLogger(__name__)


def compare(
    model: Model,
    naming: Any,
    first: str,
    second: str,
    shuffles: int = 999,
    *,
    method: Literal["shuffle", "resample"] | None = None,
) -> pd.DataFrame:
    """Test whether two groups of speakers, or two languages, name differently.

    Both are scored on the meanings that both name. Fewer speakers inflate every measure, so
    groups of unequal sizes differ even if they name alike; ``by_chance`` says by how much.

    Args:
        model: What they are scored against. Its seed fixes the shuffles.
        naming: Data with named speakers. :meth:`Naming.grouped` makes groups of them.
        first: A language or a group, by name.
        second: Another.
        shuffles: How many times the speakers are shuffled, or resampled.
        method: ``shuffle`` is exact, but needs one vocabulary. By default it is used for groups of
            one language, and for languages that give most responses in terms that both have. Any
            others, and any two of the survey's, get ``resample``, which is approximate.

    Returns:
        A row for each of ``complexity``, ``accuracy``, ``epsilon`` and ``gnid``, with the two
        scores, their ``difference``, its mean ``by_chance``, ``p`` and the ``method``. The
        difference in the row ``gnid`` is the gNID between the two, and its test is one-sided.
    """
    data = _with_speakers(model, naming)
    check_counts(19, shuffles=shuffles)
    check_size("the number of shuffles", shuffles, MAX_RESAMPLES, "use fewer")
    if method not in (None, *_HOW):
        raise InputError(f"the method must be shuffle or resample, not {method!r}")
    pair = data.only(first), data.only(second)
    if pair[0] is pair[1]:
        raise InputError(f"{first!r} and {second!r} are the same language")
    if (named := pair[0].named & pair[1].named).sum() < 2:
        raise InputError(f"{first!r} and {second!r} name fewer than two {model.noun}s in common")
    part = model.restricted(named)
    rows = [_responses(data, language, part.labels) for language in pair]
    method = method or ("shuffle" if _share_a_vocabulary(data, *pair) else "resample")

    groups = [Speakers.of(own, part.labels) for own in rows]
    encoders = [group.pooled(np.ones((1, len(group.names)))) for group in groups]
    rng = seeded(model.solving.seed, pair[0])
    with progress_bar("Comparing", shuffles) as bar:
        if method == "shuffle":
            by_chance = [_shuffled(part, rows, shuffles, rng, bar.update)]
        else:
            observed = _differences(part.frontier, *encoders)
            by_chance = _resampled(part.frontier, groups, observed, shuffles, rng, bar.update)

    table = pd.DataFrame(index=pd.Index([*_PLACED, "gnid"], name="measure"))
    for column, encoder in zip(("first", "second"), encoders, strict=True):
        table[column] = [
            *np.hstack(list(fit_stack(part.frontier, encoder, _PLACED).values())),
            np.nan,
        ]
    table["difference"] = difference = _differences(part.frontier, *encoders)[0]
    table["by_chance"] = np.vstack(by_chance).mean(axis=0)
    table["p"] = np.max([_p_values(difference, draws) for draws in by_chance], axis=0)
    sizes = [
        f"{one.id} ({len(group.names)} speakers)" for one, group in zip(pair, groups, strict=True)
    ]
    paragraph = (
        f"We compared {' with '.join(sizes)} on the {named.sum():,} {model.noun}s that both name. "
        f"{_HOW[method].format(count=shuffles)} {_SIDES}"
    )
    return described(table.assign(method=method), of_model(model), SCORES, paragraph)


def _with_speakers(model: Model, data: Any) -> Naming:
    if (naming := languages_in(model, data)[0]) is None:
        raise InputError("a comparison needs speakers, and an encoder has none")
    return naming


def _responses(naming: Naming, language: Language, labels: pd.Index) -> pd.DataFrame:
    rows = naming.rows_of(language)
    rows = rows[rows[labels.name].isin(labels)]
    if "speaker" not in rows or rows["speaker"].nunique() < 2:
        raise InputError(
            f"a comparison needs two or more named speakers, and {language.id} has not"
        )
    return rows


def _share_a_vocabulary(naming: Naming, first: Language, second: Language) -> bool:
    if (known := naming.languages.get("vocabulary")) is not None:
        return bool(known[first.id] == known[second.id])
    terms = [[term.casefold() for term in language.terms] for language in (first, second)]
    return all(
        language.counts[:, np.isin(own, other)].sum() > language.counts.sum() / 2
        for language, own, other in zip((first, second), terms, terms[::-1], strict=True)
    )


def _differences(frontier: Frontier, first: Floats, second: Floats) -> Floats:
    """For stacks of encoders, (pairs, 4): the three differences, and the gNID between them."""
    one, other = (fit_stack(frontier, encoders, _PLACED) for encoders in (first, second))
    apart = batch_gnid(first, second, frontier.domain.need)
    return np.column_stack([*(one[measure] - other[measure] for measure in _PLACED), apart])


def _shuffled(
    part: Model,
    rows: list[pd.DataFrame],
    shuffles: int,
    rng: np.random.Generator,
    advance: Callable[[int], object],
) -> Floats:
    # Speakers belong to their own group, whatever their names.
    both = pd.concat(
        own.assign(speaker=2 * pd.factorize(own["speaker"])[0] + side, term=own["term"].astype(str))
        for side, own in enumerate(rows)
    )
    spellings = [set(own["term"]) for own in rows]
    if all(len({term.casefold() for term in terms}) == len(terms) for terms in spellings):
        # Each group's terms stand in that group's commonest letter case.
        both["term"] = both["term"].str.casefold()
    everyone, draws = Speakers.of(both, part.labels), []
    in_first = np.asarray(everyone.names % 2 == 0)
    for size in everyone.batches(shuffles):
        chosen = rng.permuted(np.tile(in_first, (size, 1)), axis=1)
        encoders = (everyone.pooled(side + TRACE) for side in (chosen, ~chosen))
        draws.append(_differences(part.frontier, *encoders))
        advance(size)
    return np.vstack(draws)


def _resampled(
    frontier: Frontier,
    groups: list[Speakers],
    observed: Floats,
    count: int,
    rng: np.random.Generator,
    advance: Callable[[int], object],
) -> list[Floats]:
    """What chance gives if the two do not differ: once for each as the population of both.

    A difference's error is that of its resamples. The gNID between the two is set against that
    between two samples of one of them. A resample has one speaker fewer than its sample, which
    makes its variance right.
    """
    sizes = [len(group.names) - 1 for group in groups]
    draws: list[list[Floats]] = [[], []]
    for pools in max((list(group.batches(count)) for group in groups), key=len):
        own = [group.drawn(size, pools, rng) for group, size in zip(groups, sizes, strict=True)]
        errors = _differences(frontier, *own) - observed
        for side, group in enumerate(groups):
            twin = group.drawn(sizes[1 - side], pools, rng)
            apart = batch_gnid(own[side], twin, frontier.domain.need)
            draws[side].append(np.column_stack([errors[:, :-1], apart]))
        advance(pools)
    return [np.vstack(side) for side in draws]


def _p_values(observed: Floats, by_chance: Floats) -> Floats:
    """Twice the smaller tail for the differences, and the upper tail for gNID."""
    above, below = (
        (1 + as_extreme.sum(axis=0)) / (1 + len(by_chance))
        for as_extreme in (by_chance >= observed - _TIE, by_chance <= observed + _TIE)
    )
    return np.append(np.minimum(2 * np.minimum(above, below), 1)[:-1], above[-1])


def compare_within(
    model: Model, naming: Any, by: str, first: str, second: str, shuffles: int = 999
) -> pd.DataFrame:
    """:func:`compare` two groups of speakers within each language that has both.

    ``by`` is the column that gives each speaker's group. The result is indexed by language and
    measure. Its p values are not corrected for the number of languages.
    """
    data = _with_speakers(model, naming)
    speakers = data.speakers
    groups = groups_of_speakers(speakers, by).str.casefold()
    sizes = pd.crosstab(speakers["language"], groups)
    enough = (
        sizes.reindex(columns=[first.casefold(), second.casefold()], fill_value=0).min(axis=1) > 1
    )
    if not enough.any():
        raise InputError(
            f"no language has two speakers in each of {first!r} and {second!r}; "
            f"the groups of {by!r} are {', '.join(sizes.columns[:12])}"
        )
    if lacking := len(data) - enough.sum():
        log.warning("%d of %d languages lack two speakers in each group.", lacking, len(data))
    tests = {}
    for name in (name for name in data if enough.get(name, False)):
        own = speakers["language"] == name
        grouped = data[name].grouped(groups[own].set_axis(speakers.loc[own, "speaker"]))
        tests[name] = compare(model, grouped, first, second, shuffles)
    paragraph = (
        f"Within each of {len(tests):,} languages we compared the speakers whose {by} is {first} "
        f"with those whose {by} is {second}. {_HOW['shuffle'].format(count=shuffles)} {_SIDES}"
    )
    one = len(tests) == 1
    paragraphs = paragraphs_of(*tests.values()) if one else [of_model(model), SCORES, paragraph]
    return described(pd.concat(tests, names=["language"]), *paragraphs)
