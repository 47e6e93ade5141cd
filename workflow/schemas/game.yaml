type: object
additionalProperties: false
properties:
  defaults: &sweep
    type: object
    additionalProperties: false
    properties:
      channels:
        type: array
        minItems: 1
        uniqueItems: true
        items: &channel
          type: string
          pattern: ^(reinforce|noise_free|gumbel_([1-9]\d{0,2}|(0|[1-9]\d{0,2})\.\d?[1-9]))$
          description: a channel is reinforce, noise_free, or gumbel_ and a temperature from 0.01 to 999, as in gumbel_1 or gumbel_2.5
      percentiles:
        type: array
        minItems: 1
        uniqueItems: true
        items: {type: integer, minimum: 0, maximum: 100}
      seeds: &seeds {type: integer, minimum: 1, maximum: 1000}
      channel_seeds: {type: object, propertyNames: *channel, additionalProperties: *seeds}
      steps: {type: integer, minimum: 1, maximum: 1000000}
      batch: {type: integer, minimum: 1, maximum: 1024}
      patience: {type: [integer, "null"], minimum: 1}
      learning_rate: &rate {type: number, exclusiveMinimum: 0, maximum: 1}
      channel_rates: {type: object, propertyNames: *channel, additionalProperties: *rate}
      hidden: {type: array, maxItems: 8, items: {type: integer, minimum: 1, maximum: 2048}}
      vocabulary: {type: integer, minimum: 2, maximum: 1024}
      embedding: {type: integer, minimum: 1, maximum: 1024}
      center_speaker: {type: boolean}
      speaker_scale: {type: number, minimum: 0.0001, maximum: 100}
      listener_scale: {type: number, minimum: 0.0001, maximum: 100}
      entropy_bonus: {type: number, minimum: 0, maximum: 100}
      stand_in: {type: boolean}
      runs_per_job: {type: integer, minimum: 1}
  settings:
    type: object
    propertyNames:
      type: string
      pattern: ^[a-z][a-z0-9_]{0,29}$
      description: a setting's name is a small letter, then up to 29 small letters, digits or underscores
    additionalProperties:
      <<: *sweep
      type: [object, "null"]
  judged_settings: {type: array, minItems: 1, uniqueItems: true, items: {type: string}}
  success_bar: {type: number, minimum: 0, maximum: 1}
  shown_languages: {type: array, minItems: 1, maxItems: 4, uniqueItems: true, items: {type: [string, integer]}}
  resamples: {type: integer, minimum: 100, maximum: 20000}
