"""Whether two groups of speakers, or two languages, differ."""

import logging
from typing import Any, Literal

import numpy as np
import pandas as pd

from fewwords.core.limits import check_counts, check_size
from fewwords.errors import InputError
from fewwords.naming.data import Naming
from fewwords.naming.grouping import groups_of_speakers
from fewwords.naming.language import Language
from fewwords.naming.methods import SCORES, described, of_model, paragraphs_of
from fewwords.naming.model import Model
from fewwords.naming.resampling import MAX_RESAMPLES, Speakers, seeded
from fewwords.naming.speaker_tests import PLACED, differences, placed, resample_test, shuffle_test
from fewwords.naming.systems import languages_in
from fewwords.progress import progress_bar

_SIDES = (
    "Differences in complexity, accuracy and ε were tested two-sided, and the gNID between the two "
    "one-sided."
)
_HOW = {
    "shuffle": "We shuffled whole speakers between the two {count:,} times, keeping their sizes, "
    "so that the bias of a small sample is the same in every shuffle as in the data.",
    "resample": "They were taken to have different vocabularies, so their speakers could not be "
    "pooled and shuffled. We used Welch's t test instead, with jackknife variances over speakers, "
    "and with the bias of the smaller sample estimated from {count:,} subsamples of the larger. "
    "Their gNID was set against that between two random parts of one language's speakers.",
}
# With fewer speakers for a meaning, too little of their variation shows, and p is too small.
_FEWEST_PER_MEANING = 3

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
    pair = data.only(str(first)), data.only(str(second))
    if pair[0] is pair[1]:
        raise InputError(f"{first!r} and {second!r} are the same language")
    if (named := pair[0].named & pair[1].named).sum() < 2:
        raise InputError(f"{first!r} and {second!r} name fewer than two {model.noun}s in common")
    part = model.restricted(named)
    groups = [
        Speakers.of(_responses(data, language, part.labels), part.labels) for language in pair
    ]
    encoders = [group.pooled(np.ones((1, len(group.names)))) for group in groups]
    table = pd.DataFrame(index=pd.Index([*PLACED, "gnid"], name="measure"))
    for column, encoder in zip(("first", "second"), encoders, strict=True):
        table[column] = np.append(placed(part.frontier, encoder), np.nan)
    table["difference"] = differences(part.frontier, *encoders)[0]

    method = method or ("shuffle" if _share_a_vocabulary(data, *pair) else "resample")
    rng = seeded(model.solving.seed, pair[0])
    with progress_bar("Comparing", shuffles) as bar:
        if method == "shuffle":
            either = model.restricted(pair[0].named | pair[1].named)
            rows = [data.rows_of(language) for language in pair]
            test = shuffle_test(either.frontier, either.labels, rows, shuffles, rng, bar.update)
        else:
            for language, group in zip(pair, groups, strict=True):
                _check_resampled(language, group, model.noun)
            test = resample_test(part.frontier, groups, shuffles, rng, bar.update)
    table["by_chance"], table["p"] = test
    sizes = [
        f"{one.id} ({len(group.names)} speakers)" for one, group in zip(pair, groups, strict=True)
    ]
    paragraph = (
        f"We compared {' with '.join(sizes)} on the {named.sum():,} {model.noun}s that both name. "
        f"{_HOW[method].format(count=shuffles)} {_SIDES}"
    )
    return described(table.assign(method=method), of_model(model), SCORES, paragraph)


def _check_resampled(language: Language, group: Speakers, noun: str) -> None:
    if (mean := len(group.named) / group.stimuli) < _FEWEST_PER_MEANING:
        raise InputError(
            f"to compare languages of different vocabularies, each needs {_FEWEST_PER_MEANING} "
            f"speakers for a {noun} on average, and {language.id} has {mean:.2f}"
        )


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
    if (rows["speaker"] == "").any():
        raise InputError(f"some of {language.id}'s responses have no speaker; name every speaker")
    return rows


def _share_a_vocabulary(naming: Naming, first: Language, second: Language) -> bool:
    if (known := naming.languages.get("vocabulary")) is not None:
        return bool(known[first.id] == known[second.id])
    terms = [[term.casefold() for term in language.terms] for language in (first, second)]
    return all(
        language.counts[:, np.isin(own, other)].sum() > language.counts.sum() / 2
        for language, own, other in zip((first, second), terms, terms[::-1], strict=True)
    )


def compare_within(
    model: Model, naming: Any, by: str, first: str, second: str, shuffles: int = 999
) -> pd.DataFrame:
    """:func:`compare` two groups of speakers within each language that has both.

    ``by`` is the column that gives each speaker's group. The result is indexed by language and
    measure. Its p values are not corrected for the number of languages.
    """
    data = _with_speakers(model, naming)
    first, second, speakers = str(first), str(second), data.speakers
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
