"""From the texts of cells to terms: gaps, several responses in one cell, and letter case."""

import ast
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import pandas as pd

from fewwords.reading.options import Reading
from fewwords.reading.questions import SMALL_SHARE, Answer, listed
from fewwords.reading.sheet import NO_VALUE, R_MISSING, Sheet, cleaned

MAX_TERMS = 5000
# What people put between the forms in one cell.
BETWEEN_FORMS = "/,;|"
# Word processors turn some hyphens into dashes.
DASHES = "[-\u2010-\u2015\u2212]+"
# Programs write these for a missing value, and people the marks. Any could also be a term.
_GAP_WORDS = {"NA", "N/A", "n/a", "n.a.", "NaN", "nan", "null", "NULL", "None", "undefined"}
_GAP_MARKS = re.compile(rf"{DASHES}|\?+|\.|-9+")
_FORMULA_ERROR = re.compile(r"#(REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|SPILL!|CALC!)")
_BRACKETED = re.compile(r"\[(.*)\]|c\((.*)\)")
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ITEM = re.compile(rf"({_QUOTED})|([^,\s][^,]*)")


def no_response(sheet: Sheet, reading: Reading) -> set[str]:
    """The texts that mean that there is no response. One kind of dash stands for all."""
    gaps = {*NO_VALUE, "*", *(reading.missing or ())}
    if any(re.fullmatch(DASHES, word) for word in gaps):
        gaps.update(sheet.texts[sheet.texts.str.fullmatch(DASHES)])
    return gaps


def is_doubtful(text: str) -> bool:
    """Whether a text is often written for a missing value."""
    return text in _GAP_WORDS or bool(_GAP_MARKS.fullmatch(text))


def forms_in(cell: str, marks: Iterable[str]) -> list[str]:
    """The forms between the marks in a cell.

    >>> forms_in("here / hither;", BETWEEN_FORMS)
    ['here', 'hither']
    """
    pattern = "|".join(map(re.escape, marks))
    return [
        form.strip() for form in (re.split(pattern, cell) if pattern else [cell]) if form.strip()
    ]


