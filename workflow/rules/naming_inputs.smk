"""Which files and settings the rules of a naming domain use.

A domain's languages come in groups: its survey, whose `{group}` is empty, and for color also
`added/` and `berlin_kay/`. Only the survey shapes the needs and the frontiers.
"""

from fewwords.reading.cldf import naming_file

COLOR = config["color"]
OWN_DOMAINS = {
    name: config["domain_defaults"] | entry for name, entry in config["domains"].items() if entry
}
NAME_TAKEN = "domains: the name {!r} is taken by the workflow; choose another"
# Other names are checked once all rules are known. This one would be lost in the next line.
if "color" in OWN_DOMAINS:
    raise WorkflowError(NAME_TAKEN.format("color"))
DOMAINS = OWN_DOMAINS | {"color": COLOR | {"need": "li"}}
# The ways in which an entry gives its meanings, each with the settings that go with it.
MEANINGS_KINDS = {"probabilities": [], "coordinates": ["width", "dimensions"], "similarities": ["gamma"], "colors": ["variance"]}
HAS_ADDED = bool(dropped_files(COLOR["added_folder"]))
JOINED = HAS_ADDED and COLOR["added_join_survey"]
ADDED_GROUPS = ["added/"] if HAS_ADDED and not JOINED else []
ADDED_PAGES = ["<results>/color/figures/added"] if HAS_ADDED else []
if not HAS_ADDED:
    OUTDATED += ["color/added", "color/figures/added", "robustness/added"]
elif JOINED:
    OUTDATED += [f"color/added/{name}" for name in ("by_need", "encoders.parquet", "inclusion.parquet", "scores.parquet")]
SHOWS_ENGLISH = "english" in (str(name).casefold() for name in COLOR["shown_languages"])
ENGLISH_GROUPS = ["berlin_kay/"] if SHOWS_ENGLISH and not SYNTHETIC else []


wildcard_constraints:
    domain="|".join(DOMAINS),
    own="|".join(OWN_DOMAINS) or "(?!)",
    group="(?:added/|berlin_kay/)?",
    need=r"li|uniform|given|fold\d+",


def domain_of(wildcards):
    return wildcards.get("domain") or wildcards.own


def domain_setting(key):
    return lambda wildcards: DOMAINS[domain_of(wildcards)].get(key)


def needs_of(domain):
    """The names of a domain's needs. The first is the one its figures use."""
    folds = [f"fold{fold + 1}" for fold in range(DOMAINS[domain]["folds"])]
    known = {"li": ["li", "uniform", *folds], "uniform": ["uniform"]}
    return known.get(DOMAINS[domain]["need"].lower(), ["given", "uniform"])


def for_each_need(table):
    """A table under each need. Only the survey has folds."""

    def paths(wildcards):
        group = wildcards.get("group", "")
        needs = [need for need in needs_of(wildcards.domain) if not (group and need.startswith("fold"))]
        return [f"<results>/{wildcards.domain}/{group}by_need/{need}/{table}.parquet" for need in needs]

    return paths


def tidy_inputs(wildcards):
    """A group's responses and languages. The survey's include the added ones if those join it."""
    groups = [wildcards.group, *["added/"] * (JOINED and wildcards.domain == "color" and not wildcards.group)]
    return {
        table: [f"<results>/{wildcards.domain}/{group}tidy/{table}.parquet" for group in groups]
        for table in ("responses", "languages")
    }


def fold_inputs(wildcards):
    """The folds, for a job that has to do with one."""
    needs = [wildcards.need] if wildcards.get("need") else needs_of(wildcards.domain)
    used = not wildcards.get("group") and needs[-1].startswith("fold")
    return tables_in(wildcards.domain, "folds") if used else {}


def by_need(domain, need, table):
    return f"<results>/{domain}/by_need/{need}/{table}.parquet"


