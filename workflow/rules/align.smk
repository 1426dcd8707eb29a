# Word times, a shard at a time.


rule train_aligner:
    """With `acoustic_model: train`, learn the model from the whole corpus."""
    input:
        manifests=manifests,
        dictionary=given("dictionary"),
        recipe=given("recipe"),
    output:
        model=layout.TRAINED_ACOUSTIC_MODEL,
    log:
        "logs/{corpus}/train_aligner.log",
    conda:
        "../envs/mfa.yaml"
    threads: 8
    resources:
        **scaled(words, mb=(6000, 8000), minutes=(60, 1500)),
    params:
        **job(
            "train_aligner",
            content=content("audio", "dictionary", "recipe"),
            mfa=mfa,
            speech=planned("language.speech"),
        ),
    shell:
        COMMAND


rule align:
    """The Montreal Forced Aligner, in a private work folder."""
    input:
        manifest=manifests,
        acoustic_model=given("acoustic_model"),
        dictionary=given("dictionary"),
    output:
        timings=layout.SHARD_TIMINGS,
    log:
        "logs/{corpus}/align/{shard}.log",
    wildcard_constraints:
        corpus=corpora_where(lambda corpus: corpus.needs_aligner),
    conda:
        "../envs/mfa.yaml"
    threads: lambda w: min(4, max(1, workflow.cores // len(plan[w.corpus].index.shards)))
    resources:
        **scaled(words, mb=(4000, 10000), minutes=(20, 1000)),
    params:
        **job(
            "align",
            content=content("audio", "acoustic_model", "dictionary"),
            mfa=mfa,
            speech=planned("language.speech"),
        ),
    shell:
        COMMAND


rule import_timings:
    """Alignments that were made elsewhere."""
    input:
        manifest=manifests,
    output:
        timings=layout.SHARD_TIMINGS,
    log:
        "logs/{corpus}/import_timings/{shard}.log",
    wildcard_constraints:
        corpus=corpora_where(lambda corpus: not corpus.needs_aligner),
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("import_timings", content=content("timings"), tier=setting("tier"), speech=planned("language.speech")),
    shell:
        COMMAND
