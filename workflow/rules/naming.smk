"""The analysis of any domain, from its meanings and tidy responses to its scores."""


use rule run_step as count_responses with:
    """Pool speakers into encoders, find major terms, and decide which languages are included."""
    input: unpack(tidy_inputs), stimuli="<results>/{domain}/stimuli.parquet"
    output:
        encoders="<results>/{domain}/{group}encoders.parquet",
        inclusion="<results>/{domain}/{group}inclusion.parquet",
    log: "<logs>/{domain}/{group}count_responses.log"
    params:
        **step(
            "naming.steps.counting:count_responses",
            major_term_wins=domain_setting("major_term_wins"),
            min_responses=domain_setting("min_responses"),
            may_count=lambda wildcards: not wildcards.group,
        ),
    priority: 1


use rule run_step as find_capacities with:
    """Find each language's least informative need."""
    input: naming=stored_naming("{domain}", "encoders")
    output: "<results>/{domain}/capacities.parquet"
    log: "<logs>/{domain}/find_capacities.log"
    params: **step("naming.steps.needs:find_capacities")
    priority: 1


use rule run_step as assign_folds with:
    """Split the included languages into cross-validation folds."""
    input: inclusion="<results>/{domain}/inclusion.parquet"
    output: "<results>/{domain}/folds.parquet"
    log: "<logs>/{domain}/assign_folds.log"
    params: **step("naming.steps.needs:assign_folds", count=domain_setting("folds"), seed=domain_setting("fold_seed"))


use rule run_step as spread_need with:
    """Give every stimulus the same need."""
    input: stimuli="<results>/{domain}/stimuli.parquet"
    output: "<results>/{domain}/by_need/uniform/need.parquet"
    log: "<logs>/{domain}/uniform/spread_need.log"
    params: **step("naming.steps.needs:uniform_need")
    priority: 1


use rule run_step as estimate_need with:
    """Estimate the LI need from all included languages, or without one fold."""
    input: unpack(fold_inputs), naming=stored_naming("{domain}", "encoders", "capacities")
    output: "<results>/{domain}/by_need/{need}/need.parquet"
    wildcard_constraints: need=r"li|fold\d+"
    log: "<logs>/{domain}/{need}/estimate_need.log"
    params: **step("naming.steps.needs:estimate_need", name=wildcard("need"))
    priority: 1


use rule run_step as trace_frontier with:
    """Trace the frontier under one need."""
    input: model=lambda wildcards: stored_model(wildcards.domain, wildcards.need, traced=False)
    output:
        curve="<results>/{domain}/by_need/{need}/frontier.parquet",
        encoders="<results>/{domain}/by_need/{need}/optimal_encoders.parquet",
    log: "<logs>/{domain}/{need}/trace_frontier.log"
    params:
        **step(
            "naming.steps.frontiers:trace_frontier",
            betas=domain_setting("betas"),
            max_words=domain_setting("max_words"),
            seed=config["seed"],
        ),
    priority: 1
    resources: **budget(2000, minutes=30)


use rule run_step as score_languages with:
    """Fit languages to one need's frontier and to RKK+."""
    input:
        unpack(fold_inputs),
        model=lambda wildcards: stored_model(wildcards.domain, wildcards.need),
        naming=stored_naming("{domain}", "{group}encoders"),
    output:
        scores="<results>/{domain}/{group}by_need/{need}/fits.parquet",
        models="<results>/{domain}/{group}by_need/{need}/models.parquet",
        partial_frontiers="<results>/{domain}/{group}by_need/{need}/partial_frontiers.parquet",
    log: "<logs>/{domain}/{group}{need}/score_languages.log"
    params: **step("naming.steps.scores:score_languages", restarts=domain_setting("rkk_restarts"))
    resources: **budget(2000, minutes=30)


use rule run_step as gather_scores with:
    """Join a group's fits under every need."""
    input:
        unpack(fold_inputs),
        fits=for_each_need("fits"),
        inclusion="<results>/{domain}/{group}inclusion.parquet",
    output: "<results>/{domain}/{group}scores.parquet"
    log: "<logs>/{domain}/{group}gather_scores.log"
    params: **step("naming.steps.summary:gather_scores")


use rule run_step as list_languages with:
    """Join the scores of the survey's languages and the added ones."""
    input: scores=all_groups
    output: "<results>/{domain}/languages.parquet"
    log: "<logs>/{domain}/list_languages.log"
    params: **step("naming.steps.summary:list_languages")


use rule run_step as summarize with:
    """Join the needs and the frontiers, and average the survey's scores into Table 1."""
    input:
        needs=for_each_need("need"),
        curves=for_each_need("frontier"),
        model=lambda wildcards: stored_model(wildcards.domain, needs_of(wildcards.domain)[0], traced=False),
        scores="<results>/{domain}/scores.parquet",
    output:
        need="<results>/{domain}/need.parquet",
        frontiers="<results>/{domain}/frontiers.parquet",
        table1="<results>/{domain}/table1.parquet",
        readable="<results>/{domain}/table1.md",
    log: "<logs>/{domain}/summarize.log"
    params: **step("naming.steps.summary:summarize")


use rule run_step as draw_model_comparison with:
    """Draw each language's gNID from IB against its gNID from RKK+."""
    input: languages="<results>/{domain}/scores.parquet"
    output: figure("<results>/{domain}/figures/gnid_ib_rkk")
    log: "<logs>/{domain}/draw_model_comparison.log"
    params: **figure_step("naming.steps.figures:draw_model_comparison")
