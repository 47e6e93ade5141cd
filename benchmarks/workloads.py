"""What benchmarks/everything.py measures: a call for each function, a command for each option."""

from collections.abc import Callable
from functools import cache
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.spatial.distance import cdist

import fewwords
import inputs
from fewwords import Model, plot

Calls = dict[str, Callable[[], object]]
Commands = dict[str, list[object]]
WIDTH = 0.1


def drawn(draw: Callable[[Figure], object]) -> Callable[[], None]:
    def save() -> None:
        draw(figure := Figure(layout="constrained"))
        figure.savefig(BytesIO(), format="png")

    return save


def library(size: inputs.Size) -> Calls:
    """The model's frontier is traced beforehand."""
    points, colors = inputs.points(size.meanings), inputs.colors(size.meanings)
    said = inputs.responses(points, size.languages, size.speakers)
    model, needs = Model.from_coordinates(points, WIDTH), inputs.needs(points.index, size.languages)
    naming = model.read(said)
    scores, groups = model.score(naming), naming.grouped("generation")
    similarities = pd.DataFrame(-cdist(points, points), points.index, points.index)
    gaps = [("L" + str(number), points.index[number % size.meanings]) for number in range(3)]
    partial = model.read(said[~said.set_index(["language", "meaning"]).index.isin(gaps)])
    encoders = [naming.encoder(name).to_numpy() for name in naming]
    scoring = {
        "": {},
        "intervals": {"intervals": True},
        "rkk": {"rkk": True},
        "among": {"among": naming},
        "controls": {"controls": "permuted"},
        "needs": {"needs": needs},
    }
    return {
        "Model": lambda: Model(model.meanings),
        "Model.from_coordinates": lambda: Model.from_coordinates(points, WIDTH),
        "Model.from_probabilities": lambda: Model.from_probabilities(model.meanings * 100),
        "Model.from_similarities": lambda: Model.from_similarities(similarities, 10),
        "color.model(stimuli)": lambda: fewwords.color.model(stimuli=colors),
        "Model.with_need": lambda: model.with_need(needs["L0"]),
        "Model.trace": model.trace,
        "Model.optimum": lambda: model.optimum(naming["L0"]),
        "Model.partition": lambda: model.partition(9),
        "Model.read": lambda: model.read(said),
        "Naming.responses": lambda: naming.responses,
        "Naming.encoder": lambda: naming.encoder("L0"),
        "Naming.with_rule": lambda: naming.with_rule(2, 2).languages,
        "Naming.grouped": lambda: naming.grouped("generation"),
        **{
            f"Model.score({name})": lambda options=options: model.score(naming, **options)
            for name, options in scoring.items()
        },
        "Model.score, of arrays": lambda: model.score(encoders),
        "Model.score, 3 partly named": lambda: model.score(partial),
        **{
            f"controls({kind})": lambda kind=kind: fewwords.controls(model, naming, kind)
            for kind in ("permuted", "prototypes", "matched")
        },
        "compare(shuffle)": lambda: fewwords.compare(model, groups, "L0: older", "L0: younger"),
        "compare(resample)": lambda: fewwords.compare(model, naming, "L0", "L1", method="resample"),
        "compare_within": lambda: fewwords.compare_within(
            model, naming, "generation", "older", "younger"
        ),
        "li_need": lambda: fewwords.li_need(naming),
        "cross_validate": lambda: fewwords.cross_validate(model, naming),
        "search, of 4 settings": lambda: fewwords.search(
            lambda width: Model.from_coordinates(points, width),
            {"width": [0.07, 0.12, 0.2, 0.3]},
            naming,
            held_out=["L0"],
        ),
        "hard_frontier": lambda: fewwords.hard_frontier(model),
        "methods": lambda: fewwords.methods(scores),
        "plot.plane": drawn(lambda figure: plot.plane(model, scores, ax=figure.gca())),
        "plot.naming_map": drawn(
            lambda figure: plot.naming_map(model, naming["L0"], ax=figure.gca())
        ),
    }


