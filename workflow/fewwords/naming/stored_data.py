"""Naming data, from the tables that the workflow wrote.

A step's parameter that is annotated ``StoredNaming`` arrives built from its input's files. There,
as in the tables, a language is called by its identifier.
"""

from pathlib import Path
from typing import Annotated

from fewwords.naming.columns import PROPORTIONS, labels_of
from fewwords.naming.data import Naming
from fewwords.naming.inclusion import InclusionRule
from fewwords.tables import read_table, settings_behind


def rule_behind(encoders: Path) -> InclusionRule:
    """The rule of inclusion under which a table of encoders was made."""
    given = settings_behind(encoders)
    return InclusionRule(given.get("major_term_wins", 0), given.get("min_responses", 0))


def naming_from_files(stimuli: Path, responses: Path, *others: Path) -> Naming:
    """``responses`` may be a table of encoders.

    The others are known by their names: ``capacities``, which are then not found again, and the
    ``speakers`` of users' files.
    """
    labels, known = labels_of(read_table(stimuli)), {path.stem: read_table(path) for path in others}
    speakers = None
    if "speakers" in known:
        wide = known["speakers"].pivot(
            index=["language", "speaker"], columns="column", values="value"
        )
        speakers = wide.reset_index()
    rows = read_table(responses)
    about = rows.filter(["language", *PROPORTIONS]).drop_duplicates("language")
    naming = Naming.from_tidy(rows, labels, rule_behind(responses), about, speakers)
    if "capacities" in known:
        for language, rows in known["capacities"].groupby("language"):
            naming.known_capacities[str(language)] = rows["probability"].to_numpy()
    return naming


StoredNaming = Annotated[Naming, naming_from_files]
