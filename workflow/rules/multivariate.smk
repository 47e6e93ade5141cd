"""Friedman, Mosenzon, Slonim and Tishby (2001), and users' own graphs on their own tables."""


include: "multivariate_inputs.smk"


use rule run_step as tidy_newsgroups with:
    """Count each word in each newsgroup."""
    input: sources="<results>/sources/newsgroups.parquet"
    output:
        counts=multivariate_table("tidy/word_counts"),
        groups=multivariate_table("tidy/groups"),
    log: "<logs>/multivariate/tidy_newsgroups.log"
    params:
        **step(
            "studies.multivariate.corpora:tidy_newsgroups",
            min_messages=MULTIVARIATE["min_messages"],
            max_messages=MULTIVARIATE["max_messages"],
        ),


use rule run_step as tidy_census with:
    """Count people by age and education."""
    input: sources="<results>/sources/census.parquet"
    output: multivariate_table("tidy/census")
    log: "<logs>/multivariate/tidy_census.log"
    params: **step("studies.multivariate.corpora:tidy_census")


use rule run_step as tidy_triplets with:
    """Count runs of three common words in Jane Eyre."""
    input: sources="<results>/sources/novels.parquet"
    output: multivariate_table("tidy/triplets")
    log: "<logs>/multivariate/tidy_triplets.log"
    params:
        **step(
            "studies.multivariate.corpora:tidy_triplets",
            middle_words=MULTIVARIATE["middle_words"],
            side_words=MULTIVARIATE["side_words"],
        ),


use rule run_step as cluster_newsgroups with:
    """Find the first split of words and groups, and the full solution."""
    input: counts=multivariate_table("tidy/word_counts")
    output: **clustering_tables("newsgroups", "descent")
    log: "<logs>/multivariate/cluster_newsgroups.log"
    params:
        **step(
            "studies.multivariate.analyses:cluster_newsgroups",
            **multivariate_settings("words", "sizes", "beta", "restarts"),
        ),


use rule run_step as grow_newsgroup_hierarchy with:
    """Anneal and agglomerate the words and groups."""
    input: counts=multivariate_table("tidy/word_counts")
    output: **clustering_tables("hierarchy", "steps", "splits", "merges")
    log: "<logs>/multivariate/grow_newsgroup_hierarchy.log"
    params: **step("studies.multivariate.analyses:grow_hierarchy", **multivariate_settings("words", "sizes", "beta"))


use rule run_step as vary_newsgroup_cluster_count with:
    """Measure the information kept at each number of clusters."""
    input: counts=multivariate_table("tidy/word_counts")
    output: **clustering_tables("cluster_counts")
    log: "<logs>/multivariate/vary_newsgroup_cluster_count.log"
    params:
        **step(
            "studies.multivariate.analyses:vary_cluster_count",
            restarts=MULTIVARIATE["series_restarts"],
            **multivariate_settings("words", "cluster_counts"),
        ),


use rule run_step as cluster_newsgroups_in_parallel with:
    """Find several binary clusterings of the groups at once."""
    input: counts=multivariate_table("tidy/word_counts")
    output: **clustering_tables("parallel")
    log: "<logs>/multivariate/cluster_newsgroups_in_parallel.log"
    params:
        **step(
            "studies.multivariate.analyses:cluster_in_parallel",
            variables=MULTIVARIATE["parallel_variables"],
            restarts=MULTIVARIATE["series_restarts"],
            **multivariate_settings("words", "beta"),
        ),


use rule run_step as cluster_census with:
    """Cluster age, education and both."""
    input: counts=multivariate_table("tidy/census")
    output: **clustering_tables("census", "shuffled")
    log: "<logs>/multivariate/cluster_census.log"
    params:
        **step(
            "studies.multivariate.analyses:cluster_census",
            cluster_counts=sorted({*MULTIVARIATE["cluster_counts"], MULTIVARIATE["census_shown"]}),
            restarts=MULTIVARIATE["series_restarts"],
            seed=config["seed"],
        ),


