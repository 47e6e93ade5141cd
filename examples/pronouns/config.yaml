# An invented typology. Run it with:
#   fewwords run pronouns --configfile examples/pronouns/config.yaml
domains:
  pronouns:
    coordinates: examples/pronouns/meanings.csv
    width: 0.4
    naming: examples/pronouns/pronouns.csv
