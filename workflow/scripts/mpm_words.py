"""Encode each word with the masked prosody model."""

from prosyntax.files.tables import read_table, write_table
from prosyntax.provenance.job import running

with running(uses_gpu=True) as job:
    from prosyntax.mpm.encoder import Encoder
    from prosyntax.mpm.words import mpm_table

    kept = read_table(job.input("kept"), ["sentence_id", "utterance", "speaker", "starts", "ends"])
    encoder = Encoder(job.settings, job.input("model"))
    write_table(mpm_table(encoder, kept, job.inputs["tracks"], job.settings["dimensions"]), job.output("words"))
