"""The role of each column of a naming table: by its cells for stimuli, and else by its header."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd

from fewwords.reading.header import check_all_named, header_key, place_of, under_header
from fewwords.reading.numbers import counts_the_rows, parsed
from fewwords.reading.options import Reading
from fewwords.reading.questions import AmbiguityError, Answer, listed
from fewwords.reading.sheet import Sheet
from fewwords.reading.stimuli import NoStimuliError, Stimuli, UnsureStimuliError, bare_number
from fewwords.reading.totals import add_up_alike

_WORDS = {
    "stimulus": "chip meaning chipnumber chipno chipid chipnr cnum chips stimulus stimulusid item "
    "grid gridposition munsell hex parameterid",
    "term": "term colorterm colourterm word response",
    "speaker": "speaker speakerid speakernumber snum participant participantid subject subjectid "
    "informant responseid",
    "language": "language languagename lang lnum languageid",
    "count": "count counts frequency freq weight proportion probability share percent n",
}
HEADERS = {role: words.split() for role, words in _WORDS.items()}
_PLAIN = ("chip", "meaning")
_SURVEY_HEADER = ("language", "speaker", "chip", "term")
# A column is judged by this many of its cells, spread evenly.
_SAMPLE = 400
_MOST_ANSWERS = 12


@dataclass(frozen=True, eq=False)
class Columns:
    """A table, the places of its columns by role, and those of its other named columns.

    If the header holds the stimuli, there is no stimulus column, and ``across`` has their places.
    """

    table: Sheet
    roles: dict[str, int]
    others: list[int]
    across: list[int]

    @property
    def is_cldf(self) -> bool:
        """Whether this is a CLDF form table, whose columns have standard meanings."""
        return _is_cldf([header_key(name) for name in self.table.header])

    def name(self, role: str) -> str:
        """The header of the column in a role."""
        return self.table.header[self.roles[role]]


def find_columns(sheet: Sheet, reading: Reading, stimuli: Stimuli) -> Columns:
    """Split the sheet at its header, keep the rows that were asked for, and assign the roles."""
    stimuli = replace(stimuli, find=cache(stimuli.find))
    table = _table(sheet, reading, stimuli)
    if not len(table):
        raise NoStimuliError(table.located("the table holds no response"))
    filters = [place_of(table, name) for name in reading.where]
    for place, values in zip(filters, reading.where.values(), strict=True):
        table = _where(table, place, values)
    roles = {role: place_of(table, name) for role, name in reading.columns.items()}
    if len(set(roles.values())) < len(roles):
        raise table.error("the options give one column two roles", table.header_row)
    for role in ("term", "speaker", "language", "count"):
        if role not in roles and (found := _by_header(table, role, roles)) is not None:
            roles[role] = found

    across: list[int] = []
    twins: list[int] = []
    if "stimulus" not in roles:
        across, twins = _stimulus_places(table, roles, stimuli)
        if twins:
            roles["stimulus"] = twins[0]
    roles = _plausible(table, roles, reading)
    check_all_named(table, min([*roles.values(), *across]) + 1)
    taken = {*roles.values(), *across, *twins, *filters}
    filled = table.codes.max(axis=0, initial=0)
    others = [p for p, name in enumerate(table.header) if name and filled[p] and p not in taken]
    if twins[1:]:
        table.notes.append(f"the same {stimuli.noun}s in {listed(table.header[p] for p in twins)}")
    return Columns(table, roles, others, across)


def _table(sheet: Sheet, reading: Reading, stimuli: Stimuli) -> Sheet:
    first = sheet.row(0)
    like_survey = len(first) == 4 and all(cell.isdigit() for cell in first[:3])
    # pandas heads the columns of such a table with their numbers.
    if like_survey and first != ["0", "1", "2", "3"] and not reading.columns:
        sheet.notes.append("no header, as in the survey's term.txt")
        return replace(sheet, header=_SURVEY_HEADER)
    names = {*HEADERS["stimulus"], *HEADERS["term"], *map(header_key, reading.columns.values())}
    return under_header(
        sheet, names, lambda cells: any(stimuli.find(cell) is not None for cell in cells)
    )


def _where(table: Sheet, place: int, values: list[str]) -> Sheet:
    column, name = table.column(place), table.header[place]
    texts, wanted = column.categories, pd.Index(values, dtype=str)
    matches = texts.str.casefold().isin(wanted.str.casefold())
    kept = (matches | np.isin(parsed(texts), parsed(wanted)))[column.codes]
    if not kept.any():
        raise table.error(
            f"no row has {listed(values)} under {name!r}, which holds {listed(texts)}"
        )
    table.notes.append(
        f"only the {kept.sum():,} of {len(kept):,} rows where {name!r} is {listed(values)}"
    )
    return table.with_rows(kept)


def _is_cldf(keys: list[str]) -> bool:
    return {"parameterid", "form"} <= set(keys)


def _by_header(table: Sheet, role: str, roles: dict[str, int]) -> int | None:
    """The column with one of a role's usual headers. The role's own name beats the others."""
    keys = [header_key(name) for name in table.header]
    words = ["form"] if role == "term" and _is_cldf(keys) else HEADERS[role]
    free = [place for place, key in enumerate(keys) if key in words and place not in roles.values()]
    if not free:
        return None
    first, *rest = sorted(free, key=lambda place: words.index(keys[place]))
    if keys.count(keys[first]) > 1:
        raise table.error(f"two columns are headed {table.header[first]!r}", table.header_row)
    # Counts and their percentages differ, but say the same.
    if keys[first] != role and role != "count":
        rivals = [
            p for p in rest if not np.array_equal(table.column(p).codes, table.column(first).codes)
        ]
        if rivals:
            raise _which(table, [first, *rivals], role, role)
    return first


def _which(table: Sheet, places: list[int], option: str, noun: str) -> AmbiguityError:
    doubt = f"{listed(table.header[place] for place in places)} could each hold the {noun}s"
    return table.question(doubt, table.header_row, *column_answers(table, places, option, noun))


def column_answers(table: Sheet, places: list[int], option: str, noun: str) -> list[Answer]:
    """For each of a few columns, the option that gives it a role, with its first cells."""
    answers = []
    for place in places[:_MOST_ANSWERS]:
        cells = [cell for cell in table.column(place).categories[:4] if cell][:3]
        answers.append(
            Answer(option, table.header[place], f"if the {noun}s are {listed(cells)}, …")
        )
    return answers


@dataclass(frozen=True)
class _Evidence:
    """How far a column's cells are stimuli."""

    place: int
    key: str
    share: float
    distinct: int
    # Whether they are written as more than bare numbers, which could be anything.
    spelled: bool

    @property
    def headed(self) -> bool:
        return self.key in HEADERS["stimulus"]


