"""Raw files are never a rule's output, because Snakemake deletes outputs before it reruns a job."""

from fewwords.pipeline.sources import sources_digest

[SOURCES] = user_files(config["sources"])


use rule run_step as fetch with:
    """Bring one collection of raw files into data/raw, and list them with their checksums."""
    output: "<results>/sources/{collection}.parquet"
    log: "<logs>/fetch/{collection}.log"
    params:
        **step(
            "pipeline.fetch:fetch_collection",
            table=str(SOURCES),
            collection=wildcard("collection"),
            digest=lambda wildcards: sources_digest(SOURCES, wildcards.collection),
        ),
    localrule: True
    resources: **budget(minutes=60)
