# Sentences and their trees, a shard at a time. This needs no audio, so it runs beside alignment.


rule split:
    """Cut utterances into sentences, and filter them."""
    input:
        manifest=manifest,
    output:
        sentences=layout.SHARD_SENTENCES,
    log:
        "logs/{corpus}/split/{shard}.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("split", lambda w: shard_content(w, "text") | settings_of(w, "split_sentences", "filters")),
    shell:
        COMMAND


rule parse:
    """Stanza, on the cased and punctuated text."""
    input:
        sentences=layout.SHARD_SENTENCES,
        parser=lambda w: by_content(plan[w.corpus].stanza_models),
    output:
        trees=layout.SHARD_TREES,
    log:
        "logs/{corpus}/parse/{shard}.log",
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(6000, 2000), minutes=(20, 300)),
        gpu=GPUS,
    params:
        **job(
            "parse",
            lambda w: {
                "package": plan[w.corpus].settings["parse"]["package"],
                "models": plan.content_of([plan[w.corpus].stanza_models]),
            },
        ),
    shell:
        COMMAND
