"""The analysis of any domain, from its meanings and tidy responses to its scores."""


rule count_responses:
    """Pool speakers into encoders, find major terms, and decide which languages are included."""
    input:
        responses="<results>/{domain}/tidy/responses.parquet",
        languages="<results>/{domain}/tidy/languages.parquet",
        stimuli="<results>/{domain}/stimuli.parquet",
    output:
        encoders="<results>/{domain}/encoders.parquet",
        inclusion="<results>/{domain}/inclusion.parquet",
    log: "<logs>/{domain}/count_responses.log"
    params:
        **step(
            "naming.encoders:count_responses",
            major_term_wins=domain_setting("major_term_wins"),
            min_responses=domain_setting("min_responses"),
        ),
    resources: **budget()
    conda: ENVIRONMENT
    shell: RUN_STEP


rule find_capacities:
    """Find each language's least informative need."""
    input:
        encoders="<results>/{domain}/encoders.parquet",
        stimuli="<results>/{domain}/stimuli.parquet",
    output: "<results>/{domain}/capacities.parquet"
    log: "<logs>/{domain}/find_capacities.log"
    params: **step("naming.needs:find_capacities")
    resources: **budget()
    priority: 1
    conda: ENVIRONMENT
    shell: RUN_STEP


rule assign_folds:
    """Split the included languages into cross-validation folds."""
    input: inclusion="<results>/{domain}/inclusion.parquet"
    output: "<results>/{domain}/folds.parquet"
    log: "<logs>/{domain}/assign_folds.log"
    params: **step("naming.needs:assign_folds", count=domain_setting("folds"), seed=domain_setting("fold_seed"))
    resources: **budget()
    conda: ENVIRONMENT
    shell: RUN_STEP


rule estimate_need:
    """Estimate one need: uniform, LI from all included languages, or LI without one fold."""
    input: unpack(need_inputs), stimuli="<results>/{domain}/stimuli.parquet"
    output: "<results>/{domain}/by_need/{need}/need.parquet"
    log: "<logs>/{domain}/{need}/estimate_need.log"
    params: **step("naming.needs:estimate_need", name=wildcard("need"))
    resources: **budget()
    conda: ENVIRONMENT
    shell: RUN_STEP


rule trace_frontier:
    """Trace the frontier under one need."""
    input:
        need="<results>/{domain}/by_need/{need}/need.parquet",
        meanings="<results>/{domain}/meanings.parquet",
    output:
        curve="<results>/{domain}/by_need/{need}/frontier.parquet",
        encoders="<results>/{domain}/by_need/{need}/optimal_encoders.parquet",
    log: "<logs>/{domain}/{need}/trace_frontier.log"
    params:
        **step(
            "naming.frontiers:trace_frontier",
            betas=domain_setting("betas"),
            max_words=domain_setting("max_words"),
            seed=config["seed"],
        ),
    resources: **budget(2000, minutes=30)
    conda: ENVIRONMENT
    shell: RUN_STEP


rule score_languages:
    """Fit languages to one need's frontier and to RKK+."""
    input:
        unpack(fold_inputs),
        encoders="<results>/{domain}/encoders.parquet",
        meanings="<results>/{domain}/meanings.parquet",
        need="<results>/{domain}/by_need/{need}/need.parquet",
        curve="<results>/{domain}/by_need/{need}/frontier.parquet",
        optimal_encoders="<results>/{domain}/by_need/{need}/optimal_encoders.parquet",
    output:
        scores="<results>/{domain}/by_need/{need}/scores.parquet",
        models="<results>/{domain}/by_need/{need}/models.parquet",
        partial_frontiers="<results>/{domain}/by_need/{need}/partial_frontiers.parquet",
    log: "<logs>/{domain}/{need}/score_languages.log"
    params:
        **step(
            "naming.scores:score_languages",
            max_words=domain_setting("max_words"),
            restarts=domain_setting("rkk_restarts"),
            seed=config["seed"],
        ),
    resources: **budget(2000, minutes=30)
    conda: ENVIRONMENT
    shell: RUN_STEP


rule gather_results:
    """Join the needs, frontiers and scores, and average the scores into Table 1."""
    input:
        needs=for_each_need("<results>/{domain}/by_need/{need}/need.parquet"),
        curves=for_each_need("<results>/{domain}/by_need/{need}/frontier.parquet"),
        scores=for_each_need("<results>/{domain}/by_need/{need}/scores.parquet"),
        inclusion="<results>/{domain}/inclusion.parquet",
        folds="<results>/{domain}/folds.parquet",
    output:
        need="<results>/{domain}/need.parquet",
        frontiers="<results>/{domain}/frontiers.parquet",
        languages="<results>/{domain}/languages.parquet",
        table1="<results>/{domain}/table1.parquet",
        readable="<results>/{domain}/table1.md",
    log: "<logs>/{domain}/gather_results.log"
    params: **step("naming.summary:gather_results")
    resources: **budget()
    conda: ENVIRONMENT
    shell: RUN_STEP
