# Pitch accents and phrase boundaries, learned from a labelled corpus.


rule labels:
    """Tie the labels to the corpus's words."""
    input:
        manifests=manifests,
        source=lambda w: ancient(plan[w.corpus].settings["labels"]),
    output:
        labels=layout.LABELS,
    log:
        "logs/{corpus}/labels.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("labels", plan.features.label_settings),
    shell:
        COMMAND


rule predict_events:
    """From speech or from text, and never by a model that has heard the speaker."""
    input:
        unpack(plan.features.event_inputs),
    output:
        posteriors=layout.POSTERIORS,
        outcomes=layout.OUTCOMES,
    log:
        "logs/{corpus}/predict_events/{predictor}.log",
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(3000, 4000), minutes=(60, 30)),
    params:
        **job("predict_events", plan.features.event_settings),
    shell:
        COMMAND


rule textgrids:
    """The events that were found in the speech, to open in Praat."""
    input:
        kept=layout.KEPT,
        posteriors=layout.POSTERIORS.replace("{predictor}", FROM_SPEECH),
    output:
        folder=directory(layout.TEXTGRIDS),
    log:
        "logs/{corpus}/textgrids.log",
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(1000, 1500), minutes=(15, 10)),
    params:
        **job("textgrids"),
    shell:
        COMMAND
