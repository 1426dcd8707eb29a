"""Read a corpus's labels of prosodic events."""

from prosyntax.files.schemas import LABELS
from prosyntax.files.tables import read_rows, write_rows
from prosyntax.prosody.events.label_files import label_source
from prosyntax.prosody.events.labels import label_words
from prosyntax.provenance.job import running

with running() as job:
    utterances = [row for path in job.inputs["manifests"] for row in read_rows(path, ["id", "words", "reason"])]
    source = label_source(str(job.input("source")), job.settings["tier"])
    rows, job.facts = label_words(utterances, source, job.settings["max_excluded_share"])
    write_rows(rows, LABELS, job.output("labels"))
