"""Color languages from outside the survey. Each group has its own folder, and is scored on the
survey's frontiers by the rules of naming.smk."""


rule read_added:
    """Read the user's own files."""
    input: chips=TIDY_SURVEY["chips"]
    output:
        responses="<results>/color/added/tidy/responses.parquet",
        languages="<results>/color/added/tidy/languages.parquet",
    log: "<logs>/color/added/read.log"
    params:
        **step(
            "studies.color.added:read_added",
            folder=COLOR["added_folder"],
            digest=lambda wildcards: dropped_digest(COLOR["added_folder"]),
            reading=COLOR["reading"],
        ),
    threads: 1
    resources: **budget(2000)
    conda: ENVIRONMENT
    shell: RUN_STEP


rule read_berlin_kay:
    """Read Berlin and Kay's 20 languages."""
    input:
        chips=TIDY_SURVEY["chips"],
        sources="<results>/sources/berlin_kay.parquet",
    output:
        responses="<results>/color/berlin_kay/tidy/responses.parquet",
        languages="<results>/color/berlin_kay/tidy/languages.parquet",
    log: "<logs>/color/berlin_kay/read.log"
    params: **step("studies.color.added:read_berlin_kay")
    threads: 1
    resources: **budget()
    conda: ENVIRONMENT
    shell: RUN_STEP


rule draw_pages:
    """Draw a Figure 4 page for each language of a group."""
    input:
        unpack(lambda wildcards: fitted_tables([scored_group(wildcards.source)])),
        chips=TIDY_SURVEY["chips"],
        need="<results>/color/by_need/li/need.parquet",
    output: directory("<results>/color/figures/{source,added|berlin_kay}")
    log: "<logs>/color/{source}/draw_pages.log"
    params:
        **figure_step(
            "studies.color.figures.maps:draw_pages",
            source=wildcard("source"),
            most=COLOR["added_pages"],
            formats=FORMATS,
        ),
    threads: 1
    resources: **budget(minutes=30)
    conda: ENVIRONMENT
    shell: RUN_STEP


use rule draw_figure3 as draw_berlin_kay_plane with:
    input:
        frontiers="<results>/color/frontiers.parquet",
        languages=fitted_tables(["", "berlin_kay/"])["languages"],
        rotations="<results>/color/rotations.parquet",
    output: figure("<results>/color/figures/figure3_berlin_kay")
    log: "<logs>/color/berlin_kay/draw_plane.log"
    params: **figure_step("studies.color.figures.plane:draw", labelled=["English"], whole_groups=["berlin_kay"])


rule berlin_kay:
    """Berlin and Kay's languages, scored and drawn. It is not part of the default target."""
    input:
        rules.draw_berlin_kay_plane.output,
        "<results>/color/figures/berlin_kay",
