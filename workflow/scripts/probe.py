"""Cross-validate one probe."""

from prosyntax.files.tables import write_table
from prosyntax.provenance.job import running

with running(uses_gpu=True) as job:
    from prosyntax.mpm.probing.scoring import probe

    task, kind, representation = (job.wildcards[name] for name in ("task", "probe", "representation"))
    write_table(probe(task, kind, representation, job.inputs, job.settings), job.output("answers"))
