"""Download a text encoder."""

from prosyntax.downloads import download_text_encoder
from prosyntax.pipeline.job import running

with running() as job:
    job.facts["hub_commit"] = download_text_encoder(job.wildcards["model"], job.output("folder"))
