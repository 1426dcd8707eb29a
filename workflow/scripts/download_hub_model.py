"""Download a text encoder or a speech model."""

from prosyntax.files.downloads import download_hub_model
from prosyntax.provenance.job import running

with running() as job:
    job.facts["hub_commit"] = download_hub_model(job.wildcards["model"], job.output("folder"))
