"""A domain's headline tables, joined from the tables of each need."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from fewwords.core.fitting import NO_OPTIMUM
from fewwords.errors import InputError
from fewwords.naming.columns import LANGUAGE, MODEL_TITLES, NEED, NEED_TITLES, SCORE_COLUMNS, SOURCE
from fewwords.naming.frontiers import FRONTIER
from fewwords.naming.methods import described, of_folds
from fewwords.naming.model import Model
from fewwords.naming.steps.counting import COMPARABLE
from fewwords.naming.stored_model import StoredModel
from fewwords.tables import Table, as_markdown, markdown_table

LANGUAGES = Table(
    "One language under one need. RKK+ is null if a named stimulus has no major term.",
    need="the need; held_out is LI estimated without the language's fold",
    **LANGUAGE,
    **SOURCE,
    included="whether the language counts toward the LI need, and has a fold",
    **COMPARABLE,
    fold="its cross-validation fold; null if it is not included",
    major_terms="the number of major terms",
    **SCORE_COLUMNS,
)
TABLE1 = Table(
    "One score of one model, over the included languages that name the same stimuli.",
    need="the need; held_out is LI estimated without each language's fold",
    model="ib or rkk",
    metric="epsilon [bits], gnid, nid or beta",
    mean="the mean over languages",
    sd="the sample standard deviation over languages",
    median="the median over languages",
    languages="the number of languages that have this score",
)

_METRICS = {"epsilon": "ε", "gnid": "gNID", "nid": "NID", "beta": "β"}
_NEED_MEANINGS = {
    "held_out": "the least informative need, estimated without the fold of the language scored",
    "uniform": "every meaning is needed equally often",
}
_MOST_NAMES = 20


def table1(languages: pd.DataFrame) -> pd.DataFrame:
    """Mean, spread and median of each score. LI is judged only on languages that it did not see."""
    counted = languages[languages["comparable"] & (languages["need"] != "li")]
    if counted.empty:
        raise InputError("no language is included, so there is no Table 1; see inclusion.parquet")
    rows = []
    for need, scores in counted.groupby("need"):
        for model, prefix in (("ib", ""), ("rkk", "rkk_")):
            for metric in _METRICS:
                if (values := scores.get(prefix + metric)) is not None:
                    spread = values.mean(), values.std(), values.median(), values.count()
                    rows.append((need, model, metric, *spread))
    return TABLE1(pd.DataFrame(rows, columns=list(TABLE1.columns)))


def _cell(score: dict[Any, Any]) -> str:
    spread = " ± ".join(f"{score[key]:z.3f}" for key in ("mean", "sd") if pd.notna(score[key]))
    return spread and f"{spread} ({score['median']:z.3f})"


def readable_table1(table: pd.DataFrame, scores: pd.DataFrame, model: Model) -> str:
    """Table 1 as Markdown, with the model that it rests on and with what it leaves out."""
    cells = table.assign(cell=list(map(_cell, table.to_dict("records"))))
    wide = cells.pivot(index=["need", "model"], columns="metric", values="cell")[list(_METRICS)]
    rows = [
        [NEED_TITLES[need], MODEL_TITLES[kind], *values]
        for need, kind, *values in wide.fillna("").reset_index().to_numpy()
    ]
    needs = _NEED_MEANINGS | {"given": model.need_text}
    notes = [
        f"Meanings: {model.meanings_text}, for {len(model.labels):,} {model.noun}s.",
        *(f"Need “{NEED_TITLES[need]}”: {needs[need]}." for need in table["need"].unique()),
        *_left_out(scores, table),
    ]
    return (
        f"# Table 1\n\nMean ± sd over languages (n = {table['languages'].max()}), with the median "
        "in brackets. ε is in bits. Lower ε, gNID and NID are better.\n\n"
        + markdown_table(["Need", "Model", *_METRICS.values()], rows)
        + "".join(f"\n- {as_markdown(note)}" for note in notes)
        + "\n"
    )


def _left_out(scores: pd.DataFrame, table: pd.DataFrame) -> Iterator[str]:
    languages = scores.drop_duplicates("language")
    if len(excluded := languages[~languages["included"]]):
        yield f"Excluded, for the reasons in inclusion.parquet: {_listed(excluded['name'])}."
    if len(apart := languages[languages["included"] & ~languages["comparable"]]):
        yield (
            "Left out, since they name other meanings than the rest and scores depend on those: "
            f"{_listed(apart['name'])}."
        )
    averaged = languages[languages["comparable"]]
    if (coverage := averaged["coverage"].iloc[0]) < 1:
        yield f"No language names every meaning. Those in the table name the same {coverage:.0%}."
    causes = {"ib": NO_OPTIMUM, "rkk": "some meaning has no response in a major term"}
    for row in table[table["metric"] == "gnid"].to_dict("records"):
        if lacking := len(averaged) - row["languages"]:
            yield (
                f"Under “{NEED_TITLES[row['need']]}”, {lacking} of {len(averaged)} languages have "
                f"no gNID or NID from {MODEL_TITLES[row['model']]}: {causes[row['model']]}."
            )


def _listed(names: pd.Series) -> str:
    rest = len(names) - _MOST_NAMES
    return ", ".join(names.head(_MOST_NAMES)) + (f" and {rest:,} more" if rest > 0 else "")


def _paragraph(scores: pd.DataFrame) -> str:
    languages = scores.drop_duplicates("language")
    folds = languages["fold"].dropna()
    means = f"Means are over all {len(languages):,} languages."
    if not languages["comparable"].all():
        means = (
            f"Means are over the {languages['comparable'].sum():,} of {len(languages):,} languages "
            "that were included and name the same meanings."
        )
    return f"{of_folds(len(folds), folds.nunique())} {means}" if len(folds) else means


def gather_scores(
    fits: pd.DataFrame, inclusion: pd.DataFrame, folds: pd.DataFrame | None = None
) -> pd.DataFrame:
    """A group's languages under every need, with the folds' needs all called held_out."""
    fits = fits.assign(need=fits["need"].str.replace(r"^fold\d+$", "held_out", regex=True))
    about = inclusion[["language", "name", "source", "included", "major_terms"]]
    about = about.join(inclusion.filter(["comparable"]))
    fold_of = {} if folds is None else dict(zip(folds["language"], folds["fold"], strict=True))
    about = about.assign(fold=about["language"].map(fold_of).astype("Int64"))
    return list_languages(about.merge(fits, on="language"))


def list_languages(scores: pd.DataFrame) -> pd.DataFrame:
    """The scores, by need and then in the order of the data."""
    return LANGUAGES(scores.sort_values("need", kind="stable"))


def summarize(
    needs: pd.DataFrame, curves: pd.DataFrame, scores: pd.DataFrame, model: StoredModel
) -> dict[str, pd.DataFrame | str]:
    """The needs and the frontiers, each in one table, and Table 1."""
    table = table1(scores)
    return {
        "need": NEED(needs),
        "frontiers": FRONTIER(curves),
        "table1": TABLE1(described(table, _paragraph(scores))),
        "readable": readable_table1(table, scores, model),
    }
