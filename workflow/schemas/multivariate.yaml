type: object
additionalProperties: false
properties:
  beta: {type: number, minimum: 1, maximum: 1000000}
  restarts: {$ref: "#/$defs/restarts"}
  series_restarts: {$ref: "#/$defs/restarts"}
  min_messages: {type: integer, minimum: 1}
  max_messages: {type: [integer, "null"], minimum: 1}
  words: {type: integer, minimum: 2, maximum: 5000}
  sizes: &pair
    type: array
    minItems: 2
    maxItems: 2
    items: &count {type: integer, minimum: 2, maximum: 40}
  cluster_counts: {type: array, minItems: 1, uniqueItems: true, items: *count}
  parallel_variables: {type: integer, minimum: 2, maximum: 8}
  census_shown: *count
  middle_words: {type: integer, minimum: 2}
  side_words: {type: integer, minimum: 2}
  triplet_sizes: *pair
  analyses:
    type: object
    propertyNames:
      type: string
      description: an analysis's name is a folder, so use letters, digits and underscores
      pattern: "^[A-Za-z][A-Za-z0-9_]*$"
    additionalProperties:
      type: [object, "null"]
      additionalProperties: false
      required: [table, clusters, g_in, g_out]
      properties:
        table: {$ref: "#/$defs/path"}
        sheet: {type: string}
        axes: {type: array, minItems: 2, maxItems: 2, uniqueItems: true, items: {type: string}}
        weight: {type: [string, "null"]}
        clusters:
          type: object
          minProperties: 1
          additionalProperties: {type: integer, minimum: 1}
        g_in: &graph
          type: object
          minProperties: 1
          additionalProperties:
            {type: [string, array], minLength: 1, minItems: 1, items: {type: string}}
        g_out: *graph
        beta: {$ref: "#/$defs/positive"}
        gamma: {$ref: "#/$defs/positive"}
        search: {enum: [restarts, annealing, agglomeration]}
        restarts: {$ref: "#/$defs/restarts"}
      if: {type: object}
      then:
        description: >-
          give either axes, to name the rows and columns of a two-way table, or weight, to name
          the column of counts in a table of records (null if each row counts once)
        oneOf: [{required: [axes]}, {required: [weight]}]
