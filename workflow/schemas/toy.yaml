type: object
additionalProperties: false
properties:
  circle:
    type: object
    additionalProperties: false
    properties:
      widths:
        type: array
        minItems: 1
        maxItems: 12
        uniqueItems: true
        items: {type: number, minimum: 0.05, maximum: 16}
      needs:
        type: object
        maxProperties: 6
        propertyNames: {type: string}
        additionalProperties: {type: [array, "null"], minItems: 16, maxItems: 16, items: {$ref: "#/$defs/positive"}}
  merges:
    type: object
    additionalProperties: false
    properties:
      tables: {type: array, maxItems: 12, uniqueItems: true, items: {$ref: "#/$defs/path"}}
      steps: {type: integer, minimum: 3, maximum: 1001}
