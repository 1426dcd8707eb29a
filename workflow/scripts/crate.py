"""Pack the supplement."""

from prosyntax.provenance.crate import write_crate
from prosyntax.provenance.job import running

with running() as job:
    write_crate([path for paths in job.inputs.values() for path in paths], job.output("crate"))
