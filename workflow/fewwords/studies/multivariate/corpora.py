"""The raw newsgroups, census and novel, as tidy tables of counts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from io import BytesIO

import numpy as np
import pandas as pd

from fewwords.core.arrays import normalized
from fewwords.core.information import kl_divergence
from fewwords.errors import InputError
from fewwords.pipeline.archives import archived_messages
from fewwords.pipeline.fetch import raw_file
from fewwords.pipeline.rows import data_rows
from fewwords.tables import Table

_ENCODED_LINE = re.compile(rb"^M[^a-z\n]{59,}$", re.M)
_WORD = re.compile(rb"[a-z]{2,}")

WORD_COUNTS = Table(
    "How often one word occurs in one newsgroup.",
    word="the word, in lower case",
    group="the newsgroup",
    count="its occurrences there [tokens]",
    rank="the word's place by its share of I(word; group), from 1",
)
GROUPS = Table(
    "One newsgroup, before any word is dropped for being rare or common.",
    group="the newsgroup",
    messages="its messages",
    encoded_lines="the lines dropped as encoded binaries",
    tokens="the words in the rest of the messages' bodies [tokens]",
)
CENSUS = Table(
    "The people of one age and education in the Adult census extract.",
    age="their age [years]",
    education="their highest level of education",
    level="that level's place, from 1",
    count="how many they are [people]",
)
TRIPLETS = Table(
    "One run of three words in Jane Eyre.",
    previous="the first word",
    middle="the second word",
    next="the third word",
    count="how often the run occurs",
)


def tidy_newsgroups(
    sources: pd.DataFrame, min_messages: int, max_messages: int | None
) -> dict[str, pd.DataFrame]:
    """Count the words of the 20 Newsgroups."""
    archive = raw_file(sources, "newsgroups/20_newsgroups.tar.xz")
    return count_words(archived_messages(archive), min_messages, max_messages)


def count_words(
    messages: Iterable[tuple[str, bytes]], min_messages: int, max_messages: int | None
) -> dict[str, pd.DataFrame]:
    """Word × group counts, for the words that occur in neither too few nor too many messages."""
    tokens: defaultdict[str, Counter[bytes]] = defaultdict(Counter)
    spread: Counter[bytes] = Counter()
    facts = []
    for name, message in messages:
        group = name.partition("/")[0]
        # The headers name the group.
        body, encoded = _ENCODED_LINE.subn(b"", message.partition(b"\n\n")[2])
        words = _WORD.findall(body.lower())
        tokens[group].update(words)
        spread.update(set(words))
        facts.append((group, 1, encoded, len(words)))

    kept = sorted(w for w, n in spread.items() if min_messages <= n <= (max_messages or n))
    if not kept:
        raise InputError(f"no word occurs in {min_messages} to {max_messages} messages")
    groups = sorted(tokens)
    table = np.array([[tokens[group].get(word, 0) for word in kept] for group in groups]).T
    share = table.sum(axis=1) * kl_divergence(normalized(table), normalized(table.sum(axis=0)))
    order = np.argsort(-share, kind="stable")
    rows, columns = np.nonzero(table := table[order])
    counts = {
        "word": np.array([kept[place].decode() for place in order], object)[rows],
        "group": np.array(groups, object)[columns],
        "count": table[rows, columns],
        "rank": rows + 1,
    }
    by_group = pd.DataFrame(facts, columns=list(GROUPS.columns)).groupby("group", as_index=False)
    return {"counts": WORD_COUNTS(counts), "groups": GROUPS(by_group.sum())}


def tidy_census(sources: pd.DataFrame) -> pd.DataFrame:
    """Count people by age and education, unweighted."""
    files = (raw_file(sources, f"census/{name}") for name in ("adult.data", "adult.test"))
    rows = BytesIO(b"".join(map(data_rows, files)))
    people = pd.read_csv(
        rows, names=["age", "education", "level"], usecols=[0, 3, 4], skipinitialspace=True
    )
    return CENSUS(people.groupby(["age", "level", "education"]).size().reset_index(name="count"))


def tidy_triplets(sources: pd.DataFrame, middle_words: int, side_words: int) -> pd.DataFrame:
    """Count the runs of three frequent words in Jane Eyre."""
    text = raw_file(sources, "novels/Cbronte_Jane_1847.txt").read_text(encoding="utf-8")
    return count_triplets(text, middle_words, side_words)


def count_triplets(text: str, middle_words: int, side_words: int) -> pd.DataFrame:
    """Runs whose middle and outer words are among the so many commonest; ties go by alphabet."""
    tokens = re.findall("[a-z]+", text.lower())
    frequency = Counter(tokens)
    ranked = sorted(frequency, key=lambda word: (-frequency[word], word))
    middles, sides = set(ranked[:middle_words]), set(ranked[:side_words])
    runs = Counter(
        run
        for run in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if run[1] in middles and run[0] in sides and run[2] in sides
    )
    rows = [(*run, count) for run, count in sorted(runs.items())]
    return TRIPLETS(pd.DataFrame(rows, columns=list(TRIPLETS.columns)))
