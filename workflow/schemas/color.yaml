type: object
additionalProperties: false
properties:
  variance: {$ref: "#/$defs/positive"}
  betas: {$ref: "#/$defs/betas"}
  max_words: {$ref: "#/$defs/max_words"}
  major_term_wins: {type: integer, minimum: 0}
  min_responses: {type: integer, minimum: 0}
  folds: {$ref: "#/$defs/folds"}
  fold_seed: {$ref: "#/$defs/seed"}
  rkk_restarts: {$ref: "#/$defs/restarts"}
  shown_languages: {type: array, minItems: 1, maxItems: 24, items: {type: [string, integer]}}
  emergence_beta: {type: number, exclusiveMinimum: 1, maximum: 2}
  added_folder: {$ref: "#/$defs/path"}
  added_join_survey: {type: boolean}
  added_pages: {type: integer, minimum: 0}
  reading: {$ref: "#/$defs/reading"}
