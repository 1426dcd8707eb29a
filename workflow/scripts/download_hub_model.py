"""Download a text encoder or a speech model."""

from prosyntax.downloads import download_hub_model
from prosyntax.pipeline.job import running

with running() as job:
    job.facts["hub_commit"] = download_hub_model(job.wildcards["model"], job.output("folder"))
