"""A domain's headline tables, joined from the tables of each need."""

import pandas as pd

from fewwords.errors import InputError
from fewwords.naming.encoders import LANGUAGE, SOURCE
from fewwords.naming.frontiers import FRONTIER
from fewwords.naming.needs import NEED
from fewwords.naming.scores import SCORE_COLUMNS
from fewwords.tables import Table, markdown_table

LANGUAGES = Table(
    "One language under one need. RKK+ is null if a named stimulus has no major term.",
    need="the need; held_out is LI estimated without the language's fold",
    **LANGUAGE,
    **SOURCE,
    included="whether the language counts toward the LI need and Table 1",
    fold="its cross-validation fold; null if it is not included",
    major_terms="the number of major terms",
    **SCORE_COLUMNS,
)
TABLE1 = Table(
    "One score of one model, over the included languages.",
    need="the need; held_out is LI estimated without each language's fold",
    model="ib or rkk",
    metric="epsilon [bits], gnid, nid or beta",
    mean="the mean over languages",
    sd="the sample standard deviation over languages",
    languages="the number of languages that have this score",
)

_METRICS = {"epsilon": "ε", "gnid": "gNID", "nid": "NID", "beta": "β"}
_MODELS = {"ib": "IB", "rkk": "RKK+"}
_NEEDS = {"held_out": "LI, held out", "uniform": "Uniform", "given": "Given"}


def table1(languages: pd.DataFrame) -> pd.DataFrame:
    """Mean and spread of each score. LI is judged only on languages that it did not see."""
    counted = languages[languages["included"] & (languages["need"] != "li")]
    if counted.empty:
        raise InputError("no language is included, so there is no Table 1; see inclusion.parquet")
    rows = []
    for need, scores in counted.groupby("need"):
        for model, prefix in (("ib", ""), ("rkk", "rkk_")):
            for metric in _METRICS:
                if (values := scores.get(prefix + metric)) is not None:
                    rows.append((need, model, metric, values.mean(), values.std(), values.count()))
    return TABLE1(pd.DataFrame(rows, columns=list(TABLE1.columns)))


def _spread(mean: float, sd: float) -> str:
    return " ± ".join(f"{value:z.3f}" for value in (mean, sd) if pd.notna(value))


def readable_table1(table: pd.DataFrame) -> str:
    """Table 1 as Markdown."""
    cells = table.assign(
        cell=[_spread(m, s) for m, s in zip(table["mean"], table["sd"], strict=True)]
    )
    wide = cells.pivot(index=["need", "model"], columns="metric", values="cell")[list(_METRICS)]
    rows = [
        [_NEEDS.get(need, need), _MODELS[model], *values]
        for need, model, *values in wide.fillna("").reset_index().to_numpy()
    ]
    return (
        f"# Table 1\n\nMean ± sd over languages (n = {table['languages'].max()}). ε is in bits. "
        "Lower ε, gNID and NID are better.\n\n"
        + markdown_table(["Need", "Model", *_METRICS.values()], rows)
    )


def gather_scores(
    fits: pd.DataFrame, inclusion: pd.DataFrame, folds: pd.DataFrame | None = None
) -> pd.DataFrame:
    """A group's languages under every need, with the folds' needs all called held_out."""
    fits = fits.assign(need=fits["need"].str.replace(r"^fold\d+$", "held_out", regex=True))
    about = inclusion[["language", "name", "source", "included", "major_terms"]]
    fold_of = {} if folds is None else dict(zip(folds["language"], folds["fold"], strict=True))
    about = about.assign(fold=about["language"].map(fold_of).astype("Int64"))
    return list_languages(about.merge(fits, on="language"))


def list_languages(scores: pd.DataFrame) -> pd.DataFrame:
    """The scores, by need and then in the order of the data."""
    return LANGUAGES(scores.sort_values("need", kind="stable"))


def summarize(
    needs: pd.DataFrame, curves: pd.DataFrame, scores: pd.DataFrame
) -> dict[str, pd.DataFrame | str]:
    """The needs and the frontiers, each in one table, and Table 1."""
    table = table1(scores)
    return {
        "need": NEED(needs),
        "frontiers": FRONTIER(curves),
        "table1": table,
        "readable": readable_table1(table),
    }
