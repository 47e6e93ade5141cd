"""Each language against its controls."""

import pandas as pd

from fewwords.naming.columns import FIT_COLUMNS, LANGUAGE
from fewwords.naming.control_systems import KINDS, applies, controls, p_values
from fewwords.naming.methods import described, paragraphs_of
from fewwords.naming.stored_data import StoredNaming
from fewwords.naming.stored_model import StoredModel
from fewwords.tables import Table

_KIND = {"control": "; ".join(f"{kind}: {meaning}" for kind, meaning in KINDS.items())}
CONTROLS = Table(
    "One control for one language, under its domain's first need.",
    language=LANGUAGE["language"],
    **_KIND,
    draw="the draw, from 1",
    **FIT_COLUMNS,
    mismatch="a matched control's complexity less its language's [bits]",
)
CONTROL_TESTS = Table(
    "One language against its controls of one kind.",
    language=LANGUAGE["language"],
    **_KIND,
    epsilon="the language's ε [bits]",
    control_epsilon="its controls' mean ε [bits]",
    epsilon_p="(1 + controls whose ε is at most the language's) / (1 + controls)",
    gnid="the language's gNID from its optimum",
    control_gnid="its controls' mean gNID from their own optima",
    gnid_p="the same as epsilon_p, for gNID",
)


def score_controls(
    model: StoredModel, naming: StoredNaming, kinds: list[str], draws: int
) -> dict[str, pd.DataFrame]:
    """Every kind of control that applies to each included language, and its p against them."""
    naming = naming[naming.languages["included"]]
    scores, drawn, tests = model.score(naming)[["epsilon", "gnid"]], [], []
    for kind in kinds:
        if eligible := [language.id for language in naming.pooled if applies(kind, language)]:
            drawn.append(controls(model, naming[eligible], kind, draws).assign(control=kind))
            means = drawn[-1].groupby("language")[["epsilon", "gnid"]].mean().add_prefix("control_")
            own = scores.loc[eligible]
            tests.append(own.join([means, p_values(own, drawn[-1])]).assign(control=kind))
    return {
        "controls": CONTROLS(pd.concat(drawn).drop(columns="coverage")),
        "tests": CONTROL_TESTS(described(pd.concat(tests).reset_index(), *paragraphs_of(*drawn))),
    }
