# An invented experiment. Run it with:
#   fewwords run blues --configfile examples/two_groups/config.yaml
domains:
  blues:
    colors: examples/two_groups/colors.csv
    naming: examples/two_groups/responses.csv
    # Score the two generations apart, as if each were a language.
    reading: {responses.csv: {language: generation}}
    comparisons:
      generations: {first: older, second: younger}
