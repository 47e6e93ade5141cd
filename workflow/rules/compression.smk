"""Codes and cross-entropy, Shannon (1951), and Benedetto, Caglioti and Loreto (2002)."""

COMPRESSION = config["compression"]
FAMILIES = lambda wildcards: user_files(COMPRESSION["families"])
ZIPPERS = ["deflate", "predictor", "adaptive"]
CODE_TABLES = tables_in("compression/codes", "code", "messages", "blocks", "cross_entropy", "losses")
ENGLISH_TABLES = tables_in("compression/english", "ngrams", "guesses", "reduced", "letter_codes", "distillation")
ZIPPING_TABLES = dict(
    families=[
        f"<results>/compression/trees/{variant}/families.parquet"
        for variant in ("deflate_folded", "deflate_plain", "predictor_folded")
    ],
    recognition="<results>/compression/recognition.parquet",
    authorship=expand("<results>/compression/authorship/{zipper}.parquet", zipper=ZIPPERS),
)


wildcard_constraints:
    zipper="|".join(ZIPPERS),


use rule run_step as demonstrate_codes with:
    """Build and try prefix codes, cross-entropies and losses. This needs no download."""
    output: **CODE_TABLES
    log: "<logs>/compression/demonstrate_codes.log"
    params: **step("studies.compression.codes:demonstrate", commands=COMPRESSION["commands"], seed=config["seed"])


use rule run_step as measure_english with:
    """Count n-grams, play the guessing game, and distil a student."""
    input: sources="<results>/sources/novels.parquet"
    output: **ENGLISH_TABLES
    log: "<logs>/compression/measure_english.log"
    params:
        **step(
            "studies.compression.english:measure",
            test_novel=COMPRESSION["test_novel"],
            test_symbols=COMPRESSION["test_symbols"],
            student_novel=COMPRESSION["student_novel"],
            student_symbols=COMPRESSION["student_symbols"],
            smoothing=COMPRESSION["smoothing"],
        ),
    resources: **budget(mem_mb=1500)


use rule run_step as grow_language_tree with:
    """Join the languages by their distances, and score the tree against the families."""
    input: sources="<results>/sources/udhr.parquet"
    output:
        distances="<results>/compression/trees/{zipper}_{form}/distances.parquet",
        nodes="<results>/compression/trees/{zipper}_{form}/nodes.parquet",
        families="<results>/compression/trees/{zipper}_{form}/families.parquet",
        newick="<results>/compression/trees/{zipper}_{form}/tree.nwk",
    wildcard_constraints:
        zipper="deflate|predictor",
        form="folded|plain",
    log: "<logs>/compression/tree_{zipper}_{form}.log"
    params: **step("studies.compression.languages:grow_tree", families=FAMILIES, method=wildcard("zipper"), form=wildcard("form"))
    priority: 1


use rule run_step as recognize_languages with:
    """Recognize the language of held-out snippets."""
    input: sources="<results>/sources/udhr.parquet"
    output: "<results>/compression/recognition.parquet"
    log: "<logs>/compression/recognize_languages.log"
    params: **step("studies.compression.languages:recognize", families=FAMILIES, lengths=sorted(COMPRESSION["snippet_lengths"]))


use rule run_step as attribute_novels with:
    """Attribute each novel to the author of its nearest neighbor."""
    input: sources="<results>/sources/novels.parquet"
    output: "<results>/compression/authorship/{zipper}.parquet"
    log: "<logs>/compression/authorship_{zipper}.log"
    params: **step("studies.compression.authorship:attribute", method=wildcard("zipper"))
    priority: 1


use rule run_step as compress_novels with:
    """Compress and restore novels with the predictor and with common tools."""
    input: sources="<results>/sources/novels.parquet"
    output: "<results>/compression/sizes.parquet"
    log: "<logs>/compression/compress_novels.log"
    params: **step("studies.compression.sizes:compare", novels=COMPRESSION["compressed_novels"])


