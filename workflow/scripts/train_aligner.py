"""Train an acoustic model on the corpus."""

from prosyntax.align.mfa import train
from prosyntax.files.tables import read_rows
from prosyntax.provenance.job import running

with running() as job:
    utterances = [row for manifest in job.inputs["manifests"] for row in read_rows(manifest)]
    train(utterances, job.input("dictionary"), job.optional_input("recipe"), job.output("model"), job.threads)
