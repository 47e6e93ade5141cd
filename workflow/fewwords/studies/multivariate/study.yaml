title: The multivariate bottleneck
question: Can one principle cluster several variables at once, and keep what they say about each other?
citation: Friedman, Mosenzon, Slonim and Tishby (2001)
order: 60
bibtex: |
  @misc{friedman2001,
    author = {Friedman, Nir and Mosenzon, Ori and Slonim, Noam and Tishby, Naftali},
    title = {Multivariate information bottleneck},
    year = {2001},
  }
