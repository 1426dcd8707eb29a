"""Compute one per-word feature, or take it from the stage that measured it."""

from prosyntax.files.tables import read_table, with_columns_of, write_table
from prosyntax.prosody.registry import feature_table, find_feature
from prosyntax.provenance.job import running

with running() as job:
    name = job.wildcards["feature"]
    feature = find_feature(name, job.settings["own"])
    kept = read_table(job.input("kept"), list({"sentence_id", "starts", *feature.inputs}))
    kept = with_columns_of(kept, job.inputs["source"]) if feature.source else kept
    write_table(feature_table(name, feature, kept, job.settings), job.output("feature"))