def typology(scale: int) -> Calls:
    """Languages with one term for each of 10 meanings."""
    points = inputs.points(10)
    model = Model.from_coordinates(points, 2 * WIDTH)
    naming = model.read(inputs.responses(points, 100 * scale, speakers=1))
    found = fewwords.paradigms(model.with_need(model.need), naming)
    model.score(naming)
    return {
        "Model.score (100 languages)": lambda: model.score(naming),
        "partition_ranks": lambda: fewwords.partition_ranks(model, naming),
        "paradigms": lambda: fewwords.paradigms(model, naming),
        "plot.glyph": drawn(lambda figure: plot.glyph(model, found.index[0], ax=figure.gca())),
        "plot.glyphs": drawn(lambda figure: plot.glyphs(model, found, figure=figure)),
    }


def chips(scale: int) -> Calls:
    """Languages that name the survey's chips."""
    model = fewwords.color.model()
    naming = model.read(_chip_responses(2 * scale))
    model.score(naming)
    return {
        "color.model": lambda: fewwords.color.model().frontier,
        "color.survey": fewwords.color.survey,
        "controls(rotations) (2 languages)": lambda: fewwords.controls(model, naming, "rotations"),
        **{
            f"plot.naming_map({view})": drawn(
                lambda figure, view=view: plot.naming_map(
                    model, naming["L0"], view, ax=figure.gca()
                )
            )
            for view in ("modes", "contours", "row")
        },
    }


def arrays(scale: int) -> Calls:
    rng, points = np.random.default_rng(inputs.SEED), inputs.points(33 * scale).to_numpy()
    need, meanings = rng.dirichlet(np.ones(len(points))), fewwords.gaussian_meanings(points, 0.01)
    traced, encoders = fewwords.frontier(need, meanings), rng.dirichlet([0.2] * 8, (100, len(need)))
    encoder, distortion = encoders[0], cdist(points, points)
    table = inputs.counts(100 * scale, 20)
    joint, cells = fewwords.Joint.from_array(table.to_numpy(), ["row", "column"]), table.stack()
    records = cells.index.to_frame(name=["row", "column"])
    graphs = fewwords.Specification.symmetric("row", "column", (8, 5))
    return {
        "frontier (33 meanings)": lambda: fewwords.frontier(need, meanings),
        "frontier(strict)": lambda: fewwords.frontier(need, meanings, strict=True),
        "frontier(max_words)": lambda: fewwords.frontier(need, meanings, max_words=10),
        "frontier(refine)": lambda: fewwords.frontier(
            need, meanings, np.geomspace(1, 1000, 30), refine=True
        ),
        "rate_distortion": lambda: fewwords.rate_distortion(need, distortion),
        "Frontier.fit": lambda: traced.fit(encoder),
        "Frontier.fit_many, of 100": lambda: traced.fit_many(encoders),
        "Frontier.epsilon, of 100": lambda: traced.epsilon(encoders),
        "Frontier.optimality": lambda: traced.optimality(3),
        "gnid": lambda: fewwords.gnid(encoder, encoder[::-1], need),
        "nid": lambda: fewwords.nid(encoder, encoder[::-1], need),
        "gaussian_meanings": lambda: fewwords.gaussian_meanings(points, 0.01),
        "complexity": lambda: fewwords.complexity(encoder, need),
        "accuracy": lambda: fewwords.accuracy(encoder, need, meanings),
        "entropy": lambda: fewwords.entropy(meanings),
        "kl_divergence": lambda: fewwords.kl_divergence(meanings, meanings[::-1]),
        "mutual_information (100 × 20)": lambda: fewwords.mutual_information(table / cells.sum()),
        "Joint.from_records": lambda: fewwords.Joint.from_records(records, cells),
        "multi_information": lambda: fewwords.multi_information(joint),
        "graph_information": lambda: fewwords.graph_information(joint, {"row": "column"}),
        "graph_distance": lambda: fewwords.graph_distance(joint, {"row": "column"}),
        "cluster": lambda: fewwords.cluster(joint, graphs),
        "cluster(beta)": lambda: fewwords.cluster(joint, graphs, beta=20),
        "anneal": lambda: fewwords.anneal(joint, graphs, beta=20),
        "agglomerate": lambda: fewwords.agglomerate(joint, graphs),
    }


@cache
def _chip_responses(languages: int) -> pd.DataFrame:
    said = inputs.responses(fewwords.color.model().colors, languages, speakers=20)
    return said.rename(columns={"meaning": "chip"})


