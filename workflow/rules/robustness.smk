"""How far the color study's conclusions depend on its sample and its choices."""

ROBUSTNESS = config["robustness"]
RESAMPLING = {key: ROBUSTNESS[key] for key in ("resamples", "confidence")}
SPEAKER_TABLES = dict(
    model=stored_model("color", "li"),
    naming=stored_naming("color", "tidy/responses"),
    inclusion="<results>/color/inclusion.parquet",
)

# Each variant changes one of the study's own choices.
OWN_CHOICES = dict(variance=COLOR["variance"], fold_seed=COLOR["fold_seed"], by_family=False, everyone=False, missing_as_term=False)
VARIANTS = {"own": OWN_CHOICES} | {
    f"{key}_{value}".lower(): OWN_CHOICES | {key: value}
    for key, values in dict(
        variance=ROBUSTNESS["variances"],
        fold_seed=ROBUSTNESS["fold_seeds"],
        by_family=[True],
        everyone=[True],
        missing_as_term=[True],
    ).items()
    for value in values
    if value != OWN_CHOICES[key]
}


use rule run_step as resample_speakers with:
    """Give each language of a group intervals, by resampling its speakers."""
    input:
        model=stored_model("color", "li"),
        naming=stored_naming("color", "{group}tidy/responses"),
    output: "<results>/robustness/{group}intervals.parquet"
    log: "<logs>/robustness/{group}resample_speakers.log"
    params: **step("naming.steps.intervals:resample_speakers", **RESAMPLING)
    resources: **budget(minutes=30)
    priority: 1


use rule run_step as resample_families with:
    """Give Table 1 intervals, by resampling language families."""
    input:
        scores="<results>/color/scores.parquet",
        languages=TIDY_SURVEY["languages"],
    output: "<results>/robustness/table1_intervals.parquet"
    log: "<logs>/robustness/resample_families.log"
    params: **step("studies.robustness.intervals:resample_families", seed=config["seed"], **RESAMPLING)


use rule run_step as score_speakers with:
    """Score every speaker who named all chips, against that speaker's rotations."""
    input: **SPEAKER_TABLES
    output: "<results>/robustness/speakers.parquet"
    log: "<logs>/robustness/score_speakers.log"
    params: **step("studies.robustness.speakers:score_speakers")


use rule run_step as pool_speakers with:
    """Score pools of more and more speakers, and measure the bias of small ones."""
    input: **SPEAKER_TABLES
    output:
        pools="<results>/robustness/pools.parquet",
        bias="<results>/robustness/bias.parquet",
    log: "<logs>/robustness/pool_speakers.log"
    params:
        **step(
            "studies.robustness.speakers:pool_speakers",
            sizes=ROBUSTNESS["pool_sizes"],
            draws=ROBUSTNESS["pool_draws"],
        ),


use rule run_step as score_survey_controls with:
    """Set each included language against controls of all four kinds."""
    input:
        model=stored_model("color", "li"),
        naming=stored_naming("color", "encoders"),
    output:
        controls="<results>/robustness/controls.parquet",
        tests="<results>/robustness/control_tests.parquet",
    log: "<logs>/robustness/score_controls.log"
    params:
        **step(
            "naming.steps.controls:score_controls",
            kinds=["permuted", "prototypes", "rotations", "matched"],
            draws=ROBUSTNESS["controls"],
        ),
    resources: **budget(minutes=30)


use rule run_step as compare_ages with:
    """Test each language's older speakers against its younger ones."""
    input: **SPEAKER_TABLES, speakers=TIDY_SURVEY["speakers"]
    output: "<results>/robustness/ages.parquet"
    log: "<logs>/robustness/compare_ages.log"
    params: **step("studies.robustness.ages:compare_ages", shuffles=ROBUSTNESS["shuffles"])
    resources: **budget(minutes=30)