use rule run_step as cluster_triplets with:
    """Cluster the words before and after a common word."""
    input: counts=multivariate_table("tidy/triplets")
    output: **clustering_tables("triplets")
    log: "<logs>/multivariate/cluster_triplets.log"
    params:
        **step(
            "studies.multivariate.analyses:cluster_triplets",
            sizes=MULTIVARIATE["triplet_sizes"],
            **multivariate_settings("beta", "restarts"),
        ),


use rule run_step as measure_multivariate_findings with:
    """Measure what the source claims, from the result tables."""
    input:
        counts=multivariate_table("tidy/word_counts"),
        groups=multivariate_table("tidy/groups"),
        parallel=multivariate_table("parallel/solutions"),
        census=multivariate_table("census/solutions"),
        shuffled=multivariate_table("census/shuffled"),
        **clustering_tables("newsgroups", "descent"),
    output: multivariate_table("findings")
    log: "<logs>/multivariate/measure_findings.log"
    params: **step("studies.multivariate.findings:measure")


use rule run_step as draw_multivariate_figures with:
    """Draw the sorted and compressed tables, the hierarchy and the clusters' members."""
    input:
        words=multivariate_table("tidy/word_counts"),
        people=multivariate_table("tidy/census"),
        memberships=[
            multivariate_table(f"{folder}/memberships") for folder in ("newsgroups", "hierarchy", "census", "triplets")
        ],
        compressed=multivariate_table("newsgroups/compressed"),
        curve=multivariate_table("cluster_counts/solutions"),
        parallel=multivariate_table("parallel/solutions"),
        census=multivariate_table("census/solutions"),
        hierarchy=multivariate_table("hierarchy/solutions"),
        splits=multivariate_table("hierarchy/splits"),
    output: **MULTIVARIATE_FIGURES
    log: "<logs>/multivariate/draw_figures.log"
    params: **figure_step("studies.multivariate.figures:draw_study", census_shown=MULTIVARIATE["census_shown"])


use rule run_step as cluster_own_table with:
    """Solve a user's own graphs on their own table."""
    output: **clustering_tables("own/{analysis}", "splits", "merges")
    log: "<logs>/multivariate/own/{analysis}/cluster.log"
    params:
        **step(
            "studies.multivariate.own:analyse",
            table=lambda wildcards: user_files(OWN_ANALYSES[wildcards.analysis]["table"]),
            name=wildcard("analysis"),
            entry=lambda wildcards: OWN_ANALYSES[wildcards.analysis],
            seed=config["seed"],
        ),
    resources: **budget(2000, minutes=60)


use rule run_step as draw_own_clusters with:
    """Draw the members and the compressed tables of a user's clusters."""
    input:
        memberships=multivariate_table("own/{analysis}/memberships"),
        compressed=multivariate_table("own/{analysis}/compressed"),
    output:
        members=figure("<results>/multivariate/own/{analysis}/figures/members"),
        compressed=figure("<results>/multivariate/own/{analysis}/figures/compressed"),
    log: "<logs>/multivariate/own/{analysis}/draw_clusters.log"
    params: **figure_step("studies.multivariate.figures:draw_own", analysis=wildcard("analysis"))
    resources: **budget(2000)


use rule run_step as draw_own_hierarchy with:
    """Draw the hierarchy of a user's annealed clusters."""
    input:
        splits=multivariate_table("own/{analysis}/splits"),
        solutions=multivariate_table("own/{analysis}/solutions"),
        memberships=multivariate_table("own/{analysis}/memberships"),
    output: figure("<results>/multivariate/own/{analysis}/figures/hierarchy")
    log: "<logs>/multivariate/own/{analysis}/draw_hierarchy.log"
    params: **figure_step("studies.multivariate.figures:draw_hierarchy", analysis=wildcard("analysis"))
    resources: **budget(2000)


rule multivariate_own:
    """Your own entries of `multivariate.analyses`. Needs no download."""
    input:
        own_analysis_figures(),
        [list(clustering_tables(f"own/{name}").values()) for name in OWN_ANALYSES],


rule multivariate:
    """Every table, figure and claim of the multivariate study, and your own analyses."""
    input:
        multivariate_table("claims"),
        list(MULTIVARIATE_FIGURES.values()),
        rules.multivariate_own.input,
