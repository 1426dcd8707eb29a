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
    threads: requests.threads(8, jobs=lambda w: len(plan.masks))
    resources:
        **scaled(
            lambda w: sum(sum(corpus.index.words) for corpus in plan.pretrained_on),
            mb=(6000, 500),
            minutes=pretraining_minutes({"small": 0.005, "paper": 2}),
            gpu_minutes=pretraining_minutes({"small": 0.002, "paper": 0.01}),
        ),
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
        **scaled(
            words, mb=(5000, 1000), minutes=(15, 600 if settings.mpm.size == "paper" else 20), gpu_minutes=(15, 20)
        ),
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
        **scaled(words, mb=(6000, 4000), minutes=representing_minutes, gpu_minutes=(30, 60)),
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
    group:
        packed("probe")
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(
            words,
            mb=(6000, 100_000),
            minutes=lambda w: (120 if w.probe == "conformer" else 30, 60),
            gpu_minutes=(30, 60),
            pack="probe",
        ),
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
