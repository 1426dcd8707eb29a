# The Masked Prosody Model, and its probes.


rule pretrain:
    """One model for each masking strategy."""
    input:
        tracks=lambda w: [file for corpus in plan.pretrained_on for file in corpus.shard_files(layout.SHARD_TRACKS)],
    output:
        model=layout.MPM_MODEL,
        scores=layout.RECONSTRUCTION,
    log:
        "logs/mpm/{mask}.log",
    conda:
        "../envs/prosyntax.yaml"
    threads: lambda w: min(8, max(1, workflow.cores // max(1, len(plan.masks))))
    resources:
        **scaled(
            lambda w: sum(sum(corpus.index.words) for corpus in plan.pretrained_on), mb=(6000, 500), minutes=(120, 5)
        ),
        **WHOLE_GPU,
    params:
        **job("pretrain", settings=settings.mpm.part(ModelSettings), seed=settings.seed),
    shell:
        COMMAND


rule mpm_words:
    """The model's view of each word, as a feature."""
    input:
        kept=layout.KEPT,
        tracks=all_shards(layout.SHARD_TRACKS),
        model=layout.MPM_MODEL.format(mask=settings.mpm.mask),
    output:
        words=layout.MPM_WORDS,
    log:
        "logs/{corpus}/mpm_words.log",
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(5000, 1000), minutes=(15, 60)),
        **WHOLE_GPU,
    params:
        **job(
            "mpm_words",
            settings=settings.mpm.part(ModelSettings),
            seed=settings.seed,
            dimensions=settings.mpm.dimensions,
        ),
    shell:
        COMMAND


rule represent:
    """One representation of every frame of a corpus, for all tasks, probes and folds."""
    input:
        tracks=all_shards(layout.SHARD_TRACKS),
        manifests=manifests,
        model=lambda w: by_content(plan.model_of(w.representation)),
    output:
        vectors=layout.REPRESENTATION,
    log:
        "logs/{corpus}/represent/{representation}.log",
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(6000, 4000), minutes=(60, 600)),
        **WHOLE_GPU,
    params:
        **job(
            "represent",
            content=lambda w: content("sound")(w) | plan.content_of([plan.model_of(w.representation)]),
            network=lambda w: (
                (settings.mpm.part(ModelSettings), settings.seed) if is_own_network(w.representation) else None
            ),
        ),
    shell:
        COMMAND


rule probe:
    """All the folds of one cell of the paper's Table 1."""
    input:
        vectors=layout.REPRESENTATION,
        tracks=all_shards(layout.SHARD_TRACKS),
        timings=branch(is_emotion, otherwise=all_shards(layout.SHARD_TIMINGS)),
        labels=branch(lambda w: w.task in EVENT_OF, then=layout.LABELS),
        manifests=branch(is_emotion, then=manifests),
    output:
        answers=layout.PROBE_ANSWERS,
    log:
        "logs/{corpus}/probe/{task}/{probe}/{representation}.log",
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(6000, 100_000), minutes=(120, 60)),
        **WHOLE_GPU,
    params:
        **job(
            "probe",
            content=lambda w: content("metadata")(w) if is_emotion(w) else {},
            width=lambda w: settings.probing.width if w.probe == "conformer" else None,
            schedule=settings.probing.part(ProbeSchedule),
            seed=settings.seed,
        ),
    shell:
        COMMAND
