type: object
additionalProperties: false
properties:
  decay: &decay {type: number, minimum: 0.001, exclusiveMaximum: 1}
  goal: &position {type: number, minimum: -20, maximum: 20}
  source: *position
  rounded_costs:
    type: object
    additionalProperties: false
    properties: {goal: *position, source: *position}
  trace: &trace
    type: object
    additionalProperties: false
    properties:
      highest_beta: {type: number, minimum: 2, maximum: 1000000}
      steps: {type: integer, minimum: 2, maximum: 20000}
      updates: {type: integer, minimum: 1, maximum: 10000}
  search:
    type: object
    additionalProperties: false
    properties:
      trace: *trace
      costs:
        type: object
        additionalProperties: false
        properties:
          reach: {type: number, minimum: 0.01, maximum: 20}
          steps: {type: integer, minimum: 2, maximum: 100}
      goal: *position
      source: *position
      decays:
        type: object
        additionalProperties: false
        properties:
          start: *decay
          stop: *decay
          steps: {type: integer, minimum: 1, maximum: 1000}
      frequencies:
        type: object
        propertyNames: {type: string, not: {const: lexiteria}}
        additionalProperties:
          type: object
          additionalProperties: false
          required: [place, goal, source]
          properties:
            place: &counts {type: array, minItems: 3, maxItems: 3, items: {$ref: "#/$defs/positive"}}
            goal: *counts
            source: *counts
  added_folder: {$ref: "#/$defs/path"}
