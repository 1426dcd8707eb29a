# Word times, a shard at a time.


rule recognise:
    """Listen to the long recordings whose transcripts have no times."""
    input:
        manifest=manifests,
        recogniser=given("recogniser"),
    output:
        heard=layout.SHARD_HEARD,
    log:
        "logs/{corpus}/recognise/{shard}.log",
    conda:
        "../envs/prosyntax.yaml"
    threads: shard_threads
    resources:
        **scaled(words, mb=(4000, 1000), minutes=(30, 3000), gpu_minutes=(30, 150)),
    params:
        **job("recognise", content=content("audio", "recogniser")),
    shell:
        COMMAND


rule cut:
    """Find their sentences in them, by the words that were heard as they are written."""
    input:
        sentences=layout.SHARD_SENTENCES,
        heard=layout.SHARD_HEARD,
    output:
        passages=layout.SHARD_PASSAGES,
    log:
        "logs/{corpus}/cut/{shard}.log",
    group:
        packed("cut")
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(1500, 2000), minutes=(15, 60), pack="cut"),
    params:
        **job("cut", speech=planned("language.speech")),
    shell:
        COMMAND


rule train_aligner:
    """With `acoustic_model: train`, learn the model from the whole corpus."""
    input:
        manifests=manifests,
        passages=if_cut(all_shards(layout.SHARD_PASSAGES)),
        dictionary=given("dictionary"),
        recipe=given("recipe"),
    output:
        model=layout.TRAINED_ACOUSTIC_MODEL,
    log:
        "logs/{corpus}/train_aligner.log",
    conda:
        "../envs/mfa.yaml"
    threads: requests.threads(8)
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
        passages=if_cut(layout.SHARD_PASSAGES),
        acoustic_model=given("acoustic_model"),
        dictionary=given("dictionary"),
    output:
        timings=layout.SHARD_TIMINGS,
    log:
        "logs/{corpus}/align/{shard}.log",
    wildcard_constraints:
        corpus=corpora_where(lambda corpus: corpus.needs_aligner),
    group:
        packed("align")
    conda:
        "../envs/mfa.yaml"
    threads: shard_threads
    resources:
        **scaled(words, mb=(4000, 10000), minutes=(20, 1000), pack="align"),
    params:
        **job(
            "align",
            content=content("audio", "acoustic_model", "dictionary"),
            beams=beams,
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


rule check:
    """Leave out the sentences whose times cannot be trusted, and those that another voice covers."""
    input:
        manifest=manifests,
        sentences=layout.SHARD_SENTENCES,
        timings=layout.SHARD_TIMINGS,
        heard=if_cut(layout.SHARD_HEARD),
        recogniser=given("recogniser"),
    output:
        verdicts=layout.SHARD_VERDICTS,
    log:
        "logs/{corpus}/check/{shard}.log",
    group:
        packed("check")
    conda:
        "../envs/prosyntax.yaml"
    threads: shard_threads
    resources:
        **scaled(
            words,
            mb=(4000, 4000),
            minutes=checking_minutes,
            gpu_minutes=lambda w: (20, 100) if "recogniser" in plan[w.corpus].files else None,
            pack="check",
        ),
    params:
        **job(
            "check",
            content=content("voices", "recogniser"),
            listen_to=setting("align.listen_to"),
            speech=planned("language.speech"),
        ),
    shell:
        COMMAND


rule review:
    """A TextGrid for each recording and a fit for each sentence, even if too much is left out to go on."""
    input:
        manifests=manifests,
        joined=all_shards(layout.SHARD_JOINED),
        timings=all_shards(layout.SHARD_TIMINGS),
        verdicts=all_shards(layout.SHARD_VERDICTS),
    output:
        folder=directory(layout.ALIGNMENTS),
        fits=layout.FITS,
    log:
        "logs/{corpus}/review.log",
    priority: 1
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(2000, 1000), minutes=(15, 10)),
    params:
        **job("review"),
    shell:
        COMMAND


rule alignments:
    input:
        [corpus.file(layout.FITS) for corpus in plan.trained if corpus.is_checked],
