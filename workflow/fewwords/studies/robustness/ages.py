"""Whether a language's older and younger speakers name colors differently."""

import numpy as np
import pandas as pd

from fewwords.errors import InputError
from fewwords.naming.columns import COMPARISON_COLUMNS, LANGUAGE
from fewwords.naming.group_tests import compare
from fewwords.naming.stored_data import StoredNaming
from fewwords.naming.stored_model import StoredModel
from fewwords.studies.robustness.speakers import included_in_survey
from fewwords.tables import Table

AGES = Table(
    "One measure in the test between one included language's older speakers, who come first, and "
    "its younger ones, under the LI need. The older are those above the language's median age.",
    language=LANGUAGE["language"],
    **COMPARISON_COLUMNS,
)
# Smaller groups have too few ways to be shuffled.
_FEWEST_SPEAKERS = 4


def compare_ages(
    model: StoredModel,
    naming: StoredNaming,
    speakers: pd.DataFrame,
    inclusion: pd.DataFrame,
    shuffles: int,
) -> pd.DataFrame:
    """Test each included language that has enough speakers of known age."""
    known = included_in_survey(naming, inclusion).speakers.merge(speakers).dropna(subset="age")
    tests = []
    for language, own in known.groupby("language", sort=False):
        older = own["age"] > own["age"].median()
        if min(older.sum(), (~older).sum()) >= _FEWEST_SPEAKERS:
            groups = pd.Series(np.where(older, "older", "younger"), own["speaker"])
            grouped = naming[str(language)].grouped(groups)
            test = compare(model, grouped, "older", "younger", shuffles)
            tests.append(test.reset_index().assign(language=language))
    if not tests:
        raise InputError(f"no included language has {2 * _FEWEST_SPEAKERS} speakers of known age")
    return AGES(pd.concat(tests))
