"""Read a downloaded corpus into shards."""

from pathlib import Path

from prosyntax import layout
from prosyntax.corpora.inventory import shard_utterances, write_shard
from prosyntax.pipeline.job import running

with running() as job:
    shards = shard_utterances(job.settings, Path(layout.HASH_CACHE.format(key=job.key)))
    for rows, path in zip(shards, job.outputs["manifests"], strict=True):
        write_shard(rows, path)
