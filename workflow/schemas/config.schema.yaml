$schema: https://json-schema.org/draft/2020-12/schema
description: The configuration of prosyntax. config/config.yaml explains each key.
type: object
additionalProperties: false

$defs:
  types:
    count: &count {type: integer, minimum: 1}
    optional_count: &optional_count {type: [integer, "null"], minimum: 1}
    positive: &positive {type: number, exclusiveMinimum: 0}
    switch: &switch {type: boolean}
    text: &text {type: string, minLength: 1}
    optional_text: &optional_text {type: [string, "null"], minLength: 1}
    texts: &texts {type: array, items: *text}
    names: &names {type: array, minItems: 1, uniqueItems: true, items: *text}

  shared:
    properties: &shared
      estimators: *names
      structures: *names
      conditions: {type: array, minItems: 1, items: *text}
      lexical_control: *texts
      export_features: *texts
      folds: {type: integer, minimum: 2, maximum: 100}
      repeats: {type: integer, minimum: 1, maximum: 100}
      seed: {type: integer, minimum: 0, maximum: 1000000000}
      align:
        type: object
        additionalProperties: false
        properties: {acoustic_model: *text, dictionary: *text, recipe: *optional_text}
      parse:
        type: object
        additionalProperties: false
        properties:
          model_dir: *optional_text
          package: {type: string, pattern: '^\w[\w.-]*$'}
      text_encoder: *text
      celex: *optional_text
      split_sentences: *switch
      final_pause: *switch
      filters:
        type: object
        additionalProperties: false
        properties: {min_words: *count, max_words: *optional_count, drop_fragments: *switch}
      max_sentences: *optional_count
      max_excluded_share: {type: number, minimum: 0, maximum: 1}
      shards: {type: [integer, "null"], minimum: 1, maximum: 1024}
      tracks:
        type: object
        additionalProperties: false
        properties: {pitch_tracker: {enum: [world, praat]}, normalise: {enum: [speaker, utterance]}}
      events:
        type: object
        additionalProperties: false
        properties: {train_on: *optional_text, fusion: *switch, correcting: *switch}
      compact:
        type: object
        additionalProperties: false
        properties:
          width: {type: integer, minimum: 2, multipleOf: 2}
          layers: *count
          word_width: *count
          text_width: *count
          word_layers: *count
          dropout: {type: number, minimum: 0, exclusiveMaximum: 1}
          learning_rate: *positive
          memory_epochs: *positive
          batch_size: *count
          base_epochs: *count
          epochs: *count
          fine_tune: *switch
      t5:
        type: object
        additionalProperties: false
        properties:
          learning_rate: *positive
          weight_decay: {type: number, minimum: 0}
          batch_size: *count
          epochs: *count
          patience: *count
          as_published: *switch

  corpora: &corpora
    type: object
    propertyNames: {type: string, pattern: '^[A-Za-z0-9][A-Za-z0-9_-]*$'}
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        <<: *shared
        format: *text
        path: *optional_text
        style: {enum: [planned, spontaneous, null]}
        trees: *optional_text
        trees_by: {enum: [parser, people]}
        labels: *optional_text
        labels_by: *optional_text
        transcripts: *optional_text
        audio: *optional_text
        speaker: *optional_text
        speaker_pattern: *optional_text
        tier: *optional_text
        subsets: {type: [array, "null"], minItems: 1, uniqueItems: true, items: {type: string, pattern: '^\w[\w-]*$'}}
        alignments: *optional_text
        transcript: {enum: [audiophile, backbiter, cliffhanger]}
        grammar: {enum: [attachment, coordination, embedding]}
        sentences: {type: integer, minimum: 60, maximum: 9999999}
        effect: {type: number, minimum: 0, maximum: 3}
        structure: *text

properties:
  <<: *shared
  run: {type: [array, "null"], uniqueItems: true, items: *text}
  corpora: *corpora
  mpm:
    type: object
    additionalProperties: false
    properties:
      pretrain_on: {type: [array, "null"], minItems: 1, uniqueItems: true, items: *text}
      size: {enum: [small, paper]}
      steps: *optional_count
      codebook: {type: integer, minimum: 4, maximum: 512}
      mask: {type: [integer, string], minimum: 1, maximum: 128, pattern: "^(random|[1-9][0-9]?|1[01][0-9]|12[0-8])$"}
      dimensions: {type: integer, minimum: 1, maximum: 64}
  probing:
    type: object
    additionalProperties: false
    properties:
      tasks:
        type: object
        additionalProperties: false
        properties: {syllables: *optional_text, boundary: *optional_text, prominence: *optional_text, emotion: *optional_text}
      representations: *names
      probes: {type: array, minItems: 1, uniqueItems: true, items: {enum: [linear, conformer]}}
      folds: {type: integer, minimum: 2, maximum: 100}
      steps: *count
      batch_size: *count
      learning_rate: *positive
      warm_up: {type: integer, minimum: 0}
      width: {type: integer, minimum: 32, multipleOf: 32}
  analysis:
    type: object
    additionalProperties: false
    properties:
      bootstrap: {type: integer, minimum: 100, maximum: 100000}
      matching_resamples: {type: integer, minimum: 2, maximum: 10000}
      matched_lengths: {type: array, minItems: 2, maxItems: 2, items: *count}
      filled_pauses: *texts
      size_matched: *switch
      learning_curve: *switch
  figures:
    type: object
    additionalProperties: false
    properties:
      dpi: {type: integer, minimum: 50, maximum: 1200}
  gpus_per_job: {type: integer, minimum: 0, maximum: 1}
  downloads:
    type: object
    additionalProperties: false
    properties:
      libritts: *text
      mfa: *text
      mfa_version: {type: string, pattern: '^\w[\w.-]*$'}
      stanza: *optional_text
      md5: {type: object, additionalProperties: {type: string, pattern: "^[0-9a-f]{32}$"}}
  calibration:
    type: object
    additionalProperties: false
    properties:
      sentences: {type: integer, minimum: 60}
      folds: {type: integer, minimum: 2}
      structures: *names
      corpora: *corpora
