"""What all rule files share."""

import atexit
import gc
import logging
import os
import sys

# A checkout runs its own library, installed or not.
LIBRARY = str(Path(workflow.basedir, "workflow"))
sys.path.insert(0, LIBRARY)

from snakemake.exceptions import WorkflowError
from snakemake.settings.types import DeploymentMethod

from fewwords.pipeline import environment, jobs, settings, workspace
from fewwords.pipeline.dropped import dropped_digest, dropped_files
from fewwords.pipeline.studies import studies
from fewwords.pipeline.supervisor import Supervisor, plain_errors


# A last collection over all that Snakemake has loaded would delay every run's end.
atexit.register(gc.freeze)
# On a full disk Snakemake cannot write its log either, and would print a traceback for each line.
logging.raiseExceptions = False
logger.addFilter(plain_errors)

settings.validate(config)
settings.check_added_folders(config)

SYNTHETIC = config["synthetic"]
STUDIES = ["color"] if SYNTHETIC else config["studies"]
CLAIMING = [study for study in STUDIES if studies()[study].claims]
RESULTS = Path(config["results"], "demo" if SYNTHETIC else "").as_posix()
# Rule files add the results that no job asks for any more, which Snakemake would keep.
OUTDATED = []
USES_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
FORMATS = list(dict.fromkeys(["png", *config["figures"]["formats"]]))

os.environ["FEWWORDS_PYTHON"] = "python" if USES_CONDA else sys.executable
SEARCH_PATH = os.pathsep.join(filter(None, [LIBRARY, os.getenv("PYTHONPATH")]))
os.environ["PYTHONPATH"] = SEARCH_PATH
# Snakemake takes PYTHONPATH away from a job in a conda environment, so the job sets it from this.
os.environ["FEWWORDS_PATH"] = str(environment.library_alone(Path(".snakemake"))) if USES_CONDA else SEARCH_PATH
# In the environment, not in params: where a checked file came from changes no result.
os.environ.setdefault("FEWWORDS_MIRRORS", os.pathsep.join(config["mirrors"]))


envvars:
    "FEWWORDS_PYTHON",
    "FEWWORDS_PATH",
    "FEWWORDS_MIRRORS",
    "PYTHONPATH",


pathvars:
    results=RESULTS,
    logs=f"{RESULTS}/logs",


wildcard_constraints:
    collection=r"\w+",
    study=r"\w+",


workspace.check_writable(Path(RESULTS))
Supervisor(workflow, Path(RESULTS), OUTDATED).watch()


def step(function, **arguments):
    """The params of a rule that calls `function`. An argument may be a function of wildcards."""

    def described(wildcards):
        values = {k: v(wildcards) if callable(v) else v for k, v in arguments.items()}
        return jobs.describe_step(function, values, RESULTS, SYNTHETIC)

    return dict(step=described, files=lambda wildcards, input, output: jobs.describe_files(input, output))


def figure_step(function, **arguments):
    """Like `step`, for a function that draws."""
    return step(function, dpi=config["figures"]["dpi"], **arguments)


def figure(stem):
    """A figure's files, one for each format."""
    return [f"{stem}.{suffix}" for suffix in FORMATS]


def tables_in(folder, *names):
    """Some result tables of one folder, by name."""
    return {name: f"<results>/{folder}/{name}.parquet" for name in names}


def figures_of(study, *names):
    """Some figures of one study, by name."""
    return {name: figure(f"<results>/{study}/figures/{name}") for name in names}


def budget(mem_mb=1000, minutes=10):
    """What a cluster should reserve for a job."""
    return dict(mem_mb=mem_mb, runtime=minutes)


def wildcard(name):
    return lambda wildcards: wildcards[name]


def user_files(setting):
    """The files that a setting names, to pass to `step`, or an error that says which is missing."""
    names = [setting] if isinstance(setting, str) else setting
    return jobs.UserFiles(settings.table_path(name) for name in names)
