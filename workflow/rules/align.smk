# Word times, a shard at a time.


rule train_aligner:
    """With `acoustic_model: train`, learn the model from the whole corpus."""
    input:
        unpack(lambda w: aligner_inputs(w, "dictionary")),
        manifests=manifests,
        recipe=lambda w: by_content(plan[w.corpus].own_files.get("recipe")),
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
        **job("train_aligner", aligner_training_settings),
    shell:
        COMMAND


rule align:
    """The Montreal Forced Aligner, in a private work folder."""
    input:
        unpack(lambda w: aligner_inputs(w, "acoustic", "dictionary")),
        manifest=manifest,
    output:
        timings=layout.SHARD_TIMINGS,
    log:
        "logs/{corpus}/align/{shard}.log",
    wildcard_constraints:
        corpus=plan.corpora_that("needs_aligner"),
    conda:
        "../envs/mfa.yaml"
    threads: lambda w: min(4, max(1, workflow.cores // len(plan[w.corpus].shards)))
    resources:
        **scaled(words, mb=(4000, 10000), minutes=(20, 1000)),
    params:
        **job("align", lambda w: shard_content(w, "audio") | aligner_settings(w, "acoustic", "dictionary")),
    shell:
        COMMAND


rule import_timings:
    """Alignments that were made elsewhere."""
    input:
        manifest=manifest,
    output:
        timings=layout.SHARD_TIMINGS,
    log:
        "logs/{corpus}/import_timings/{shard}.log",
    wildcard_constraints:
        corpus=plan.corpora_that("needs_aligner", False),
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("import_timings", lambda w: shard_content(w, "timings") | settings_of(w, "tier")),
    shell:
        COMMAND
