"""Chen, Futrell and Mahowald (2023): here, there, hither and thence in 220 languages."""

DEMONSTRATIVES = config["demonstratives"]
DEMONSTRATIVE_SEARCH = DEMONSTRATIVES["search"]
# Fixed, so that the results do not depend on the number of cores.
COST_GRID_PARTS = 2


use rule run_step as tidy_demonstratives with:
    """Read the five workbooks, the Finnish counts and the languages' locations."""
    input: sources="<results>/sources/demonstratives.parquet"
    output: **tables_in("demonstratives", "forms", "languages", "counts")
    log: "<logs>/demonstratives/tidy.log"
    params: **step("studies.demonstratives.survey:tidy_survey")


use rule run_step as score_paradigms with:
    """Trace the frontier, score all 21,147 partitions, and find the optimal ones."""
    input: **tables_in("demonstratives", "counts", "languages")
    output:
        **tables_in("demonstratives", "meanings", "frontier", "candidates", "paradigms"),
        **tables_in("demonstratives", "optimal_grid", "optimal_set", "variants", "variant_summary"),
    log: "<logs>/demonstratives/score_paradigms.log"
    params:
        **step(
            "studies.demonstratives.scores:score_paradigms",
            **{key: DEMONSTRATIVES[key] for key in ("decay", "goal", "source", "rounded_costs", "trace")},
            seed=config["seed"],
        ),


use rule run_step as search_orientation_costs with:
    """Fit the languages under one share of the grid of costs and priors."""
    input: **tables_in("demonstratives", "counts", "languages")
    output: "<results>/demonstratives/cost_grid_parts/{part,[0-9]+}.parquet"
    log: "<logs>/demonstratives/search_costs_{part}.log"
    params:
        **step(
            "studies.demonstratives.searches:search_costs",
            decay=DEMONSTRATIVES["decay"],
            costs=DEMONSTRATIVE_SEARCH["costs"],
            trace=DEMONSTRATIVE_SEARCH["trace"],
            part=lambda wildcards: int(wildcards.part),
            parts=COST_GRID_PARTS,
        ),


use rule run_step as join_cost_grid with:
    """Join the grid's shares, and average it by prior and by class of costs."""
    input: parts=expand(rules.search_orientation_costs.output, part=range(COST_GRID_PARTS))
    output:
        grid="<results>/demonstratives/cost_grid.parquet",
        means="<results>/demonstratives/grid_means.parquet",
    log: "<logs>/demonstratives/join_cost_grid.log"
    params: **step("studies.demonstratives.summaries:join_grid")


use rule run_step as search_decay_and_frequencies with:
    """Fit the languages under other decays, other frequency lists and the alternative fill."""
    input: **tables_in("demonstratives", "counts", "languages")
    output: "<results>/demonstratives/searches.parquet"
    log: "<logs>/demonstratives/search_others.log"
    params:
        **step(
            "studies.demonstratives.searches:search_others",
            decay=DEMONSTRATIVES["decay"],
            **{key: DEMONSTRATIVE_SEARCH[key] for key in ("goal", "source", "decays", "frequencies", "trace")},
        ),


use rule run_step as score_added_demonstratives with:
    """Read the user's own languages, and look up their scores."""
    input: **tables_in("demonstratives", "candidates")
    output:
        forms="<results>/demonstratives/added_forms.parquet",
        scores="<results>/demonstratives/added.parquet",
    log: "<logs>/demonstratives/score_added.log"
    params:
        **step(
            "studies.demonstratives.added:score_added",
            folder=DEMONSTRATIVES["added_folder"],
            digest=lambda wildcards: dropped_digest(DEMONSTRATIVES["added_folder"]),
        ),


use rule run_step as measure_demonstrative_findings with:
    """Measure what the sources claim, from the result tables."""
    input:
        **tables_in("demonstratives", "languages", "meanings", "candidates", "paradigms"),
        **tables_in("demonstratives", "optimal_grid", "optimal_set", "cost_grid", "grid_means", "searches"),
    output: "<results>/demonstratives/findings.parquet"
    log: "<logs>/demonstratives/measure_findings.log"
    params: **step("studies.demonstratives.findings:measure")


use rule run_step as draw_paradigms with:
    """Draw the plane, the paradigms, the optimal ones, their consistency and their locations."""
    input: **tables_in("demonstratives", "frontier", "candidates", "paradigms", "optimal_grid", "languages", "added")
    output: **figures_of("demonstratives", "plane", "paradigms", "optimal", "consistency", "locations")
    log: "<logs>/demonstratives/draw_paradigms.log"
    params: **figure_step("studies.demonstratives.figures.paradigms:draw")


use rule run_step as draw_demonstrative_searches with:
    """Draw the fit by costs, by prior and by decay."""
    input: **tables_in("demonstratives", "cost_grid", "grid_means", "searches")
    output: **figures_of("demonstratives", "cost_grid", "priors", "decay")
    log: "<logs>/demonstratives/draw_searches.log"
    params: **figure_step("studies.demonstratives.figures.searches:draw")


use rule run_step as prepare_demonstratives_explorer with:
    """Pack the optimal paradigm at each β and γ for the report."""
    input: grid="<results>/demonstratives/optimal_grid.parquet"
    output: "<results>/explorers/demonstratives.json"
    log: "<logs>/explorers/demonstratives.log"
    params: **step("studies.demonstratives.explorer:explorer_data")


rule demonstratives:
    """Every table, figure and claim of the demonstratives study."""
    input:
        "<results>/demonstratives/claims.parquet",
        rules.draw_paradigms.output,
        rules.draw_demonstrative_searches.output,
