# From times and trees to what the estimators read.


rule join:
    """Match times, trees and words by id, and count syllables."""
    input:
        sentences=layout.SHARD_SENTENCES,
        timings=layout.SHARD_TIMINGS,
        trees=lambda w: layout.SHARD_TREES if plan[w.corpus].needs_parser else [],
        celex=lambda w: by_content(plan[w.corpus].own_files.get("celex")),
    output:
        joined=layout.SHARD_JOINED,
    log:
        "logs/{corpus}/join/{shard}.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("join", lambda w: {"celex": plan.content_of([plan[w.corpus].settings["celex"]])}),
    shell:
        COMMAND


rule gather:
    """Settle which sentences are kept, and deal them into folds."""
    input:
        shards=lambda w: plan[w.corpus].shard_files(layout.SHARD_JOINED),
    output:
        kept=layout.KEPT,
        folds=layout.FOLDS,
        excluded=layout.EXCLUDED,
        account=layout.ACCOUNT,
    log:
        "logs/{corpus}/gather.log",
    wildcard_constraints:
        corpus=plan.corpora_that("is_imported", False),
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(1000, 600), minutes=(10, 1)),
    params:
        **job("gather", gather_settings),
    shell:
        COMMAND


rule structure:
    """One way of linearising the trees."""
    input:
        kept=layout.KEPT,
    output:
        structure=layout.STRUCTURE,
    log:
        "logs/{corpus}/structure/{structure}.log",
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(1000, 200), minutes=(10, 1)),
    params:
        **job("structure"),
    shell:
        COMMAND


rule feature:
    """One value, or a few, per spoken word."""
    input:
        kept=layout.KEPT,
        source=plan.features.feature_source,
    output:
        feature=layout.FEATURE,
    log:
        "logs/{corpus}/feature/{feature}.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("feature", plan.features.feature_settings),
    shell:
        COMMAND


rule context:
    """The words themselves, for the text and lexical conditions."""
    input:
        kept=layout.KEPT,
    output:
        context=layout.CONTEXT,
    log:
        "logs/{corpus}/context/{context}.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("context"),
    shell:
        COMMAND


rule encode_text:
    """Encode each sentence once, for all folds and conditions."""
    input:
        words=layout.CONTEXT,
        encoder=lambda w: by_content(plan[w.corpus].text_encoder),
    output:
        states=layout.TEXT_STATES,
    log:
        "logs/{corpus}/encode_text/{context}.log",
    conda:
        "../envs/prosyntax.yaml"
    threads: 4
    resources:
        **scaled(words, mb=(5000, 2000), minutes=(15, 40)),
        gpu=GPUS,
    params:
        **job("encode_text", lambda w: {"encoder": plan.content_of([plan[w.corpus].text_encoder])}),
    shell:
        COMMAND


rule covariates:
    """Length, depth and fluency, for the follow-up analyses."""
    input:
        kept=layout.KEPT,
        folds=layout.FOLDS,
    output:
        covariates=layout.COVARIATES,
    log:
        "logs/{corpus}/covariates.log",
    wildcard_constraints:
        corpus=plan.corpora_that("is_imported", False),
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(1000, 200), minutes=(10, 1)),
    params:
        **job("covariates", lambda w: {"filled_pauses": plan.config["analysis"]["filled_pauses"]}),
    shell:
        COMMAND


rule export_sentences:
    """Everything about each sentence and word, for people to read."""
    input:
        kept=layout.KEPT,
        folds=layout.FOLDS,
        features=lambda w: expand(layout.FEATURE, corpus=w.corpus, feature=list(plan[w.corpus].features)),
        structures=lambda w: expand(layout.STRUCTURE, corpus=w.corpus, structure=plan[w.corpus].structures),
    output:
        sentences=layout.SENTENCES,
        words=layout.WORDS,
    log:
        "logs/{corpus}/export_sentences.log",
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(1000, 600), minutes=(10, 1)),
    params:
        **job("export_sentences"),
    shell:
        COMMAND


rule truth:
    """The exact surprisals of a synthetic corpus."""
    input:
        kept=layout.KEPT,
    output:
        truth=layout.TRUTH,
    log:
        "logs/{corpus}/truth.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job(
            "truth",
            lambda w: settings_of(w, "grammar", "effect", "filters", "final_pause", "structures", "conditions"),
        ),
    shell:
        COMMAND
