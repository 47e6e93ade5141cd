"""Claims and the report. A study measures its findings before they meet the published values."""

from fewwords.report.sections import section_files, templates_digest


use rule run_step as judge_claims with:
    """Compare a study's findings with the published values."""
    input: findings="<results>/{study}/findings.parquet"
    output:
        table="<results>/{study}/claims.parquet",
        readable="<results>/{study}/claims.md",
    log: "<logs>/{study}/claims.log"
    params: **step("claims:judge", published=user_files(config["claims"]), study=wildcard("study"), synthetic=SYNTHETIC)


use rule run_step as join_claims with:
    """Join the claims of all studies."""
    input: claims=expand("<results>/{study}/claims.parquet", study=CLAIMING)
    output:
        table="<results>/claims.parquet",
        readable="<results>/claims.md",
    log: "<logs>/claims.log"
    params: **step("claims:join")


SECTIONS = {
    name: section_files(
        name,
        flatten([domain_results(name), *tables_in(name, "stimuli", "inclusion", "languages", "controls", *statistics_of(name)).values()]),
        RESULTS,
    )
    for name in OWN_DOMAINS
} | {name: section_files(name, getattr(rules, name).input, RESULTS) for name in STUDIES}


use rule run_step as build_report with:
    """Put the studies and the user's own domains on one page that works offline."""
    input: files=list(dict.fromkeys(f"<results>/{file}" for files in SECTIONS.values() for file in files))
    output: "<results>/report.html"
    log: "<logs>/build_report.log"
    params:
        **step(
            "report.page:build",
            sections=SECTIONS,
            results=RESULTS,
            synthetic=SYNTHETIC,
            digest=templates_digest(SECTIONS),
        ),