def _evidence(table: Sheet, place: int, stimuli: Stimuli) -> _Evidence:
    codes = table.codes[:, place]
    codes = codes[codes > 0]
    # A fixed stride could fall in step with a sorted table, and meet one stimulus only.
    sample = codes if len(codes) <= _SAMPLE else np.random.default_rng(0).choice(codes, _SAMPLE)
    found = [cell for cell in table.texts[sample].tolist() if stimuli.find(cell) is not None]
    spelled = 2 * sum(bare_number(cell) is None for cell in found) > len(found)
    key = header_key(table.header[place])
    return _Evidence(place, key, len(found) / max(len(sample), 1), len(set(found)), spelled)


def _stimulus_places(
    table: Sheet, roles: dict[str, int], stimuli: Stimuli
) -> tuple[list[int], list[int]]:
    """Either the places of the stimuli in the header, or the columns that hold them and agree."""
    free = [place for place in range(table.width) if place not in roles.values()]
    every = [_evidence(table, place, stimuli) for place in free]
    across = [place for place in free if stimuli.find(table.header[place]) is not None]
    if _are_across(table, every, across, roles):
        return across, []
    candidates = _candidates(table, every, "term" in roles)
    if not candidates:
        raise _no_stimuli(table, every, across, stimuli)

    # Speakers and blocks can be called B1 or 2 as well, but there are far fewer of them.
    first = candidates[0]
    if not first.headed:
        first = max(candidates, key=lambda column: column.distinct)
    rivals = [c.place for c in candidates if c != first and 2 * c.distinct > first.distinct]
    if stimuli.find(table.header[first.place]) is not None and not first.headed:
        raise table.error(_no_header(table), table.header_row)
    if not all(_agree(table, first.place, rival, stimuli) for rival in rivals):
        raise _which(table, [first.place, *rivals], stimuli.option, stimuli.noun)
    return [], [first.place, *rivals]


def _are_across(
    table: Sheet, every: list[_Evidence], across: list[int], roles: dict[str, int]
) -> bool:
    """Whether the header holds the stimuli. Its bare numbers need rows with names of their own."""
    if len(across) < 2 or any(column.headed and column.share for column in every):
        return False
    spelled = [column.place for column in every if column.spelled and column.share > 0.5]
    labelled = "speaker" in roles or "term" in roles
    corner = every[0] if not every[0].key else None
    if any(bare_number(table.header[place]) is None for place in across):
        # A few speakers can be called B1 and B2.
        if not labelled and corner and corner.share == 1 and len(table) > len(across):
            return False
        # Terms can be spelled as the meanings are.
        return not spelled or (spelled[0] > 0 and 2 * len(across) > len(every))
    labelled = labelled or bool(corner and corner.share < 0.5)
    return labelled and not spelled and not any(column.headed for column in every)


