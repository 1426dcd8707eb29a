# The words themselves, for the text and lexical conditions.


rule context:
    """The words in lower case, or as written; for `lexical`, their types, syllables and durations."""
    input:
        kept=layout.KEPT,
    output:
        words=layout.CONTEXT,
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
        encoder=given("text_encoder"),
    output:
        states=layout.TEXT_STATES,
    log:
        "logs/{corpus}/encode_text/{context}.log",
    conda:
        "../envs/prosyntax.yaml"
    threads: requests.threads(4)
    resources:
        **scaled(words, mb=(5000, 2000), minutes=(15, 40), gpu_minutes=(15, 5)),
    params:
        **job("encode_text", content=content("text_encoder")),
    shell:
        COMMAND
