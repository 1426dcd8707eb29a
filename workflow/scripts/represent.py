"""Store one representation of a corpus."""

from prosyntax.pipeline.job import running

with running(uses_gpu=True) as job:
    from prosyntax.probing.representations import store_representation

    store_representation(job.wildcards["representation"], job.inputs, job.settings, job.output("representation"))
