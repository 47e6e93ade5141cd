"""Evidence from the colors themselves: a real term names chips that lie close together."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from fewwords.reading.questions import SMALL_SHARE, Answer
from fewwords.reading.sheet import Sheet
from fewwords.reading.stimuli import Stimuli, bare_number

# With fewer chips, a shuffle often looks as coherent as real names do.
MIN_CHIPS = 30
_SHUFFLES = 50
# Names are coherent if they beat the shuffles' mean by this many standard deviations.
_DEVIATIONS = 3
# The survey's numbers are not quite random, so names that are off by one still explain a little
# of the variance that shuffles leave: about 0.03, where real languages explain 0.2 or more.
_LEAST_EXPLAINED = 0.12
# The survey abbreviates its terms like this.
_ABBREVIATION = r"[A-Z0-9?]{1,3}"
_NUMBERINGS = {
    "survey": "if they are the survey's own numbers",
    "from_zero": "if they are the survey's numbers less one",
    "grid": "if they count A0, B0, B1, … from 1",
}


def is_coherent(counts: np.ndarray, positions: np.ndarray, least: float = 0) -> bool:
    """Whether terms explain more of the chips' variance than they do of shuffled chips'.

    ``counts`` is terms × chips, and ``positions`` chips × dimensions. The terms must also explain
    the share ``least`` of what shuffles leave. Where every shuffle is the same, as with one term
    for all, nothing speaks against the names.
    """
    chips = np.arange(len(positions))
    shuffles = np.random.default_rng(0).permuted(np.tile(chips, (_SHUFFLES, 1)), axis=1)
    placed = positions[np.vstack([chips, shuffles])]
    need = counts.sum(axis=0) / counts.sum()
    placed = placed - (need @ placed)[:, None]
    between = ((counts @ placed) ** 2).sum(axis=2) @ (1 / counts.sum(axis=1)) / counts.sum()
    own, *shuffled = between / ((placed**2).sum(axis=2) @ need)
    chance, spread = np.mean(shuffled), np.std(shuffled)
    return bool(spread < 1e-9 or own - chance >= max(_DEVIATIONS * spread, least * (1 - chance)))


def _by_language(responses: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each language's counts, with the texts of terms by those of stimuli."""
    terms, cells = responses["term"].cat, responses["stimulus"].cat
    term_codes, cell_codes = terms.codes.to_numpy(), cells.codes.to_numpy()
    weights, languages = responses["count"].to_numpy(), responses["language"].cat
    ends = np.cumsum(np.bincount(languages.codes, minlength=len(languages.categories)))
    order = np.argsort(languages.codes.to_numpy(), kind="stable")
    for language, rows in zip(languages.categories, np.split(order, ends[:-1]), strict=True):
        (term, used), (cell, named) = pd.factorize(term_codes[rows]), pd.factorize(cell_codes[rows])
        counts = np.zeros((len(used), len(named)))
        np.add.at(counts, (term, cell), weights[rows])
        yield language, pd.DataFrame(counts, terms.categories[used], cells.categories[named])


def _positions(cells: pd.Index, stimuli: Stimuli) -> pd.DataFrame | None:
    """The coordinates by cell, if all are known."""
    if stimuli.positions is None:
        return None
    found = stimuli.positions.reindex([stimuli.find(cell) for cell in cells]).set_axis(cells)
    return None if found.isna().any(axis=None) else found


def numbering_question(
    sheet: Sheet, doubt: str, row: object, cells: pd.Index, stimuli: Stimuli
) -> Exception:
    """Ask which of the numberings that have all these numbers is meant."""
    numbers = {bare_number(cell) for cell in cells}
    answers = (
        Answer("numbering", name, _NUMBERINGS[name])
        for name, labels in stimuli.numberings.items()
        if numbers <= set(labels)
    )
    return sheet.question(doubt, row, *answers)


def check_numbering(sheet: Sheet, responses: pd.DataFrame, stimuli: Stimuli) -> None:
    """Ask about bare numbers under which a language's names are no more coherent than a shuffle."""
    cells = responses["stimulus"].cat.categories
    positions = _positions(cells, stimuli)
    if positions is None or any(bare_number(cell) is None for cell in cells):
        return
    for language, counts in _by_language(responses):
        own = positions.to_numpy()[cells.get_indexer(counts.columns)]
        if len(own) >= MIN_CHIPS and not is_coherent(counts.to_numpy(), own, _LEAST_EXPLAINED):
            doubt = (
                f"if these are the survey's chip numbers, the names in {language} are no more "
                "coherent than a shuffle, so the chips may be numbered in another way"
            )
            raise numbering_question(sheet, doubt, responses["row"].min(), cells, stimuli)


def abbreviates_as_na(
    sheet: Sheet, responses: pd.DataFrame, vocabulary: pd.DataFrame, stimuli: Stimuli
) -> np.ndarray:
    """For each entry of the vocabulary, whether it is NA as the survey's abbreviation of a term.

    It is so in the survey's own layout, and among other abbreviations of color terms, unless its
    chips are scattered as gaps would be.
    """
    terms, languages = vocabulary["term"], vocabulary["language"]
    is_na = terms == "NA"
    if sheet.header_row is None or not is_na.any():
        return is_na.to_numpy()
    positions = _positions(responses["stimulus"].cat.categories, stimuli)
    if positions is None:
        return np.zeros(len(is_na), bool)
    spelled_out = vocabulary["share"].mask(terms.str.fullmatch(_ABBREVIATION), 0)
    abbreviating = spelled_out.groupby(languages).transform("sum") < SMALL_SHARE
    like_na = terms.str.fullmatch("[A-Z]{2}") & ~is_na
    sure = set(languages[is_na & abbreviating]) & set(languages[like_na])
    for language, counts in _by_language(responses):
        if language in sure and counts.shape[1] >= MIN_CHIPS:
            sides = counts.groupby(counts.index == "NA").sum().to_numpy()
            if not is_coherent(sides, positions.loc[counts.columns].to_numpy()):
                sure.remove(language)
    return (is_na & languages.isin(sure)).to_numpy()
