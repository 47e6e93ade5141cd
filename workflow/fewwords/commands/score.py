"""Place color naming data on the information plane, among the World Color Survey's languages.

The plainest file has the columns speaker, chip and term. The first call prepares the survey and its
frontier; later calls reuse them.
"""

import argparse
import json
from pathlib import Path
from typing import Any

from fewwords.commands import add_force, printable
from fewwords.overwriting import check_output, is_our_figure
from fewwords.reading.options import Reading, add_reading_flags, reading_flags

_COLUMNS = {
    "coverage": ("chips", ".0%"),
    "responses": ("responses", ","),
    "complexity": ("complexity", ".3f"),
    "accuracy": ("accuracy", ".3f"),
    "beta": ("β", ".3f"),
    "epsilon": ("ε", ".3f"),
    "gnid": ("gNID", ".3f"),
    "nid": ("NID", ".3f"),
    "standing": ("rank", ""),
    "peer_epsilon": ("peers' ε", ".3f"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", type=Path, nargs="+", help="CSV, TSV, xlsx or Parquet"
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    parser.add_argument("--plot", metavar="FILE", type=Path, help="draw the plane and the maps")
    add_force(parser)
    parser.add_argument(
        "--intervals", action="store_true", help="add intervals from resampling the speakers"
    )
    model = parser.add_argument_group("the model")
    model.add_argument(
        "--need", default="li", help="li (default), uniform, or a table of chip and weight"
    )
    model.add_argument(
        "--variance", "--sigma2", type=float, help="σ² of the meanings (default: 64)"
    )
    model.add_argument("--configfile", type=Path, help="settings to use in place of the defaults")
    add_reading_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    from fewwords.color.model_cache import load_survey
    from fewwords.color.notation import chip_stimuli
    from fewwords.color.placing import place
    from fewwords.color.ranking import Peers
    from fewwords.naming.stimuli import labels_of
    from fewwords.pipeline.settings import load
    from fewwords.reading.responses import read_naming

    if arguments.plot:
        check_output(
            arguments.plot,
            arguments.files,
            force=arguments.force,
            suffixes=(".png", ".pdf", ".svg"),
            is_ours=is_our_figure,
        )
    config = load(arguments.configfile)
    variance = config["color"]["variance"] if arguments.variance is None else arguments.variance
    survey = load_survey(config)
    stimuli, reading = chip_stimuli(survey.chips), Reading.of(reading_flags(arguments))
    data = read_naming([(path, reading) for path in arguments.files], stimuli)
    frontier = survey.frontier(arguments.need, variance)
    labels = labels_of(survey.chips)
    peers = Peers(survey.responses, labels, config["seed"])
    robustness, max_words = config["robustness"], config["color"]["max_words"]
    resampling = (
        (robustness["resamples"], robustness["confidence"]) if arguments.intervals else None
    )
    placed = place(data, labels, frontier, peers, max_words, config["seed"], resampling)

    reports, warning = [one.report for one in placed], "SYNTHETIC SURVEY. " * config["synthetic"]
    if arguments.json:
        print(json.dumps(reports, indent=2))
    else:
        print(f"{warning}Need: {arguments.need}. σ² = {variance:g}. Information is in bits.\n")
        print(_readable(reports))
    if arguments.plot:
        from fewwords.plotting import save
        from fewwords.studies.color.figures.placement import draw

        figure = draw(placed, survey.chips, survey.responses, frontier)
        save(figure, arguments.plot, config["figures"]["dpi"], warning)


def _readable(reports: list[dict[str, Any]]) -> str:
    rows, notes = [["language", *(header for header, _ in _COLUMNS.values())]], []
    for report in reports:
        name = printable(report["name"])
        values = report | {
            "standing": report["rank"] and f"{report['rank']} of {report['peers'] + 1}"
        }
        cells = (
            "–" if values[key] is None else format(values[key], spec)
            for key, (_, spec) in _COLUMNS.items()
        )
        rows.append([name, *cells])
        if report["note"]:
            notes.append(f"{name}: {report['note']}.")
        if "intervals" in report:
            notes.append(f"{name}: {_intervals(report['intervals'])}.")
        if report["joined_terms"]:
            notes.append(f"{name}: joined {printable(report['joined_terms'])}.")
        if report["read_as"]:
            notes.append(printable(f"{report['file']} was read with {report['read_as']}."))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    ]
    key = (
        "Rank 1 has the lowest ε, the gap to the optimum. Peers are the survey's languages, cut\n"
        "down to the same chips and as many responses; their ε is the median."
    )
    return "\n".join([*lines, "", key, *dict.fromkeys(notes)])


def _intervals(intervals: dict[str, dict[str, float]] | None) -> str:
    if not intervals:
        return "no intervals, which need two or more named speakers for most chips"
    ranges = (
        f"{_COLUMNS[key][0]} {one['low']:.3f} to {one['high']:.3f}"
        for key, one in intervals.items()
    )
    return f"over resampled speakers, {', '.join(ranges)}"
