"""What joins Snakemake to the library: settings, jobs and raw files."""
