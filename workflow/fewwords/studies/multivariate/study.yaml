title: The multivariate bottleneck
question: Can one principle cluster several variables at once, and keep what they say about each other?
citation: Friedman, Mosenzon, Slonim and Tishby (2001)
order: 60
tables:
  newsgroups/solutions: [multi_information, projection, two_forms]
  newsgroups/memberships: [first_split_*, religion_*, fixed_point]
  newsgroups/compressed: []
  newsgroups/descent: [convergence]
  tidy/groups: [messages, groups]
  hierarchy/solutions: []
  hierarchy/splits: []
  cluster_counts/solutions: []
  parallel/solutions: [parallel]
  census/solutions: ["*_clusters"]
  census/memberships: []
  census/shuffled: ["*_clusters"]
  triplets/solutions: []
  triplets/memberships: []
bibtex: |
  @misc{friedman2001,
    author = {Friedman, Nir and Mosenzon, Ori and Slonim, Noam and Tishby, Naftali},
    title = {Multivariate information bottleneck},
    year = {2001},
  }