use rule run_step as score_variant with:
    """Cross-validate again with one choice changed."""
    input:
        chips=TIDY_SURVEY["chips"],
        languages=TIDY_SURVEY["languages"],
        naming=stored_naming("color", "encoders", "capacities"),
    output: "<results>/robustness/variants/{variant}.parquet"
    log: "<logs>/robustness/variants/{variant}.log"
    params:
        **step(
            "studies.robustness.variants:score_variant",
            variant=lambda wildcards: VARIANTS[wildcards.variant],
            fold_count=COLOR["folds"],
            betas=COLOR["betas"],
            solving={key: COLOR[key] for key in ("max_words", "rkk_restarts")} | {"seed": config["seed"]},
        ),
    resources: **budget(minutes=30)


use rule run_step as weigh_conclusions with:
    """Make Table 1 for every variant, and see which conclusions hold under each."""
    input:
        scores=expand("<results>/robustness/variants/{variant}.parquet", variant=VARIANTS),
        tests="<results>/robustness/control_tests.parquet",
    output:
        table1="<results>/robustness/table1_variants.parquet",
        conclusions="<results>/robustness/conclusions.parquet",
        readable="<results>/robustness/conclusions.md",
    log: "<logs>/robustness/weigh_conclusions.log"
    params: **step("studies.robustness.conclusions:conclude", variance=COLOR["variance"], fold_seed=COLOR["fold_seed"])


use rule run_step as check_optimality with:
    """Bound how far one frontier's encoders can be from the optimum."""
    input: model=stored_model("color", "{need}")
    output: "<results>/color/by_need/{need}/optimality.parquet"
    log: "<logs>/color/{need}/check_optimality.log"
    params: **step("studies.robustness.optimality:check_optimality", checks=ROBUSTNESS["optimality_checks"])


use rule run_step as join_optimality with:
    """Join the bounds of all color frontiers."""
    input: checks=expand("<results>/color/by_need/{need}/optimality.parquet", need=needs_of("color"))
    output: "<results>/color/optimality.parquet"
    log: "<logs>/color/join_optimality.log"
    params: **step("studies.robustness.optimality:join_checks")


use rule run_step as draw_robustness_intervals with:
    """Draw each language's intervals."""
    input: intervals="<results>/robustness/intervals.parquet"
    output: figure("<results>/robustness/figures/intervals")
    log: "<logs>/robustness/draw_intervals.log"
    params: **figure_step("studies.robustness.figures:draw_intervals")


use rule run_step as draw_robustness_speakers with:
    """Draw single speakers, and pools of them."""
    input: **tables_in("robustness", "speakers", "pools", "bias")
    output: figure("<results>/robustness/figures/speakers")
    log: "<logs>/robustness/draw_speakers.log"
    params: **figure_step("studies.robustness.figures:draw_speakers")


use rule run_step as draw_robustness_controls with:
    """Draw each language against its controls."""
    input: tests="<results>/robustness/control_tests.parquet"
    output: figure("<results>/robustness/figures/controls")
    log: "<logs>/robustness/draw_controls.log"
    params: **figure_step("studies.robustness.figures:draw_controls")


use rule run_step as draw_robustness_variants with:
    """Draw Table 1 under each variant."""
    input:
        table1="<results>/robustness/table1_variants.parquet",
        intervals="<results>/robustness/table1_intervals.parquet",
    output: figure("<results>/robustness/figures/variants")
    log: "<logs>/robustness/draw_variants.log"
    params: **figure_step("studies.robustness.figures:draw_variants")


use rule run_step as draw_robustness_optimality with:
    """Draw the bounds on the frontiers' optimality."""
    input: optimality="<results>/color/optimality.parquet"
    output: figure("<results>/robustness/figures/optimality")
    log: "<logs>/robustness/draw_optimality.log"
    params: **figure_step("studies.robustness.figures:draw_optimality")


rule robustness:
    """Controls, intervals, single speakers, ages, Table 1 under other choices, and the frontiers' optimality."""
    input:
        [figure(f"<results>/robustness/figures/{drawn}") for drawn in ("controls", "intervals", "speakers", "variants", "optimality")],
        "<results>/robustness/ages.parquet",
        ["<results>/robustness/added/intervals.parquet"] * HAS_ADDED,
