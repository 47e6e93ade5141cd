"""Color languages from outside the survey. Each group has its own folder, and is scored on the
survey's frontiers by the rules of naming.smk."""


use rule run_step as read_added with:
    """Read the user's own files."""
    input: model=stored_model("color")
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
    resources: **budget(2000)


use rule run_step as read_berlin_kay with:
    """Read Berlin and Kay's 20 languages."""
    input:
        model=stored_model("color"),
        sources="<results>/sources/berlin_kay.parquet",
    output:
        responses="<results>/color/berlin_kay/tidy/responses.parquet",
        languages="<results>/color/berlin_kay/tidy/languages.parquet",
    log: "<logs>/color/berlin_kay/read.log"
    params: **step("studies.color.added:read_berlin_kay")


use rule run_step as draw_pages with:
    """Draw a Figure 4 page for each language of a group."""
    input:
        unpack(lambda wildcards: fitted_tables([scored_group(wildcards.source)])),
        model=stored_model("color", "li", traced=False),
    output: directory("<results>/color/figures/{source,added|berlin_kay}")
    log: "<logs>/color/{source}/draw_pages.log"
    params:
        **figure_step(
            "studies.color.figures.maps:draw_pages",
            source=wildcard("source"),
            most=COLOR["added_pages"],
            formats=FORMATS,
        ),
    resources: **budget(minutes=30)


use rule run_step as draw_berlin_kay_plane with:
    """Draw the information plane with all of Berlin and Kay's languages."""
    input:
        model=stored_model("color", "li"),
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
