"""Measure one family of features in one shard."""

from prosyntax.files.tables import array_rows, write_table
from prosyntax.provenance.job import running

with running() as job:
    from prosyntax.prosody.measuring import measure_family
    from prosyntax.prosody.spoken import spoken_sentences

    columns = ["sentence_id", "utterance", "speaker", "recording", "starts", "ends", "reason"]
    rows = [row for row in array_rows(job.input("joined"), columns) if not row["reason"]]
    tracks, timings = ([row for path in job.inputs[name] for row in array_rows(path)] for name in ("tracks", "timings"))
    sentences = spoken_sentences(rows, tracks, timings, job.settings)
    table = measure_family(job.wildcards["family"], [row["sentence_id"] for row in rows], sentences)
    write_table(table, job.output("measures"))
