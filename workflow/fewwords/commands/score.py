"""Place color naming data on the information plane.

The plainest file has the columns speaker, chip and term. Names for the World Color Survey's chips
are ranked among its languages: the first call prepares the survey and its frontier, and later calls
reuse them. Names for your own colors, such as hex codes, are scored on a model of those colors.
"""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fewwords.commands import add_force
from fewwords.errors import InputError
from fewwords.overwriting import check_output, is_our_figure
from fewwords.printing import printable
from fewwords.reading.options import add_reading_flags, reading_flags

if TYPE_CHECKING:
    from fewwords import Model, Naming


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        type=Path,
        nargs="+",
        help="CSV, TSV, xlsx, Parquet or a CLDF folder",
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    parser.add_argument("--plot", metavar="FILE", type=Path, help="draw the plane and the maps")
    add_force(parser)
    parser.add_argument("--methods", action="store_true", help="add paragraphs on the methods")
    tests = parser.add_argument_group("statistics")
    tests.add_argument(
        "--intervals", action="store_true", help="add intervals from resampling the speakers"
    )
    tests.add_argument(
        "--controls",
        choices=["matched", "rotations", "prototypes", "permuted"],
        help="add each language's p against controls of this kind",
    )
    tests.add_argument("--draws", metavar="N", type=int, default=40, help="of controls (40)")
    tests.add_argument(
        "--group-by", metavar="HEADER", help="score the groups of speakers that this column gives"
    )
    tests.add_argument(
        "--compare",
        metavar=("FIRST", "SECOND"),
        nargs=2,
        help="test whether two languages or groups differ",
    )
    tests.add_argument("--shuffles", metavar="N", type=int, default=999, help="in that test (999)")
    model = parser.add_argument_group("the model")
    model.add_argument(
        "--need",
        help="li, uniform, or a table of stimulus and weight "
        "(default: li for the survey's chips, uniform for your own colors)",
    )
    model.add_argument(
        "--language-needs",
        metavar="TABLE",
        help="a row for each stimulus, a need for each language",
    )
    model.add_argument(
        "--variance", "--sigma2", type=float, help="σ² of the meanings (default: 64)"
    )
    model.add_argument(
        "--stimuli",
        metavar="TABLE",
        help="your own colors: a table that gives each label a hex code, r, g, b or L, a, b. "
        "The word hex says that the files hold hex codes themselves, and saves the download",
    )
    model.add_argument(
        "--nearest-chip",
        action="store_true",
        help="place your own colors, or any Munsell colors, on the survey's nearest chips",
    )
    model.add_argument("--configfile", type=Path, help="settings to use in place of the defaults")
    add_reading_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    from fewwords import color, compare, methods
    from fewwords.color.models import ChipModel
    from fewwords.commands._scores import add_comparison, readable, readable_comparison, reports_of
    from fewwords.pipeline.settings import load

    if arguments.language_needs and (arguments.plot or arguments.compare):
        raise InputError(
            "--plot and --compare set all languages against one frontier, so they cannot take "
            "--language-needs; give one need with --need"
        )
    if arguments.plot:
        check_output(
            arguments.plot,
            arguments.files,
            force=arguments.force,
            suffixes=(".png", ".pdf", ".svg"),
            is_ours=is_our_figure,
        )
    config = load(arguments.configfile)
    model, naming = _model_and_data(arguments, config)
    survey = color.survey(settings=config) if isinstance(model, ChipModel) else None
    resampling = {key: config["robustness"][key] for key in ("resamples", "confidence")}
    if arguments.group_by:
        naming = naming.grouped(arguments.group_by)
    pair = [naming.only(name).id for name in arguments.compare or []]
    tests = [compare(model, naming, pair[0], pair[1], arguments.shuffles)] if pair else []
    scores = model.score(
        naming,
        arguments.intervals,
        controls=arguments.controls,
        draws=arguments.draws,
        among=survey,
        needs=arguments.language_needs,
        **resampling,
    )

    synthetic = survey is not None and config["synthetic"]
    reports, warning = reports_of(naming, scores, synthetic), "SYNTHETIC SURVEY. " * synthetic
    if arguments.json:
        for test in tests:
            add_comparison(reports, pair, test)
        if arguments.methods:
            reports = [report | {"methods": methods(scores, *tests)} for report in reports]
        print(json.dumps(reports, indent=2))
    else:
        variance = arguments.variance or config["color"]["variance"]
        own = "" if survey else f"Your own {len(model.labels):,} colors. "
        need = arguments.language_needs or arguments.need or model.need_name
        print(f"{warning}{own}Need: {need}. σ² = {variance:g}. Information is in bits.\n")
        print(readable(reports, ranked=survey is not None))
        for test in tests:
            print(f"\n{readable_comparison(pair, test)}")
        if arguments.methods:
            print("", *map(printable, methods(scores, *tests).splitlines()), sep="\n")
    if arguments.plot:
        from fewwords.naming.drawing.pages import placement
        from fewwords.plotting import save

        figure = placement(model, naming, scores, survey)
        save(figure, arguments.plot, config["figures"]["dpi"], warning)


def _model_and_data(
    arguments: argparse.Namespace, config: dict[str, Any]
) -> "tuple[Model, Naming]":
    """The survey's chips, unless the options or the files' own cells call for other colors."""
    from fewwords import color
    from fewwords.color.stimuli import hex_codes_in
    from fewwords.naming.reading import with_options
    from fewwords.reading.stimuli import NoStimuliError

    files, options, by_file = arguments.files, reading_flags(arguments), config["color"]["reading"]

    # Your own colors stay where they are, whatever the settings say of the survey's chips.
    unmoved = {name: (own or {}) | {"nearest_chip": None} for name, own in by_file.items()}

    def read_on(stimuli: Any) -> "tuple[Model, Naming]":
        model = color.model(arguments.need, arguments.variance, stimuli, settings=config)
        return model, model.read(files, by_file=by_file if stimuli is None else unmoved, **options)

    table = None if arguments.stimuli == "hex" else arguments.stimuli
    if arguments.nearest_chip:
        chips = color.model(arguments.need, arguments.variance, settings=config)
        return chips, chips.read(
            files, by_file=by_file, stimuli=table, nearest_chip=True, **options
        )
    if arguments.stimuli:
        return read_on(table or hex_codes_in(with_options(files, options, unmoved)))
    try:
        return read_on(None)
    except NoStimuliError as no_chips:
        try:
            codes = hex_codes_in(with_options(files, options, unmoved))
        except NoStimuliError:
            raise InputError(str(no_chips)) from None
        return read_on(codes)