def scoring(folder: Path, scale: int) -> Commands:
    """Two languages of 20 speakers name the survey's chips, or 30 colors of their own."""

    def saved(table: pd.DataFrame | pd.Series, name: str, **options: object) -> Path:
        table.to_csv(folder / name, **({"index": False} | options))
        return folder / name

    said, colors = _chip_responses(2 * scale), inputs.colors(30 * scale)
    naming, needs = saved(said, "naming.csv"), inputs.needs(pd.Index(range(1, 331)), 2 * scale)
    by_speaker = said.pivot(index=["language", "chip"], columns="speaker", values="term")
    by_term = pd.crosstab([said["language"], said["chip"]], said["term"])
    own = saved(inputs.responses(colors, 2, speakers=20), "own.csv")
    said.to_parquet(folder / "naming.parquet")
    said.to_excel(folder / "naming.xlsx", sheet_name="responses", index=False)
    odd = said.assign(chip=said["chip"] - 1, term=said["term"] + ";T0", n=2).add_prefix("my ")
    (settings := folder / "settings.yaml").write_text("color: {variance: 80}\n")
    columns = [
        part
        for role in ("chip", "term", "speaker", "language")
        for part in (f"--{role}", f"my {role}")
    ]
    options = {
        "(2 languages)": [naming],
        "--json --methods": [naming, "--json", "--methods"],
        "--plot": [naming, "--plot", folder / "plane.png", "--force"],
        "--intervals": [naming, "--intervals"],
        **{
            f"--controls {kind}": [naming, "--controls", kind, "--draws", 40]
            for kind in ("matched", "rotations", "prototypes", "permuted")
        },
        "--group-by": [naming, "--group-by", "generation"],
        "--compare": [naming, "--compare", "L0", "L1", "--shuffles", 999],
        "--need uniform": [naming, "--need", "uniform"],
        "--need TABLE": [naming, "--need", saved(needs["L0"], "need.csv", index=True)],
        "--language-needs": [naming, "--language-needs", saved(needs, "needs.csv", index=True)],
        "--variance": [naming, "--variance", 100],
        "--configfile": [naming, "--configfile", settings],
        "--stimuli hex (30 colors)": [own, "--stimuli", "hex"],
        "--stimuli TABLE": [own, "--stimuli", saved(colors, "colors.csv", index=True)],
        "--nearest-chip": [own, "--nearest-chip"],
        "--layout speakers": [saved(by_speaker, "wide.csv", index=True), "--layout", "speakers"],
        "--layout counts": [saved(by_term, "counts.csv", index=True), "--layout", "counts"],
        "--sheet": [folder / "naming.xlsx", "--sheet", "responses"],
        "of a Parquet file": [folder / "naming.parquet"],
        "with the other options for reading": [
            saved(odd, "odd.csv", encoding="utf-16"),
            *columns,
            *("--count", "my n", "--encoding", "utf-16", "--where", "my generation=older"),
            *("--missing", "t7", "--split", ";", "--keep-case", "--numbering", "from_zero"),
            *("--other-meanings", "skip"),
        ],
    }
    return {f"score {name}": ["score", *words] for name, words in options.items()}


def commands(folder: Path, scale: int) -> Commands:
    inputs.counts(33 * scale, 40).to_csv(small := folder / "small.csv")
    inputs.counts(200 * scale, 20).to_csv(large := folder / "large.csv")
    texts = [folder / f"text{number}.txt" for number in range(10)]
    for number, text in enumerate(texts):
        text.write_text(inputs.prose(15_000 * scale, number))
    (book := folder / "book.txt").write_text(inputs.prose(500_000 * scale))
    return {
        "frontier (33 × 40)": ["frontier", small, "--out", folder / "out.csv", "--force"],
        "cluster (200 × 20, into 8 × 5)": ["cluster", large, "--rows", 8, "--columns", 5],
        "compress (0.5 MB)": ["compress", book, folder / "packed", "--force"],
        "decompress": ["decompress", folder / "packed", folder / "unpacked", "--force"],
        "identify (10 texts of 15 kB)": ["identify", *texts],
        "identify --method predictor": ["identify", *texts, "--method", "predictor"],
        "identify --method adaptive": ["identify", *texts, "--method", "adaptive"],
        "tree": ["tree", *texts],
        "tree --method predictor --fold": ["tree", *texts, "--method", "predictor", "--fold"],
        "init": ["init", folder / "study"],
        "--help": ["--help"],
    }
