# Features from the audio and from the phones, a shard at a time.


rule tracks:
    """Pitch, voicing and energy every 10 ms, for all the features, the model and the probes."""
    input:
        manifest=manifest,
    output:
        tracks=layout.SHARD_TRACKS,
    log:
        "logs/{corpus}/tracks/{shard}.log",
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(1500, 3000), minutes=(15, 100)),
    params:
        **job("tracks", plan.features.track_settings),
    shell:
        COMMAND


rule measure:
    """One family of per-word features."""
    input:
        unpack(plan.features.measure_inputs),
        joined=layout.SHARD_JOINED,
    output:
        measures=layout.SHARD_MEASURES,
    log:
        "logs/{corpus}/measure/{family}/{shard}.log",
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(1500, 4000), minutes=(15, 30)),
    params:
        **job("measure", plan.features.measure_settings),
    shell:
        COMMAND
