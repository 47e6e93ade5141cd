"""What `fewwords score` says of each language, as JSON or as a table."""

from typing import Any

import pandas as pd

from fewwords.core.fitting import MEASURES, NO_OPTIMUM
from fewwords.naming.data import Naming
from fewwords.naming.resampling import ENDS, RESAMPLED
from fewwords.printing import printable

Report = dict[str, Any]

_COLUMNS = {
    "coverage": ("named", ".0%"),
    "responses": ("responses", ","),
    "complexity": ("complexity", ".3f"),
    "accuracy": ("accuracy", ".3f"),
    "beta": ("β", ".3f"),
    "epsilon": ("ε", "z.3f"),
    "gnid": ("gNID", "z.3f"),
    "nid": ("NID", "z.3f"),
}
_RANK_COLUMNS = {"standing": ("rank", ""), "peer_epsilon": ("peers' ε", ".3f")}
_P_COLUMNS = {"epsilon_p": ("p of ε", ".3f"), "gnid_p": ("p of gNID", ".3f")}
_RANKED = (
    "Rank 1 has the lowest ε, the gap to the optimum. Peers are the survey's languages, cut\n"
    "down to the same chips and as many responses; their ε is the median."
)
_UNRANKED = (
    "ε is the gap to the optimum. It depends on the stimuli, so these scores get no rank among\n"
    "the survey's languages. --nearest-chip places your colors on the survey's chips."
)


def reports_of(naming: Naming, scores: pd.DataFrame, synthetic: bool) -> list[Report]:
    """A report for each language, with None wherever a score is NaN."""
    table = naming.languages.assign(**scores)
    return [
        _report(row, synthetic)
        for row in table.astype(object).where(table.notna(), None).to_dict("records")
    ]


def _report(row: dict[Any, Any], synthetic: bool) -> Report:
    unfitted = f"no gNID or NID: {NO_OPTIMUM}" if row["gnid"] is None else ""
    report = {
        "language": row["id"],
        "name": row["language"],
        **{key: row[key] for key in ("coverage", *MEASURES)},
        "rank": row.get("rank"),
        "peers": row.get("peers", 0),
        "peer_epsilon": row.get("peer_epsilon"),
        "note": "; ".join(filter(None, [row.get("moved"), unfitted, row.get("rank_note")])),
        "responses": None if row["proportions"] else int(row["responses"]),
        **{key: row[key] for key in ("terms", "file", "layout", "read_as", "joined_terms")},
        "synthetic": synthetic,
    }
    report |= {key: row[key] for key in _P_COLUMNS if key in row}
    if "epsilon_low" in row:
        intervals = {
            measure: {"estimate": row[measure]} | {end: row[f"{measure}_{end}"] for end in ENDS}
            for measure in RESAMPLED
        }
        report["intervals"] = None if row["epsilon_low"] is None else intervals
    return report


def readable(reports: list[Report], ranked: bool) -> str:
    """The table, a key to it, and the notes."""
    columns = _COLUMNS | (_RANK_COLUMNS if ranked else {})
    columns |= {key: column for key, column in _P_COLUMNS.items() if key in reports[0]}
    rows = [["language", *(header for header, _ in columns.values())]]
    for report in reports:
        standing = report["rank"] and f"{report['rank']} of {report['peers'] + 1}"
        values = report | {"standing": standing}
        cells = (_cell(values[key], spec) for key, (_, spec) in columns.items())
        rows.append([printable(report["name"]), *cells])
    notes = dict.fromkeys(printable(note) for report in reports for note in _notes(report))
    return "\n".join([_aligned(rows), "", _RANKED if ranked else _UNRANKED, *notes])


def add_comparison(reports: list[Report], pair: list[str], test: pd.DataFrame) -> None:
    """Give the reports of both languages the test between them."""
    numbers = test.drop(columns="method")
    measures = numbers.astype(object).where(numbers.notna(), None).to_dict("index")
    comparison = {"first": pair[0], "second": pair[1], "method": test["method"].iloc[0], **measures}
    for report in reports:
        if report["name"] in pair:
            report["comparison"] = comparison


def readable_comparison(pair: list[str], test: pd.DataFrame) -> str:
    """The test between two languages, with a key to it."""
    rows = [["", *map(printable, pair), "difference", "by chance", "p"]]
    for measure, values in test.drop(columns="method").iterrows():
        cells = ("–" if pd.isna(value) else f"{value:z.3f}" for value in values)
        rows.append([_COLUMNS[str(measure)][0], *cells])
    how = {
        "shuffle": "shuffling their speakers",
        "resample": "resampling each one's speakers, as their vocabularies differ",
    }
    return (
        f"{_aligned(rows)}\n\nThe test is by {how[test['method'].iloc[0]]}.\nThe difference in the "
        "last row is the gNID between the two."
    )


def _aligned(rows: list[list[str]]) -> str:
    """Rows of cells as lines, with the first column to the left and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    )


def _cell(value: object, spec: str) -> str:
    return "–" if value is None else format(value, spec)


def _notes(report: Report) -> list[str]:
    notes = [report["note"]]
    if "intervals" in report:
        notes.append(_intervals(report["intervals"]))
    if report["joined_terms"]:
        notes.append(f"joined {report['joined_terms']}")
    reading = [f"{report['file']} was read with {report['read_as']}."] * bool(report["read_as"])
    return [f"{report['name']}: {note}." for note in notes if note] + reading


def _intervals(intervals: dict[str, dict[str, float | None]] | None) -> str:
    if not intervals:
        return "no intervals, which need every speaker named, and two or more for most stimuli"
    ranges = (
        f"{_COLUMNS[key][0]} {_cell(one['low'], '.3f')} to {_cell(one['high'], '.3f')}"
        for key, one in intervals.items()
    )
    return f"over resampled speakers, {', '.join(ranges)}"
