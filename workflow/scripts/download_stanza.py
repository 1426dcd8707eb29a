"""Download Stanza's English models."""

from prosyntax.downloads import download_stanza
from prosyntax.pipeline.job import running

with running() as job:
    download_stanza(job.wildcards["package"], job.settings["stanza"], job.output("folder"))
