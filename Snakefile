from snakemake.utils import min_version

min_version("9.20")


# Settings: the shipped defaults, then this folder's own, then --configfile, then --config.
configfile: Path(workflow.basedir, "config", "config.yaml")


if Path("config/config.yaml").exists():

    configfile: "config/config.yaml"


include: "workflow/rules/common.smk"
include: "workflow/rules/defaults.smk"
include: "workflow/rules/naming_inputs.smk"
include: "workflow/rules/fetch.smk"
include: "workflow/rules/naming.smk"


# Each study that declares itself, in workflow/fewwords/studies/NAME/study.yaml, has a rule file.
for study in studies():

    include: f"workflow/rules/{study}.smk"


include: "workflow/rules/added.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/domain_statistics.smk"
include: "workflow/rules/domains.smk"


rule all:
    """Every study in the `studies` setting, their claims, the report, and your own domains."""
    default_target: True
    input:
        [getattr(rules, study).input for study in STUDIES],
        rules.join_claims.output if CLAIMING else [],
        rules.build_report.output if SECTIONS else [],
        rules.domains.input,
