"""Store a frozen encoder's state for every word."""

from prosyntax.files.tables import read_table
from prosyntax.provenance.job import running

with running(uses_gpu=True) as job:
    from prosyntax.estimators.text_encoder import store_states

    store_states(read_table(job.input("words"))["words"], job.input("encoder"), job.output("states"))
