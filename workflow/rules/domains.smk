"""Users' own domains. After these rules read them, naming.smk analyses them as it does color."""


use rule run_step as model_meanings with:
    """Turn probabilities, coordinates, similarities or colors into beliefs."""
    output:
        stimuli="<results>/{own}/stimuli.parquet",
        meanings="<results>/{own}/meanings.parquet",
    log: "<logs>/{own}/model_meanings.log"
    params:
        **step(
            "studies.domains.tables:model_meanings",
            files=lambda wildcards: meanings_files(wildcards.own),
            entry=meanings_entry,
        ),
    resources: **budget(2000)


use rule run_step as read_domain_naming with:
    """Read a domain's naming data into tidy tables."""
    input: model=stored_model("{own}")
    output:
        responses="<results>/{own}/tidy/responses.parquet",
        languages="<results>/{own}/tidy/languages.parquet",
        speakers="<results>/{own}/tidy/speakers.parquet",
    log: "<logs>/{own}/read_domain_naming.log"
    params: **step("studies.domains.tables:read_domain_naming", files=lambda wildcards: naming_files(wildcards.own), reading=domain_setting("reading"))
    resources: **budget(2000)


use rule run_step as read_domain_need with:
    """Read the need that a domain gives as a table."""
    input: model=stored_model("{own}")
    output: "<results>/{own}/by_need/given/need.parquet"
    log: "<logs>/{own}/read_domain_need.log"
    params: **step("studies.domains.tables:read_domain_need", table=domain_files("need"), column=domain_setting("need_column"))


use rule run_step as draw_domain_plane with:
    """Draw a domain's information plane."""
    input:
        model=lambda wildcards: stored_model(wildcards.own, first_need(wildcards)),
        languages="<results>/{own}/languages.parquet",
        controls="<results>/{own}/controls.parquet",
        hard_frontier="<results>/{own}/hard_frontier.parquet",
    output: figure("<results>/{own}/figures/plane")
    log: "<logs>/{own}/draw_plane.log"
    params: **figure_step("studies.domains.figures:draw")


use rule run_step as draw_domain_maps with:
    """Draw how a domain's first few languages name its meanings, beside their fitted optima."""
    input:
        model=lambda wildcards: stored_model(wildcards.own, first_need(wildcards), traced=False),
        languages="<results>/{own}/languages.parquet",
        encoders="<results>/{own}/encoders.parquet",
        models=lambda wildcards: by_need(wildcards.own, first_need(wildcards), "models"),
    output: figure("<results>/{own}/figures/maps")
    log: "<logs>/{own}/draw_maps.log"
    params: **figure_step("studies.domains.figures:draw_domain_maps")


rule domains:
    """Every domain in the `domains` setting. Each is also a target of its own name."""
    input: [domain_results(name) for name in OWN_DOMAINS]


for own_name in OWN_DOMAINS:

    rule:
        name: checked_domain(own_name)
        input: domain_results(own_name)
