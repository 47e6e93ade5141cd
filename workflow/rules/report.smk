"""Claims and the report. A study measures its findings before they meet the published values."""

from fewwords.pipeline.project import PACKAGE

EXPLORED = ("color", "toy", "demonstratives")


use rule run_step as judge_claims with:
    """Compare a study's findings with the published values."""
    input: findings="<results>/{study}/findings.parquet"
    output:
        table="<results>/{study}/claims.parquet",
        readable="<results>/{study}/claims.md",
    log: "<logs>/{study}/claims.log"
    params: **step("claims:judge", published=user_files(config["claims"]), study=wildcard("study"), synthetic=SYNTHETIC)


use rule run_step as join_claims with:
    """Join the claims of all studies."""
    input: claims=expand("<results>/{study}/claims.parquet", study=CLAIMING)
    output:
        table="<results>/claims.parquet",
        readable="<results>/claims.md",
    log: "<logs>/claims.log"
    params: **step("claims:join")


use rule run_step as prepare_color_explorer with:
    """Pack the languages, their models and the frontier's steps for the report."""
    input:
        chips=TIDY_SURVEY["chips"],
        frontier=stored_frontier("color", "li"),
        **fitted_tables(["", *ADDED_GROUPS]),
    output: "<results>/explorers/color.json"
    log: "<logs>/explorers/color.log"
    params: **step("report.color:explorer_data", highest_beta=COLOR["emergence_beta"])


use rule run_step as prepare_toy_explorers with:
    """Pack the optimal encoders of the lockers and the circle for the report."""
    input: **tables_in("toy", "lockers", "lockers_frontier", "lockers_encoders", "circle_frontier", "circle_encoders")
    output: "<results>/explorers/toy.json"
    log: "<logs>/explorers/toy.log"
    params: **step("report.small:toy_data")


use rule run_step as prepare_demonstratives_explorer with:
    """Pack the optimal paradigm at each β and γ for the report."""
    input: grid="<results>/demonstratives/optimal_grid.parquet"
    output: "<results>/explorers/demonstratives.json"
    log: "<logs>/explorers/demonstratives.log"
    params: **step("report.small:demonstratives_data")


use rule run_step as build_report with:
    """Put the claims, the figures and the explorers on one page that works offline."""
    input:
        claims="<results>/claims.parquet",
        figures=[file for study in STUDIES for file in getattr(rules, study).input if file.endswith(".png")],
        explorers=[f"<results>/explorers/{study}.json" for study in STUDIES if study in EXPLORED],
        **({"table1": "<results>/color/table1.parquet"} if "color" in STUDIES else {}),
    output: "<results>/report.html"
    log: "<logs>/build_report.log"
    params:
        **step(
            "report.page:build",
            results=RESULTS,
            synthetic=SYNTHETIC,
            digest=dropped_digest(PACKAGE / "report" / "assets"),
        ),


use rule run_step as animation with:
    """Render the color frontier's evolution as a GIF. It is not part of the default target."""
    input:
        chips=TIDY_SURVEY["chips"],
        frontier=stored_frontier("color", "li"),
    output: "<results>/color/figures/evolution.gif"
    log: "<logs>/color/animation.log"
    params: **step("studies.color.figures.animation:animate", highest_beta=COLOR["emergence_beta"])
