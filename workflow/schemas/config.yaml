# The meaning and default of each setting are in config/config.yaml.
# A study's own settings are described in the file named after it, beside this one.
$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
properties:
  studies:
    # Its items are the names of the studies that declare themselves.
    type: [array, "null"]
    uniqueItems: true
  results: {$ref: "#/$defs/path"}
  mirrors: {type: array, items: {$ref: "#/$defs/path"}}
  sources: {$ref: "#/$defs/path"}
  claims: {$ref: "#/$defs/path"}
  synthetic: {type: boolean}
  seed: {$ref: "#/$defs/seed"}
  figures:
    type: object
    additionalProperties: false
    properties:
      formats: {type: array, items: {enum: [png, pdf, svg]}}
      dpi: {type: integer, minimum: 50, maximum: 1200}

$defs:
  path: {type: string, minLength: 1}
  seed: {type: integer, minimum: 0}
  positive: {type: number, exclusiveMinimum: 0}
  max_words: {type: [integer, "null"], minimum: 1}
  folds: {type: integer, minimum: 2, maximum: 200}
  restarts: {type: integer, minimum: 1, maximum: 5000}
  betas:
    type: [array, "null"]
    minItems: 1
    items:
      type: object
      additionalProperties: false
      required: [start, stop, steps, spacing]
      properties:
        start: {$ref: "#/$defs/positive"}
        stop: {$ref: "#/$defs/positive"}
        steps: {type: integer, minimum: 1, maximum: 100000}
        spacing: {enum: [linear, log]}
  reading:
    type: object
    additionalProperties:
      type: [object, "null"]
      additionalProperties: false
      properties:
        layout: {enum: [responses, counts, speakers]}
        sheet: {type: string}
        chip: {type: string}
        meaning: {type: string}
        term: {type: string}
        speaker: {type: string}
        language: {type: string}
        count: {type: string}
        encoding: {type: string}
        where: {type: [string, array, object]}
        missing: {type: [string, integer, array], items: {type: [string, integer]}}
        split: {type: [string, array], items: {type: string}}
        keep_case: {type: boolean}
        numbering: {enum: [survey, from_zero, grid]}
        other_meanings: {enum: [refuse, skip]}
        nearest_chip: {type: boolean}
