"""Zaslavsky, Kemp, Regier and Tishby (2018). The analysis itself is in naming.smk."""

TIDY_SURVEY = tables_in("color/tidy", "chips", "languages", "speakers", "terms", "responses")


if SYNTHETIC:

    use rule run_step as generate_survey with:
        """Make up a small survey, in the real one's file formats, and read it."""
        output: **TIDY_SURVEY
        log: "<logs>/color/generate_survey.log"
        params: **step("color.synthetic:generate_survey", seed=config["seed"])

else:

    use rule run_step as tidy_survey with:
        """Read the World Color Survey into tidy tables."""
        input: sources="<results>/sources/wcs.parquet"
        output: **TIDY_SURVEY
        log: "<logs>/color/tidy_survey.log"
        params: **step("color.wcs:tidy_survey")


use rule run_step as list_chips with:
    """List the chips as the stimuli of a domain."""
    input: chips=TIDY_SURVEY["chips"]
    output: "<results>/color/stimuli.parquet"
    log: "<logs>/color/list_chips.log"
    params: **step("studies.color.perception:list_chips")


use rule run_step as model_perception with:
    """Give each chip a Gaussian belief in CIELAB."""
    input: chips=TIDY_SURVEY["chips"]
    output: "<results>/color/meanings.parquet"
    log: "<logs>/color/model_perception.log"
    params: **step("studies.color.perception:model_perception", variance=COLOR["variance"])


use rule run_step as rotate_languages with:
    """Score every fully named language at each of its 39 hue rotations."""
    input:
        model=stored_model("color", "li"),
        naming=stored_naming("color", "encoders"),
    output: "<results>/color/rotations.parquet"
    log: "<logs>/color/rotate_languages.log"
    params: **step("studies.color.rotations:rotate_languages")


use rule run_step as follow_categories with:
    """Follow each optimal category along the frontier."""
    input:
        model=stored_model("color", "li"),
    output: "<results>/color/categories.parquet"
    log: "<logs>/color/follow_categories.log"
    params: **step("studies.color.categories:follow_categories", highest_beta=COLOR["emergence_beta"])


use rule run_step as measure_color_findings with:
    """Measure what the source claims, from the result tables."""
    input:
        chips=TIDY_SURVEY["chips"],
        encoders="<results>/color/encoders.parquet",
        inclusion="<results>/color/inclusion.parquet",
        meanings="<results>/color/meanings.parquet",
        frontiers="<results>/color/frontiers.parquet",
        languages="<results>/color/scores.parquet",
        models="<results>/color/by_need/li/models.parquet",
        table1="<results>/color/table1.parquet",
        rotations="<results>/color/rotations.parquet",
        categories="<results>/color/categories.parquet",
    output: "<results>/color/findings.parquet"
    log: "<logs>/color/measure_findings.log"
    params: **step("studies.color.findings:measure")


use rule run_step as draw_palette with:
    """Draw the chips and the LI need on the Munsell grid."""
    input:
        chips=TIDY_SURVEY["chips"],
        need="<results>/color/by_need/li/need.parquet",
    output: figure("<results>/color/figures/palette")
    log: "<logs>/color/draw_palette.log"
    params: **figure_step("studies.color.figures.palette:draw")


use rule run_step as draw_figure3 with:
    """Draw the information plane."""
    input:
        model=stored_model("color", "li"),
        languages=fitted_tables(["", *ADDED_GROUPS, *ENGLISH_GROUPS])["languages"],
        rotations="<results>/color/rotations.parquet",
    output: figure("<results>/color/figures/figure3")
    log: "<logs>/color/draw_figure3.log"
    params: **figure_step("studies.color.figures.plane:draw", labelled=COLOR["shown_languages"], whole_groups=["added"])


use rule run_step as draw_figure4 with:
    """Draw chosen languages above their fitted optima."""
    input:
        model=stored_model("color", "li", traced=False),
        **fitted_tables(["", *ADDED_GROUPS, *ENGLISH_GROUPS]),
    output: figure("<results>/color/figures/figure4")
    log: "<logs>/color/draw_figure4.log"
    params: **figure_step("studies.color.figures.maps:draw", shown=COLOR["shown_languages"])


use rule run_step as draw_figure5 with:
    """Draw the emergence of categories along the frontier."""
    input:
        categories="<results>/color/categories.parquet",
        languages="<results>/color/scores.parquet",
    output: figure("<results>/color/figures/figure5")
    log: "<logs>/color/draw_figure5.log"
    params: **figure_step("studies.color.figures.emergence:draw")


use rule run_step as prepare_color_explorer with:
    """Pack the languages, their models and the frontier's steps for the report."""
    input:
        model=stored_model("color", "li"),
        inclusion=[f"<results>/color/{group}inclusion.parquet" for group in ["", *ADDED_GROUPS]],
        terms=TIDY_SURVEY["terms"],
        categories="<results>/color/categories.parquet",
        **fitted_tables(["", *ADDED_GROUPS]),
    output: "<results>/explorers/color.json"
    log: "<logs>/explorers/color.log"
    params: **step("studies.color.explorer:explorer_data")


use rule run_step as animation with:
    """Render the color frontier's evolution as a GIF. It is not part of the default target."""
    input:
        model=stored_model("color", "li"),
    output: "<results>/color/figures/evolution.gif"
    log: "<logs>/color/animation.log"
    params: **step("studies.color.figures.animation:animate", highest_beta=COLOR["emergence_beta"])


rule color:
    """Every table, figure and claim of the color study."""
    input:
        ADDED_PAGES,
        "<results>/color/languages.parquet",
        "<results>/color/table1.parquet",
        "<results>/color/claims.parquet",
        [
            figure(f"<results>/color/figures/{name}")
            for name in ("palette", "figure3", "figure4", "figure5", "gnid_ib_rkk")
        ],
