# Invented data: how often five villages gave each of eight objects each of six names.
# Which dialects, kinds of object and sets of synonyms best explain the names?
multivariate:
  analyses:
    dialects:
      table: examples/multivariate/naming.csv
      weight: count
      clusters: {dialect: 2, kind: 3, synonyms: 3}
      g_in: {dialect: village, kind: object, synonyms: term}
      g_out: {synonyms: [dialect, kind]}
      beta: 50
