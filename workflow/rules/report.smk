"""Claims and the report. A study measures its findings before they meet the published values."""

from fewwords.report.sections import sections_of, templates_digest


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


use rule run_step as build_report with:
    """Put the claims, the figures and the explorers on one page that works offline."""
    input:
        claims=expand("<results>/{study}/claims.parquet", study=CLAIMING),
        figures=[file for study in STUDIES for file in getattr(rules, study).input if file.endswith(".png")],
        explorers=[f"<results>/explorers/{study}.json" for study in STUDIES if studies()[study].explorer],
    output: "<results>/report.html"
    log: "<logs>/build_report.log"
    params:
        **step(
            "report.page:build",
            sections=sections_of(STUDIES),
            results=RESULTS,
            synthetic=SYNTHETIC,
            digest=templates_digest(STUDIES),
        ),
