"""Compute one per-word feature."""

from prosyntax.features.registry import feature_table, find_feature
from prosyntax.pipeline.job import running
from prosyntax.tables import read_table, write_table

with running() as job:
    name = job.wildcards["feature"]
    kept = read_table(job.input("kept"), list({"sentence_id", "starts", *find_feature(name).inputs}))
    write_table(feature_table(name, kept, job.settings), job.output("feature"))
