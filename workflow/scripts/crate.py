"""Pack the supplement."""

from prosyntax.audit.crate import write_crate
from prosyntax.pipeline.job import running

with running() as job:
    write_crate([path for paths in job.inputs.values() for path in paths], job.output("crate"))
