"""What every rule that does work inherits, by `use rule run_step as NAME with:`."""


rule run_step:
    """The pattern of the other rules: call the function that `params` names. It is not a target."""
    log: "<logs>/run_step.log"
    threads: 1
    resources: **budget()
    conda: environment.self_contained(Path(".snakemake")) if USES_CONDA else environment.SHIPPED
    shell:
        f"echo {jobs.LOG_HEAD} > {{log:q}}; "
        'PYTHONPATH="$FEWWORDS_PATH" "$FEWWORDS_PYTHON" -P -m fewwords.pipeline.start '
        "{params.step:q} {params.files:q} >&2 2>> {log:q}"
