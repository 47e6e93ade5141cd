"""Claims: a study measures its findings, and only then are they set beside published values."""


rule judge_claims:
    """Compare a study's findings with the published values."""
    input:
        findings="<results>/{study}/findings.parquet",
        published=user_files(config["claims"]),
    output:
        table="<results>/{study}/claims.parquet",
        readable="<results>/{study}/claims.md",
    log: "<logs>/{study}/claims.log"
    params: **step("claims:judge", study=wildcard("study"), synthetic=SYNTHETIC)
    resources: **budget()
    conda: ENVIRONMENT
    shell: RUN_STEP


rule join_claims:
    """Join the claims of all studies."""
    input: claims=expand("<results>/{study}/claims.parquet", study=STUDIES)
    output:
        table="<results>/claims.parquet",
        readable="<results>/claims.md",
    log: "<logs>/claims.log"
    params: **step("claims:join")
    resources: **budget()
    conda: ENVIRONMENT
    shell: RUN_STEP