def stored_model(domain, need=None, traced=True):
    """The files of a `StoredModel`: its meanings and, for a need, its weights and its frontier."""
    stimuli = "tidy/chips" if domain == "color" else "stimuli"
    files = [f"<results>/{domain}/{table}.parquet" for table in (stimuli, "meanings")]
    tables = ["need", "frontier", "optimal_encoders"] if traced else ["need"]
    return files + [by_need(domain, need, table) for table in tables if need]


def stored_naming(domain, *tables):
    """The files of a `StoredNaming`: responses or encoders, and perhaps capacities."""
    return [f"<results>/{domain}/{table}.parquet" for table in ("stimuli", *tables)]


def first_need(wildcards):
    return needs_of(wildcards.own)[0]


def first_model(wildcards):
    return stored_model(wildcards.own, first_need(wildcards))


def all_groups(wildcards):
    groups = ["", *ADDED_GROUPS] if wildcards.domain == "color" else [""]
    return [f"<results>/{wildcards.domain}/{group}scores.parquet" for group in groups]


def scored_group(source):
    return "" if source == "added" and JOINED else f"{source}/"


def fitted_tables(groups):
    """What the maps of these color groups are drawn from."""
    tables = dict(encoders="encoders", languages="scores", models="by_need/li/models")
    return {
        name: [f"<results>/color/{group}{table}.parquet" for group in groups]
        for name, table in tables.items()
    }


def domain_files(key):
    return lambda wildcards: user_files(DOMAINS[wildcards.own][key])


def naming_files(domain):
    """A domain's naming files, with the form table in place of each CLDF folder."""
    names = DOMAINS[domain]["naming"]
    return user_files([str(naming_file(Path(name))) for name in ([names] if isinstance(names, str) else names)])


def meanings_kind(domain):
    return next(kind for kind in MEANINGS_KINDS if kind in DOMAINS[domain])


def meanings_files(domain):
    """The domain's table of meanings or, if its colors are the hex codes there, its naming files."""
    entry = DOMAINS[domain]
    return naming_files(domain) if entry.get("colors") == "hex" else user_files(entry[meanings_kind(domain)])


def meanings_entry(wildcards):
    """The part of a domain's entry that decides its meanings."""
    entry = {"variance": COLOR["variance"]} | DOMAINS[wildcards.own]
    kind = meanings_kind(wildcards.own)
    keys = [kind, *MEANINGS_KINDS[kind], *["reading"] * (entry[kind] == "hex")]
    return {key: entry.get(key) for key in keys}


def comparisons_of(domain):
    return {name: entry for name, entry in DOMAINS[domain].get("comparisons", {}).items() if entry}


def searched_setting(domain):
    """The number that shapes the domain's meanings; None if they are given as probabilities."""
    return next(iter(MEANINGS_KINDS[meanings_kind(domain)]), None)


def statistics_of(domain):
    """The tables of statistics that apply to a domain."""
    wanted = {
        "comparisons": comparisons_of(domain),
        "search": searched_setting(domain),
        "own_needs": DOMAINS[domain].get("language_needs"),
    }
    return ["intervals", "control_tests", "hard_frontier", "paradigms", "ranks", *filter(wanted.get, wanted)]


def domain_results(name):
    stems = ["plane", "scores", "maps", "gnid_ib_rkk", *["search"] * bool(searched_setting(name))]
    return [
        *(f"<results>/{name}/{path}" for path in ("table1.parquet", "methods.md", "figures/paradigms")),
        *figures_of(name, *stems).values(),
    ]


def checked_domain(name):
    """A domain's name, unless a target or a results folder has it, or one of its files is missing."""
    if name.lower() in {"all", "about", "demo", "logs", "sources", "provenance", "explorers", *(known.name for known in workflow.rules)}:
        raise WorkflowError(NAME_TAKEN.format(name))
    entry = DOMAINS[name]
    meanings_files(name)
    naming_files(name)
    user_files(entry.get("language_needs", []))
    if "given" in needs_of(name):
        user_files(entry["need"])
    return name