def one_term_each(sheet: Sheet, responses: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """A row for each response in a cell, and none for a gap."""
    cells, gaps = responses["term"].cat.categories.tolist(), no_response(sheet, reading)
    lists = _lists(cells)
    terms = [
        [
            term
            for item in lists.get(cell, [cell])
            if item not in gaps
            for term in forms_in(item, reading.split or ())
            if term not in gaps
        ]
        for cell in cells
    ]
    if all(own == [cell] for own, cell in zip(terms, cells, strict=True)):
        return responses
    codes = responses["term"].cat.codes.to_numpy()
    sizes = np.array([len(own) for own in terms])
    if several := np.count_nonzero((sizes > 1)[codes]):
        sheet.notes.append(f"several responses in each of {several:,} cells")
    row = np.repeat(np.arange(len(codes)), sizes[codes])
    # Each response's position in its cell, and then among the terms of all cells.
    within = np.arange(len(row)) - (np.cumsum(sizes[codes]) - sizes[codes])[row]
    among_all = (np.cumsum(sizes) - sizes)[codes[row]] + within
    every = pd.Categorical(pd.Index([term for own in terms for term in own], dtype=str))
    return responses.iloc[row].reset_index(drop=True).assign(term=every.take(among_all))


def _lists(cells: list[str]) -> dict[str, list[str]]:
    """The items of the cells that are lists, as Python, JSON and R write them."""
    matches = {cell: _BRACKETED.fullmatch(cell) for cell in cells}
    inside = {cell: found[1] or found[2] or "" for cell, found in matches.items() if found}
    # Brackets alone are a phonetic transcription.
    if not any("," in text or re.fullmatch(rf"(({_QUOTED}) ?)+", text) for text in inside.values()):
        return {}
    items = {
        cell: [
            _unquoted(quoted) if quoted else bare
            for quoted, bare in _ITEM.findall(text)
            if quoted or bare.strip() not in _GAP_WORDS
        ]
        for cell, text in inside.items()
    }
    written = pd.Index([item for own in items.values() for item in own], dtype=str).unique()
    clean = dict(zip(written, cleaned(written), strict=True))
    return {cell: [clean[item] for item in own] for cell, own in items.items()}


def _unquoted(item: str) -> str:
    if "\\" in item:
        with suppress(SyntaxError, ValueError):
            # JSON escapes a rare character as two halves, which UTF-16 joins.
            text: str = ast.literal_eval(item.replace("\\/", "/"))
            return text.encode("utf-16", "surrogatepass").decode("utf-16")
    return item[1:-1]


def vocabulary_of(sheet: Sheet, responses: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray]:
    """Each language's terms with their count, share and first row; and each response's entry."""
    languages, terms = responses["language"].cat, responses["term"].cat
    small = np.min_scalar_type(-len(languages.categories) * len(terms.categories) - 1)
    key = languages.codes.to_numpy(small) * len(terms.categories) + terms.codes.to_numpy()
    entries, keys = pd.factorize(key)
    del key
    rows = np.full(len(keys), np.iinfo(np.int32).max, np.int32)
    np.minimum.at(rows, entries, responses["row"].to_numpy())
    vocabulary = pd.DataFrame(
        {
            "language": languages.categories[keys // len(terms.categories)],
            "term": terms.categories[keys % len(terms.categories)],
            "count": np.bincount(entries, responses["count"].to_numpy()),
            "row": rows,
        }
    )
    sizes = vocabulary["language"].value_counts()
    if sizes.iloc[0] > MAX_TERMS:
        cause = f"{sizes.index[0]} has {sizes.iloc[0]:,} terms, and the limit is {MAX_TERMS:,}"
        raise sheet.error(cause)
    totals = vocabulary.groupby("language")["count"].transform("sum")
    return vocabulary.assign(share=vocabulary["count"] / totals), entries.astype(np.int32)


def check_terms(sheet: Sheet, vocabulary: pd.DataFrame, reading: Reading, sure: np.ndarray) -> None:
    """Ask about terms that may be gaps or several terms, but those that are ``sure`` to be one."""
    terms = vocabulary["term"].tolist()
    broken = vocabulary[[bool(_FORMULA_ERROR.fullmatch(term)) for term in terms]]
    if len(broken):
        cause = f"{broken['term'].iloc[0]!r} is a formula's error, which you should repair"
        lost = Answer("missing", ",".join(broken["term"].unique()), "if the responses are lost")
        raise sheet.question(cause, broken["row"].iloc[0], lost)

    if reading.missing is None:
        # What has its own mark for a gap would not have written one as a word.
        words = _GAP_WORDS if sheet.marks_gaps else {"NA"} if R_MISSING in sheet.texts else set()
        doubtful = np.array([is_doubtful(term) and term not in words for term in terms])
        gaps = vocabulary[doubtful & ~sure]
        found = list(dict.fromkeys(re.sub(DASHES, "-", term) for term in gaps["term"]))
        if _matters(gaps):
            raise sheet.question(
                f"{listed(found)} could be a term, or mean that there was no response",
                gaps["row"].min(),
                Answer("missing", ",".join(found), "if there was no response"),
                Answer("missing", "", "if it is a term"),
            )
        if doubtful.any():
            kept = listed(vocabulary["term"][doubtful].unique())
            sheet.notes.append(f"{kept} as a term, though the missing option can make it a gap")

    if reading.split is None and len(joined := _joining_others(vocabulary)):
        marks = "".join(m for m in BETWEEN_FORMS if any(m in term for term in joined["term"]))
        if _matters(joined):
            raise sheet.question(
                f"{joined['term'].iloc[0]!r} could be one term, or several",
                joined["row"].iloc[0],
                Answer("split", marks, "if such a cell holds several responses"),
                Answer("split", "", "if it is one term"),
            )
        kept = listed(joined["term"].unique())
        sheet.notes.append(f"{kept} as one term, though the split option can part it")


def _matters(doubtful: pd.DataFrame) -> bool:
    return bool((doubtful.groupby("language")["share"].sum() >= SMALL_SHARE).any())


def _joining_others(vocabulary: pd.DataFrame) -> pd.DataFrame:
    """The terms with a mark in them, and beside it a form that the language also has elsewhere."""
    marked = vocabulary["term"].str.contains(f"[{BETWEEN_FORMS}]")
    if not marked.any():
        return vocabulary[marked]
    entries = list(zip(vocabulary["language"], vocabulary["term"].str.casefold(), strict=True))
    forms = {(own, term): set(forms_in(term, BETWEEN_FORMS)) for own, term in entries}
    uses = Counter((own, form) for (own, _), parts in forms.items() for form in parts)
    shared = [any(uses[own, form] > 1 for form in forms[own, term]) for own, term in entries]
    return vocabulary[marked & np.array(shared)]


def joined_by_case(vocabulary: pd.DataFrame) -> tuple[pd.Series, dict[str, str]]:
    """Each term in its language's commonest spelling, and by language which were joined."""
    ranked = vocabulary.sort_values(["count", "term"], ascending=[False, True])
    folded = np.array([term.casefold() for term in ranked["term"]], dtype=object)
    chosen = ranked.groupby([ranked["language"], folded])["term"].transform("first").sort_index()
    changed = vocabulary.assign(chosen=chosen)[chosen != vocabulary["term"]].sort_values("term")
    notes = (changed["term"] + " → " + changed["chosen"]).groupby(changed["language"])
    return chosen, {str(language): ", ".join(own) for language, own in notes}
