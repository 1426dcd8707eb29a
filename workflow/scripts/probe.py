"""Cross-validate one probe."""

from prosyntax.pipeline.job import running
from prosyntax.tables import write_table

with running(uses_gpu=True) as job:
    from prosyntax.probing.scoring import probe

    task, kind, representation = (job.wildcards[name] for name in ("task", "probe", "representation"))
    write_table(probe(task, kind, representation, job.inputs, job.settings), job.output("answers"))
