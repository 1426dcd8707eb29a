# Sentences and their trees, a shard at a time. This needs no audio, so it runs beside alignment.


rule split:
    """Cut utterances into sentences, and filter them."""
    input:
        manifest=manifests,
    output:
        sentences=layout.SHARD_SENTENCES,
    log:
        "logs/{corpus}/split/{shard}.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("split", content=content("text"), split_sentences=setting("split_sentences"), filters=setting("filters")),
    shell:
        COMMAND


rule parse:
    """Stanza, on the cased and punctuated text."""
    input:
        sentences=layout.SHARD_SENTENCES,
        models=given("model_dir"),
    output:
        trees=layout.SHARD_TREES,
    log:
        "logs/{corpus}/parse/{shard}.log",
    group:
        packed("parse")
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(6000, 2000), minutes=parsing_minutes, gpu_minutes=(20, 30), pack="parse"),
    params:
        **job(
            "parse",
            content=content("model_dir"),
            package=setting("parse.package"),
            language=planned("language.stanza_code"),
            syntax=planned("syntax"),
        ),
    shell:
        COMMAND
