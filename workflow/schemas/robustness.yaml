type: object
additionalProperties: false
properties:
  resamples: {type: integer, minimum: 20, maximum: 100000}
  confidence: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
  pool_sizes: {type: array, minItems: 2, uniqueItems: true, items: {type: integer, minimum: 1}}
  pool_draws: {type: integer, minimum: 1, maximum: 200}
  variances: {type: array, items: {$ref: "#/$defs/positive"}}
  fold_seeds: {type: array, items: {$ref: "#/$defs/seed"}}
  optimality_checks: {type: integer, minimum: 1}
  controls: {type: integer, minimum: 1, maximum: 1000}
  shuffles: {type: integer, minimum: 19, maximum: 100000}
