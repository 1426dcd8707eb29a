# The Masked Prosody Model, and its probes.


rule pretrain:
    """One model for each masking strategy."""
    input:
        tracks=plan.probing.pretraining_tracks,
    output:
        model=layout.MPM_MODEL,
        reconstruction=layout.RECONSTRUCTION,
    log:
        "logs/mpm/{mask}.log",
    conda:
        "../envs/prosyntax.yaml"
    threads: lambda w: min(8, max(1, workflow.cores // max(1, len(plan.probing.masks))))
    resources:
        **scaled(plan.probing.pretraining_words, mb=(6000, 500), minutes=(120, 5)),
        gpu=GPUS,
    params:
        **job("pretrain", plan.probing.model_settings),
    shell:
        COMMAND


rule mpm_words:
    """The model's view of each word, as a feature."""
    input:
        kept=layout.KEPT,
        tracks=lambda w: plan[w.corpus].shard_files(layout.SHARD_TRACKS),
        model=layout.MPM_MODEL.format(mask=plan.probing.feature_mask),
    output:
        words=layout.MPM_WORDS,
    log:
        "logs/{corpus}/mpm_words.log",
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(5000, 1000), minutes=(15, 60)),
        gpu=GPUS,
    params:
        **job("mpm_words", lambda w: plan.probing.model_settings() | {"dimensions": plan.config["mpm"]["dimensions"]}),
    shell:
        COMMAND


rule represent:
    """One representation of every frame of a corpus, for all tasks, probes and folds."""
    input:
        tracks=lambda w: plan[w.corpus].shard_files(layout.SHARD_TRACKS),
        manifests=manifests,
        model=lambda w: by_content(plan.probing.model_of(w)),
    output:
        representation=layout.REPRESENTATION,
    log:
        "logs/{corpus}/represent/{representation}.log",
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(6000, 4000), minutes=(60, 600)),
        gpu=GPUS,
    params:
        **job("represent", plan.probing.representation_settings),
    shell:
        COMMAND


rule probe:
    """All the folds of one cell of the paper's Table 1."""
    input:
        unpack(plan.probing.probe_inputs),
        manifests=lambda w: manifests(w) if w.task == "emotion" else [],
        representation=layout.REPRESENTATION,
    output:
        answers=layout.PROBE_ANSWERS,
    log:
        "logs/{corpus}/probe/{task}/{probe}/{representation}.log",
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(6000, 100_000), minutes=(120, 60)),
        gpu=GPUS,
    params:
        **job("probe", plan.probing.probe_settings),
    shell:
        COMMAND