def _candidates(table: Sheet, every: list[_Evidence], has_terms: bool) -> list[_Evidence]:
    """The columns that could hold the stimuli, the likeliest first."""
    headed = sorted((c for c in every if c.headed), key=lambda c: HEADERS["stimulus"].index(c.key))
    # A column that is called just "chip" is believed even if most of its cells are unknown.
    named = [c for c in headed if c.share > (0 if c.key in _PLAIN else 0.5)]
    spelled = [c for c in every if not c.headed and c.spelled and c.share > 0.5]
    corner = [c for c in every[:1] if not c.key and c.share > 0.5]
    # Terms can be spelled as the meanings are, and do not outweigh the plain place for those.
    plain = [c for c in named[:1] if c.key in _PLAIN] if named else corner
    if plain and plain[0].spelled:
        return named or corner
    if named or spelled:
        return named + spelled
    if headed:
        return [max(headed, key=lambda column: column.share)]
    # Bare numbers under no header could be row numbers, if another column could hold the stimuli.
    if not corner or (has_terms and every[1:] and counts_the_rows(table, corner[0].place)):
        return []
    return corner + [c for c in every if c.key and c.share == 1 and table.codes[:, c.place].all()]


def _no_header(table: Sheet) -> str:
    return f"{listed(table.header)} looks like data, but the first row must name the columns"


def _no_stimuli(
    table: Sheet, every: list[_Evidence], across: list[int], stimuli: Stimuli
) -> NoStimuliError:
    """Why no column is taken, with the options that would take bare numbers for stimuli."""
    noun, row = stimuli.noun, table.header_row
    if len(across) > 1 and across[0] > 0:
        answers = [Answer(r, table.header[0], f"if each row is a {r}") for r in ("speaker", "term")]
        return UnsureStimuliError(table.located(f"the header could hold {noun}s", row), answers)
    if across:
        return NoStimuliError(table.located(_no_header(table), row))
    cause = f"no column is known to hold {noun}s, among {listed(table.header)}; {stimuli.hint}"
    numbered = [column.place for column in every if column.share > 0.5]
    answers = column_answers(table, numbered, stimuli.option, noun)
    return UnsureStimuliError(table.located(cause, row), answers)


def _agree(table: Sheet, first: int, second: int, stimuli: Stimuli) -> bool:
    """Whether two columns name the same stimulus, wherever both name one."""
    pairs = pd.DataFrame(table.codes[:, [first, second]]).drop_duplicates().to_numpy()
    ones: list[Hashable | None] = [stimuli.find(cell) for cell in table.texts[pairs[:, 0]]]
    others = [stimuli.find(cell) for cell in table.texts[pairs[:, 1]]]
    return all(a == b or a is None or b is None for a, b in zip(ones, others, strict=True))


def _plausible(table: Sheet, roles: dict[str, int], reading: Reading) -> dict[str, int]:
    """The roles, without those that a header suggests and the cells contradict."""
    if "stimulus" not in roles:
        return {role: place for role, place in roles.items() if role != "count"}
    once_each = len(pd.unique(table.codes[:, roles["stimulus"]])) == len(table)
    # A term can be called "word", and head a column of counts that add up with the others.
    of_counts = (
        once_each
        and not (reading.layout or reading.columns.keys() - {"stimulus"})
        and add_up_alike(
            table.with_columns(p for p in range(table.width) if p != roles["stimulus"])
        )
    )
    if of_counts and table.width > 2:
        return {"stimulus": roles["stimulus"]}
    if "term" in roles and reading.layout in (None, "responses"):
        guessed = "count" in roles and "count" not in reading.columns
        if guessed and len(table) > 3 and counts_the_rows(table, roles["count"]):
            return {role: place for role, place in roles.items() if role != "count"}
        return roles
    if given := {"term", "count"} & set(reading.columns):
        cause = f"the {min(given)} option is for tables with a column of terms"
        if "term" in roles:
            raise table.error(f"{cause}, whose layout is responses", table.header_row)
        return roles
    # Across a wide table, N or "lang" can be a term or a speaker.
    return {
        role: place
        for role, place in roles.items()
        if role == "stimulus"
        or role in reading.columns
        or (
            role in ("language", "speaker")
            and (not once_each or len(pd.unique(table.codes[:, place])) == 1)
        )
    }
