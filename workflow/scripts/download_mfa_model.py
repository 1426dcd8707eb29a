"""Download a pretrained MFA model or dictionary."""

from prosyntax.files.downloads import download_mfa_model
from prosyntax.provenance.job import running

with running() as job:
    version, kind, model, suffix = (job.wildcards[name] for name in ("version", "kind", "model", "suffix"))
    download_mfa_model(job.settings["mfa"], version, kind, f"{model}.{suffix}", job.output("model"))
