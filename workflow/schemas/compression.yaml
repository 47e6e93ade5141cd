type: object
additionalProperties: false
properties:
  commands: {type: integer, minimum: 10000, maximum: 10000000}
  test_novel: {type: string}
  test_symbols: {type: integer, minimum: 100}
  smoothing: {$ref: "#/$defs/positive"}
  student_novel: {type: string}
  student_symbols: {type: array, minItems: 1, uniqueItems: true, items: {type: integer, minimum: 1}}
  families: {$ref: "#/$defs/path"}
  snippet_lengths:
    {type: array, minItems: 1, uniqueItems: true, items: {type: integer, minimum: 1, maximum: 200}}
  compressed_novels: {type: array, minItems: 1, uniqueItems: true, items: {type: string}}
  language_model:
    type: object
    additionalProperties: false
    properties:
      name: {type: string, minLength: 1}
      sentence: {type: string, minLength: 1, maxLength: 300}
      characters: {type: integer, minimum: 100, maximum: 50000}