use rule run_step as measure_compression_findings with:
    """Measure what the sources claim, from the result tables."""
    input:
        **CODE_TABLES,
        **{table: path for table, path in ENGLISH_TABLES.items() if table != "guesses"},
        **ZIPPING_TABLES,
        sizes="<results>/compression/sizes.parquet",
    output: "<results>/compression/findings.parquet"
    log: "<logs>/compression/measure_findings.log"
    params: **step("studies.compression.findings:measure")


use rule run_step as draw_codes with:
    """Draw the codes, and cross-entropy as a loss."""
    input: **CODE_TABLES
    output: **figures_of("compression", "codes", "cross_entropy")
    log: "<logs>/compression/draw_codes.log"
    params: **figure_step("studies.compression.figures.codes:draw")


use rule run_step as draw_english_entropy with:
    """Draw the entropy of English, the guessing game and distillation."""
    input: **ENGLISH_TABLES
    output: **figures_of("compression", "english", "distillation")
    log: "<logs>/compression/draw_english_entropy.log"
    params: **figure_step("studies.compression.figures.english:draw")


use rule run_step as draw_language_tree with:
    """Draw the tree of the folded texts."""
    input: nodes="<results>/compression/trees/{zipper}_folded/nodes.parquet"
    output: figure("<results>/compression/figures/tree_{zipper}")
    log: "<logs>/compression/draw_tree_{zipper}.log"
    params: **figure_step("studies.compression.figures.tree:draw")


use rule run_step as draw_zipping with:
    """Draw DEFLATE beside the predictor on all three tasks."""
    input: **ZIPPING_TABLES
    output: figure("<results>/compression/figures/zipping")
    log: "<logs>/compression/draw_zipping.log"
    params: **figure_step("studies.compression.figures.zipping:draw")


use rule run_step as draw_compressed_sizes with:
    """Draw the size of each novel under each compressor."""
    input: sizes="<results>/compression/sizes.parquet"
    output: figure("<results>/compression/figures/sizes")
    log: "<logs>/compression/draw_compressed_sizes.log"
    params: **figure_step("studies.compression.figures.sizes:draw")


rule compression:
    """Every table, figure and claim of the compression study, but for the language model's."""
    input:
        "<results>/compression/claims.parquet",
        rules.draw_codes.output,
        rules.draw_english_entropy.output,
        expand(rules.draw_language_tree.output, zipper=["deflate", "predictor"]),
        rules.draw_zipping.output,
        rules.draw_compressed_sizes.output,


use rule run_step as predict_sentence with:
    """Give the information of each token of a sentence."""
    output: "<results>/compression/language_model/sentence.parquet"
    log: "<logs>/compression/predict_sentence.log"
    params:
        **step(
            "studies.compression.model_study:read_sentence",
            model=COMPRESSION["language_model"]["name"],
            sentence=COMPRESSION["language_model"]["sentence"],
        ),
    resources: **budget(mem_mb=4000)


use rule run_step as predict_passage with:
    """Let a language model read, guess, compress and restore a passage."""
    input: sources="<results>/sources/novels.parquet"
    output: **tables_in("compression/language_model", "tokens", "summary", "sizes")
    log: "<logs>/compression/predict_passage.log"
    params:
        **step(
            "studies.compression.model_study:read_passage",
            model=COMPRESSION["language_model"]["name"],
            novel=COMPRESSION["test_novel"],
            characters=COMPRESSION["language_model"]["characters"],
        ),
    resources: **budget(mem_mb=4000, minutes=120)


use rule run_step as draw_language_model with:
    """Draw the sentence's information and the passage's compressed sizes."""
    input: **tables_in("compression/language_model", "sentence", "summary", "sizes")
    output: figure("<results>/compression/figures/language_model")
    log: "<logs>/compression/draw_language_model.log"
    params: **figure_step("studies.compression.figures.sizes:draw_language_model")


rule compression_language_model:
    """A real language model as the predictor. This needs the extra `language-model`."""
    input: rules.draw_language_model.output
