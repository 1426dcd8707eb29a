"""Read a corpus's labels of prosodic events."""

from prosyntax.events.label_files import label_source
from prosyntax.events.labels import label_words
from prosyntax.pipeline.job import running
from prosyntax.schemas import LABELS
from prosyntax.tables import read_rows, write_rows

with running() as job:
    utterances = [row for path in job.inputs["manifests"] for row in read_rows(path, ["id", "words", "reason"])]
    source = label_source(str(job.input("source")), job.settings["tier"])
    rows, job.facts = label_words(utterances, source, job.settings["max_excluded_share"])
    write_rows(rows, LABELS, job.output("labels"))
