"""Users' own domains. After these rules read them, naming.smk analyses them as it does color."""


use rule run_step as list_meanings with:
    """List a domain's meanings."""
    output: "<results>/{own}/stimuli.parquet"
    log: "<logs>/{own}/list_meanings.log"
    params: **step("studies.domains.tables:list_meanings", table=meanings_file, kind=meanings_kind)
    resources: **budget(2000)


use rule run_step as model_meanings with:
    """Turn probabilities, coordinates or similarities into beliefs."""
    output: "<results>/{own}/meanings.parquet"
    log: "<logs>/{own}/model_meanings.log"
    params:
        **step(
            "studies.domains.tables:model_meanings",
            table=meanings_file,
            kind=meanings_kind,
            width=domain_setting("width"),
            gamma=domain_setting("gamma"),
        ),
    resources: **budget(2000)


use rule run_step as read_domain_naming with:
    """Read a domain's naming data into tidy tables."""
    input: stimuli="<results>/{own}/stimuli.parquet"
    output:
        responses="<results>/{own}/tidy/responses.parquet",
        languages="<results>/{own}/tidy/languages.parquet",
    log: "<logs>/{own}/read_domain_naming.log"
    params: **step("studies.domains.tables:read_domain_naming", files=domain_files("naming"), reading=domain_setting("reading"))
    resources: **budget(2000)


use rule run_step as read_domain_need with:
    """Read the need that a domain gives as a table."""
    input: stimuli="<results>/{own}/stimuli.parquet"
    output: "<results>/{own}/by_need/given/need.parquet"
    log: "<logs>/{own}/read_domain_need.log"
    params: **step("studies.domains.tables:read_domain_need", table=domain_files("need"))


use rule run_step as score_controls with:
    """Score each language's permutations, and random cells around prototypes."""
    input:
        frontier=lambda wildcards: stored_frontier(wildcards.own, first_need(wildcards)),
        encoders="<results>/{own}/encoders.parquet",
    output: "<results>/{own}/controls.parquet"
    log: "<logs>/{own}/score_controls.log"
    params:
        **step(
            "studies.domains.controls:score_controls",
            draws=domain_setting("controls"),
            max_words=domain_setting("max_words"),
            seed=config["seed"],
        ),
    resources: **budget(2000, minutes=30)


use rule run_step as draw_domain_plane with:
    """Draw a domain's information plane."""
    input:
        curve=lambda wildcards: by_need(wildcards.own, first_need(wildcards), "frontier"),
        languages="<results>/{own}/languages.parquet",
        controls="<results>/{own}/controls.parquet",
    output: figure("<results>/{own}/figures/plane")
    log: "<logs>/{own}/draw_plane.log"
    params: **figure_step("studies.domains.figures:draw")


rule domains:
    """Every domain in the `domains` setting. Each is also a target of its own name."""
    input: [domain_results(name) for name in OWN_DOMAINS]


for own_name in OWN_DOMAINS:

    rule:
        name: checked_domain(own_name)
        input: domain_results(own_name)
