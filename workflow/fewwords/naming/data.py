"""What people said."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from fewwords.core.arrays import Floats
from fewwords.errors import InputError
from fewwords.naming.grouping import groups_of_speakers
from fewwords.naming.inclusion import InclusionRule, inclusion_table
from fewwords.naming.language import Language, languages_from, major_terms
from fewwords.naming.selection import positions_named

_SPEAKER = ["language", "speaker"]


@dataclass(frozen=True, eq=False, repr=False)
class Naming:
    """The names that speakers of one or more languages gave to the same stimuli.

    Get one from :meth:`Model.read` or :func:`fewwords.color.survey`. ``naming["Culina"]`` is one
    language, and a list of names or a Boolean Series over the languages selects several.
    """

    stimuli: pd.Index
    """The labels of what was there to be named."""
    pooled: list[Language]
    """Each language's counts as arrays, for the library's own analyses."""
    rule: InclusionRule
    _responses: pd.DataFrame
    _languages: pd.DataFrame
    _speakers: pd.DataFrame
    known_capacities: dict[str, Floats] = field(default_factory=dict)
    """What :func:`li_need` has already found, by language. Selections share it."""

    @classmethod
    def from_tidy(
        cls,
        responses: pd.DataFrame,
        stimuli: pd.Index,
        rule: InclusionRule | None = None,
        languages: pd.DataFrame | None = None,
        speakers: pd.DataFrame | None = None,
    ) -> Self:
        """From tables that are clean already; :meth:`Model.read` takes any other.

        ``responses`` has the columns language, term and that of ``stimuli.name``, and may have
        speaker and count. ``languages`` and ``speakers`` describe those in further columns.
        """
        rule, labels = rule or InclusionRule(), pd.Index(responses[stimuli.name].unique())
        if len(strange := labels.difference(stimuli)):
            raise InputError(
                f"the data names {len(strange):,} {stimuli.name}s that the model lacks, such as "
                f"{strange.tolist()[0]!r}; read the responses with this model's own `read`"
            )
        pooled = languages_from(responses, stimuli, rule.major_term_wins)
        names = [language.id for language in pooled]
        about = pd.DataFrame({"language": names, "id": names}, index=names)
        if languages is not None:
            given = languages.set_index(languages["language"].to_numpy()).reindex(names)
            about = about.assign(**given.drop(columns="language"))
        proportions = about.get("proportions", [False] * len(about))
        pooled = [
            replace(language, counted=not fractional, seed_name=str(number))
            for language, fractional, number in zip(pooled, proportions, about["id"], strict=True)
        ]
        about = about.assign(**inclusion_table(pooled, stimuli, rule))
        described = pd.DataFrame(columns=_SPEAKER, dtype=str) if speakers is None else speakers
        return cls(stimuli, pooled, rule, responses, about, described)

    @property
    def languages(self) -> pd.DataFrame:
        """A row for each language: how much data it has, whether it is included, and its source."""
        return self._languages.copy()

    @property
    def responses(self) -> pd.DataFrame:
        """A row for each response, with all that is known about its speaker."""
        rows = self.rows_of(*self.pooled).reset_index(drop=True)
        rows = rows.astype(dict.fromkeys(rows.select_dtypes("category"), str))
        if "speaker" not in rows:
            return rows
        described = self._speakers.astype(dict.fromkeys(_SPEAKER, str)).set_index(_SPEAKER)
        return rows.join(described[described.columns.difference(rows.columns, False)], on=_SPEAKER)

    @property
    def speakers(self) -> pd.DataFrame:
        """A row for each named speaker, with the columns that describe speakers, such as age."""
        rows = self.rows_of(*self.pooled).reindex(columns=_SPEAKER, fill_value="")
        named = rows.drop_duplicates().astype(str).query("speaker != ''")
        described = self._speakers.astype(dict.fromkeys(_SPEAKER, str))
        return named.merge(described, on=_SPEAKER, how="left")

    def rows_of(self, *languages: Language) -> pd.DataFrame:
        """The responses of some of ``pooled``, as they are stored."""
        rows = np.concatenate([language.rows for language in languages])
        return self._responses if len(rows) == len(self._responses) else self._responses.take(rows)

    def __len__(self) -> int:
        return len(self.pooled)

    def __iter__(self) -> Iterator[str]:
        return iter(self._languages.index)

    def __getitem__(self, wanted: str | int | Iterable[str | int] | pd.Series) -> Self:
        if isinstance(wanted, pd.Series) and wanted.dtype == bool:
            # Row numbers would pass for the survey's numbers, and select each language's neighbor.
            if pd.api.types.is_integer_dtype(wanted.index):
                raise InputError("a Boolean Series must be indexed by the languages' names")
            wanted = wanted.index[wanted]
        elif isinstance(wanted, np.ndarray) and wanted.dtype == bool and len(wanted) == len(self):
            wanted = self._languages.index[wanted]
        names = [wanted] if isinstance(wanted, str) or not isinstance(wanted, Iterable) else wanted
        about = self._languages
        if not (places := list(dict.fromkeys(positions_named(about["id"], about.index, names)))):
            raise InputError("no language is selected")
        pooled = [self.pooled[place] for place in places]
        return replace(self, pooled=pooled, _languages=about.iloc[places])

    def only(self, name: str | int | None = None) -> Language:
        """The arrays of the language of this name, which a single language does not need."""
        if name is None and len(self) > 1:
            raise InputError(
                f"this data has {len(self)} languages; choose one, as in [{self.pooled[0].id!r}]"
            )
        return (self if name is None else self[name]).pooled[0]

    def encoder(self, name: str | int | None = None) -> pd.DataFrame:
        """A language's q(w|m): a row for each stimulus that it names, a column for each term."""
        language = self.only(name)
        terms = pd.Index(language.terms, name="term")
        return pd.DataFrame(language.named_encoder, self.stimuli[language.named], terms)

    def with_rule(self, major_term_wins: int = 0, min_responses: int = 0) -> Self:
        """The same data under another rule of inclusion. By default, everyone is included.

        A major term is the most frequent term of at least ``major_term_wins`` stimuli. A language
        is excluded if any stimulus has fewer than ``min_responses`` responses in major terms.
        """
        rule = InclusionRule(major_term_wins, min_responses)
        pooled = [
            replace(one, major=major_terms(one.counts, major_term_wins)) for one in self.pooled
        ]
        about = self._languages.assign(**inclusion_table(pooled, self.stimuli, rule))
        return replace(self, pooled=pooled, rule=rule, _languages=about)

    def over(self, stimuli: pd.Index) -> Self:
        """The same data, in the order of ``stimuli`` and under their name."""
        if stimuli.equals(self.stimuli) and stimuli.name == self.stimuli.name:
            return self
        rows = self.rows_of(*self.pooled).rename(columns={self.stimuli.name: stimuli.name})
        as_text = dict(zip(map(str, stimuli), stimuli, strict=True))
        labels = {label: as_text.get(str(label), label) for label in self.stimuli}
        rows[stimuli.name] = rows[stimuli.name].map(labels)
        return self.from_tidy(rows, stimuli, self.rule, self._languages, self._speakers)

    def grouped(self, by: str | Mapping[Any, Any] | pd.Series) -> Self:
        """Data whose languages are groups of speakers.

        ``by`` is a column of :attr:`speakers`, or a mapping from speaker to group. Where languages
        share speakers' names, its keys are pairs of language and speaker. Speakers without a group
        are left out. No group spans languages: of several, each gives groups such as "Culina: F".
        """
        speakers = self.speakers
        groups = groups_of_speakers(speakers, by)
        speakers, groups = speakers[groups.notna()], groups.dropna()
        names = speakers["language"] + ": " + groups if len(self) > 1 else groups
        rows = self.rows_of(*self.pooled).astype(dict.fromkeys(_SPEAKER, str))
        rows = rows.merge(speakers[_SPEAKER].assign(group=names), on=_SPEAKER)
        parents = self._languages.loc[speakers["language"]]
        about = parents.assign(
            # Groups of one language share their terms, which lets a test pool their speakers.
            vocabulary=parents.get("vocabulary", parents["language"]),
            language=names.to_numpy(),
            id=names.to_numpy(),
        )
        return self.from_tidy(
            rows.assign(language=rows.pop("group")),
            self.stimuli,
            self.rule,
            about.drop_duplicates("language"),
            speakers.assign(language=names),
        )

    def __repr__(self) -> str:
        about = self._languages
        names = ", ".join(about.index[:3]) + (f" and {len(self) - 3:,} more" * (len(self) > 3))
        lines = [f"Naming of {len(self.stimuli):,} {self.stimuli.name}s in {names}"]
        if "read_as" in about:
            files = about[about["read_as"] != ""].drop_duplicates("file")
            lines += list(files["file"] + " was read with " + files["read_as"] + ".")
        return "\n".join(lines)
