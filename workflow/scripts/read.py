"""Read a downloaded corpus into shards."""

from pathlib import Path

from prosyntax.corpora.inventory import shard_utterances, write_shard
from prosyntax.files import layout
from prosyntax.provenance.job import running

with running() as job:
    shards = shard_utterances(job.settings, Path(layout.HASH_CACHE.format(key=job.key)))
    for rows, path in zip(shards, job.outputs["manifests"], strict=True):
        write_shard(rows, path)
