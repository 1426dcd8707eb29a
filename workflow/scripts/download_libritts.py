"""Download and unpack one LibriTTS subset."""

from prosyntax.files.downloads import download_libritts
from prosyntax.provenance.job import running

with running() as job:
    download_libritts(job.settings["libritts"], job.settings["md5"], job.wildcards["subset"], job.output("folder"))
