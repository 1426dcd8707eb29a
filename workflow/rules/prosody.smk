# What is measured of each spoken word: from its times, from the audio and from the phones.


rule tracks:
    """Pitch, voicing and energy every 10 ms, for all the features, the model and the probes."""
    input:
        manifest=manifests,
        passages=if_cut(layout.SHARD_PASSAGES),
    output:
        tracks=layout.SHARD_TRACKS,
    log:
        "logs/{corpus}/tracks/{shard}.log",
    group:
        packed("tracks")
    conda:
        tracker_environment
    resources:
        **scaled(words, mb=(1500, 3000), minutes=(15, 100), pack="tracks"),
    params:
        **job(
            "tracks",
            content=content("sound"),
            tracker=lambda w: f"prosyntax.prosody.tracks.pitch:{plan[w.corpus].settings.tracks.pitch_tracker}",
            within=setting("format.shard_by"),
        ),
    shell:
        COMMAND


rule measure:
    """One family of per-word features."""
    input:
        joined=layout.SHARD_JOINED,
        tracks=branch(lambda w: FAMILIES[w.family].needs_audio, then=layout.SHARD_TRACKS),
        timings=branch(lambda w: FAMILIES[w.family].reads_phones, then=layout.SHARD_TIMINGS),
    output:
        measures=layout.SHARD_MEASURES,
    log:
        "logs/{corpus}/measure/{family}/{shard}.log",
    group:
        packed("measure")
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(1500, 4000), minutes=(15, 30), pack="measure"),
    params:
        **job(
            "measure",
            method=lambda w: f"prosyntax.prosody.{w.family}:measure",
            family=lambda w: FAMILIES[w.family],
            normalise=branch(lambda w: FAMILIES[w.family].needs_audio, setting("tracks.normalise"), "speaker"),
            within=setting("format.shard_by"),
        ),
    shell:
        COMMAND


rule feature:
    """One value, or a few, per spoken word."""
    input:
        kept=layout.KEPT,
        source=feature_source,
    output:
        values=layout.FEATURE,
    log:
        "logs/{corpus}/feature/{feature}.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("feature", method=lambda w: plan[w.corpus].feature(w.feature)),
    shell:
        COMMAND
