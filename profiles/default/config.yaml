# Snakemake applies these options to every run of this workflow.

# Finish the studies that can finish, and pick up after an interrupted run.
keep-going: true
rerun-incomplete: true
# Snakemake's lock outlives a killed run. The workflow holds one that does not.
nolock: true
# The default scheduler starts a solver for every choice of jobs.
scheduler: greedy
