"""Which files and settings the rules of the multivariate study use."""

MULTIVARIATE = config["multivariate"]
OWN_ANALYSES = {name: entry for name, entry in MULTIVARIATE["analyses"].items() if entry}
MULTIVARIATE_FIGURES = figures_of(
    "multivariate", "first_split", "sorted", "compressed", "top_words", "hierarchy", "information_kept", "census", "triplets"
)
for name, entry in OWN_ANALYSES.items():
    if entry.get("search") != "annealing":
        OUTDATED += [f"multivariate/own/{name}/figures/hierarchy.{suffix}" for suffix in ("png", "pdf", "svg")]


wildcard_constraints:
    analysis="|".join(OWN_ANALYSES) or "(?!)",


def multivariate_table(name):
    return f"<results>/multivariate/{name}.parquet"


def clustering_tables(folder, *others):
    """The tables that every analysis has, and some others, by name."""
    return tables_in(f"multivariate/{folder}", "solutions", "memberships", "compressed", *others)


def multivariate_settings(*keys):
    """These settings of the study, and the seed."""
    return {key: MULTIVARIATE[key] for key in keys} | {"seed": config["seed"]}


def own_analysis_figures():
    return [
        figure(f"<results>/multivariate/own/{name}/figures/{stem}")
        for name, entry in OWN_ANALYSES.items()
        for stem in ["members", "compressed", *["hierarchy"] * (entry.get("search") == "annealing")]
    ]
