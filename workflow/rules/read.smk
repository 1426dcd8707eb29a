# What each corpus holds, a shard at a time.


rule list_download:
    """A corpus on disk is listed while the jobs are planned; this one is not there yet."""
    input:
        subsets=archives,
    output:
        listing=directory(layout.DOWNLOAD_LISTING),
    log:
        "logs/{corpus}/list_download.log",
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(2000, 500), minutes=(15, 2)),
    params:
        **job(
            "list_download",
            reader=lambda w: type(plan[w.corpus].format),
            options=setting("format"),
            trees=setting("trees"),
            max_sentences=setting("max_sentences"),
            shards=lambda w: len(plan[w.corpus].index.shards),
            metadata=setting("metadata"),
            stated=planned("reading.stated"),
            sources=lambda w: {path: own_sha256(path) for path in plan[w.corpus].reading.paths.values()},
        ),
    shell:
        COMMAND


rule read:
    """Hash a listed shard's recordings, for the provenance and to tell a touched file from an edited one."""
    input:
        listing=branch(archives, then=layout.DOWNLOAD_LISTING),
    output:
        manifest=layout.MANIFEST,
    log:
        "logs/{corpus}/read/{shard}.log",
    priority: 1
    group:
        packed("read")
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(1500, 1000), minutes=(15, 20), pack="read"),
    params:
        **job(
            "read",
            rows=lambda w: plan[w.corpus].index.shards[int(w.shard)].get("all"),
            sources=lambda w: plan[w.corpus].index.sources,
            untracked=lambda w: {"listing": plan[w.corpus].listing[0]},
        ),
    shell:
        COMMAND
