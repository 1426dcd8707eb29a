"""Download Stanza's English models."""

from prosyntax.files.downloads import download_stanza
from prosyntax.provenance.job import running

with running() as job:
    download_stanza(job.wildcards["package"], job.settings["stanza"], job.output("folder"))
