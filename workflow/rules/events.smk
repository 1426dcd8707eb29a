# Pitch accents and phrase boundaries, learned from a labelled corpus.


rule labels:
    """Tie the labels to the corpus's words."""
    input:
        manifests=manifests,
        source=given("labels"),
    output:
        labels=layout.LABELS,
    log:
        "logs/{corpus}/labels.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job(
            "labels",
            content=content("text", "labels"),
            tier=setting("tier"),
            max_excluded_share=setting("max_excluded_share"),
        ),
    shell:
        COMMAND


rule predict_events:
    """From speech or from text, and never by a model that has met the speaker, or the text of a script."""
    input:
        kept=layout.KEPT,
        labels=branch(setting("labels"), then=layout.LABELS),
        measures=lambda w: cues(w, plan[w.corpus]),
        teacher_kept=lambda w: teacher(w).file(layout.KEPT),
        teacher_labels=lambda w: teacher(w).file(layout.LABELS),
        teacher_measures=lambda w: cues(w, teacher(w)),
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
        **job("predict_events", ensemble=ensemble, folds=setting("folds"), seed=setting("seed")),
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
