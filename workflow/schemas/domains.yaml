# An entry also takes every key of domain_defaults.yaml.
type: object
propertyNames:
  description: a domain's name is a folder and a target, so use letters, digits and underscores
  pattern: "^[A-Za-z][A-Za-z0-9_]*$"
additionalProperties:
  type: [object, "null"]
  additionalProperties: false
  required: [naming]
  properties:
    probabilities: {$ref: "#/$defs/path"}
    coordinates: {$ref: "#/$defs/path"}
    width: {$ref: "#/$defs/positive"}
    dimensions: {type: array, minItems: 1, uniqueItems: true, items: {type: string}}
    need_column: {type: string}
    similarities: {$ref: "#/$defs/path"}
    gamma: {$ref: "#/$defs/positive"}
    colors: {$ref: "#/$defs/path"}
    variance: {$ref: "#/$defs/positive"}
    language_needs: {$ref: "#/$defs/path"}
    comparisons:
      type: object
      additionalProperties:
        type: [object, "null"]
        additionalProperties: false
        required: [first, second]
        properties:
          first: {type: [string, integer]}
          second: {type: [string, integer]}
          by: {type: string}
    naming: {type: [array, string], minItems: 1, items: {$ref: "#/$defs/path"}}
  dependentRequired:
    coordinates: [width]
    width: [coordinates]
    dimensions: [coordinates]
    need_column: [need]
    similarities: [gamma]
    gamma: [similarities]
    variance: [colors]
  if: {type: object}
  then:
    description: give exactly one of probabilities, coordinates, similarities and colors
    oneOf:
      - required: [probabilities]
      - required: [coordinates]
      - required: [similarities]
      - required: [colors]
