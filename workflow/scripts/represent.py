"""Store one representation of a corpus."""

from prosyntax.provenance.job import running

with running(uses_gpu=True) as job:
    from prosyntax.mpm.probing.representations import store_representation

    store_representation(job.wildcards["representation"], job.inputs, job.settings, job.output("representation"))
