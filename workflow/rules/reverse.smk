# The information itself, by predicting each word's prosody from the tree. One job fits all folds and controls.


rule reverse:
    """I(S; P | N), and the same given each control: for each sentence, and for each word."""
    input:
        trees=layout.STRUCTURE,
        prosody=prosody,
        kept=layout.KEPT,
        control_values=control_values,
        folds=layout.FOLDS,
    output:
        information=layout.POINTWISE,
    log:
        "logs/{corpus}/{estimator}/{structure}/{condition}.log",
    group:
        packed("reverse")
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(3000, 500), minutes=(15, 10), gpu_minutes=(15, 3), gpu_slots=1, pack="reverse"),
    params:
        **job("reverse", estimate=estimate, controls=controls, seed=setting("seed"), training_share=training_share),
    shell:
        COMMAND


rule reverse_by_group:
    """The same, with models of its own for each group of one key of the metadata."""
    input:
        trees=layout.STRUCTURE,
        prosody=prosody,
        kept=layout.KEPT,
        control_values=control_values,
        folds=layout.FOLDS,
        manifests=manifests,
    output:
        information=layout.GROUPED,
    log:
        "logs/{corpus}/{estimator}/{structure}/{condition}/{by}.log",
    group:
        packed("reverse_by_group")
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(3000, 500), minutes=(30, 60), gpu_minutes=(30, 50), gpu_slots=1, pack="reverse_by_group"),
    params:
        **job(
            "reverse_by_group", estimate=estimate, controls=controls, seed=setting("seed"), content=content("metadata")
        ),
    shell:
        COMMAND


rule trials:
    """Generated corpora of one grammar and size, each with its estimate and its exact value."""
    output:
        table=layout.TRIALS,
    log:
        "logs/{corpus}/trials/{size}.log",
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(lambda w: 0, mb=(3000, 0), minutes=(60, 0)),
    params:
        **job(
            "trials",
            estimators=lambda w: {name: own.estimate for name, own in plan[w.corpus].pointwise_estimators.items()},
            source=setting("format"),
            features=lambda w: plan[w.corpus].feature_sets,
            seeds=settings.calibration.seeds,
        ),
    shell:
        COMMAND
