name: fewwords
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  # Snakemake is not on conda-forge, and one list of versions serves both kinds of environment.
  - pip:
      - -r requirements.txt
