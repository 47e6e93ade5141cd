"""What a paper needs of a user's domain beyond its scores."""


POOLED = stored_naming("{own}", "encoders")
BY_SPEAKER = stored_naming("{own}", "tidy/responses", "tidy/speakers")


use rule run_step as score_controls with:
    """Score each language's controls of every kind that applies, and its p against them."""
    input: model=first_model, naming=POOLED
    output:
        controls="<results>/{own}/controls.parquet",
        tests="<results>/{own}/control_tests.parquet",
    log: "<logs>/{own}/score_controls.log"
    params:
        **step(
            "naming.steps.controls:score_controls",
            kinds=["permuted", "prototypes", "matched"],
            draws=domain_setting("controls"),
        ),
    resources: **budget(2000, minutes=30)


use rule run_step as resample_domain_speakers with:
    """Give each language intervals, by resampling its speakers."""
    input: model=first_model, naming=BY_SPEAKER
    output: "<results>/{own}/intervals.parquet"
    log: "<logs>/{own}/resample_speakers.log"
    params:
        **step(
            "naming.steps.intervals:resample_speakers",
            resamples=domain_setting("resamples"),
            confidence=domain_setting("confidence"),
        ),
    resources: **budget(2000, minutes=30)


use rule run_step as compare_groups with:
    """Run the comparisons that the domain's entry names."""
    input: model=first_model, naming=BY_SPEAKER
    output: "<results>/{own}/comparisons.parquet"
    log: "<logs>/{own}/compare_groups.log"
    params:
        **step(
            "studies.domains.statistics:compare_groups",
            comparisons=lambda wildcards: comparisons_of(wildcards.own),
            shuffles=domain_setting("shuffles"),
        ),
    resources: **budget(2000, minutes=30)


use rule run_step as find_partitions with:
    """Find the best partitions, list the attested ones, and rank each language among all."""
    input: model=first_model, naming=POOLED
    output: **tables_in("{own}", "hard_frontier", "paradigms", "ranks")
    log: "<logs>/{own}/find_partitions.log"
    params: **step("studies.domains.statistics:find_partitions")
    resources: **budget(2000, minutes=30)


use rule run_step as search_setting with:
    """Score the languages under other values of the domain's width, gamma or variance."""
    input: model=first_model, naming=POOLED
    output: "<results>/{own}/search.parquet"
    log: "<logs>/{own}/search_setting.log"
    params:
        **step(
            "studies.domains.statistics:search_setting",
            files=lambda wildcards: meanings_files(wildcards.own),
            entry=meanings_entry,
            setting=lambda wildcards: searched_setting(wildcards.own),
            values=domain_setting("search"),
        ),
    resources: **budget(2000, minutes=30)


use rule run_step as score_under_own_needs with:
    """Score each language under the need that the domain's table gives it."""
    input: model=first_model, naming=POOLED
    output: "<results>/{own}/own_needs.parquet"
    log: "<logs>/{own}/score_under_own_needs.log"
    params: **step("studies.domains.statistics:score_under_own_needs", needs=domain_files("language_needs"))
    resources: **budget(2000, minutes=30)


use rule run_step as write_methods with:
    """Join the paragraphs that say how the domain's tables were made."""
    input:
        tables=lambda wildcards: [
            by_need(wildcards.own, first_need(wildcards), "fits"),
            *tables_in(wildcards.own, "table1", *statistics_of(wildcards.own)).values(),
        ],
    output: "<results>/{own}/methods.md"
    log: "<logs>/{own}/write_methods.log"
    params: **step("studies.domains.statistics:write_methods")


use rule run_step as draw_domain_scores with:
    """Draw each language's scores with their intervals, beside those of its controls."""
    input: **tables_in("{own}", "inclusion", "intervals", "control_tests")
    output: figure("<results>/{own}/figures/scores")
    log: "<logs>/{own}/draw_scores.log"
    params: **figure_step("studies.domains.figures:draw_scores")


use rule run_step as draw_domain_search with:
    """Draw the mean scores against the setting that was varied."""
    input: search="<results>/{own}/search.parquet"
    output: figure("<results>/{own}/figures/search")
    log: "<logs>/{own}/draw_search.log"
    params: **figure_step("studies.domains.figures:draw_search")


use rule run_step as draw_domain_paradigms with:
    """Draw the commonest paradigms as glyphs, if there are any."""
    input: model=stored_model("{own}"), paradigms="<results>/{own}/paradigms.parquet"
    output: directory("<results>/{own}/figures/paradigms")
    log: "<logs>/{own}/draw_paradigms.log"
    params: **figure_step("studies.domains.figures:draw_paradigms", formats=FORMATS)
