type: object
additionalProperties: false
properties:
  need: {$ref: "#/$defs/path"}
  betas: {$ref: "#/$defs/betas"}
  max_words: {$ref: "#/$defs/max_words"}
  major_term_wins: {type: integer, minimum: 0}
  min_responses: {type: integer, minimum: 0}
  folds: {$ref: "#/$defs/folds"}
  fold_seed: {$ref: "#/$defs/seed"}
  rkk_restarts: {$ref: "#/$defs/restarts"}
  controls: {type: integer, minimum: 1, maximum: 1000}
  reading: {$ref: "#/$defs/reading"}
  resamples: {type: integer, minimum: 2, maximum: 100000}
  confidence: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
  shuffles: {type: integer, minimum: 19, maximum: 100000}
  search: {type: [array, "null"], maxItems: 1000, items: {$ref: "#/$defs/positive"}}
