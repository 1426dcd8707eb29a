"""Align one shard with MFA."""

from prosyntax.align.mfa import align
from prosyntax.pipeline.job import running
from prosyntax.pipeline.stamps import mfa_version
from prosyntax.schemas import TIMINGS
from prosyntax.tables import read_rows, write_rows

with running() as job:
    rows = align(read_rows(job.input("manifest")), job.input("acoustic"), job.input("dictionary"), job.threads)
    write_rows(rows, TIMINGS, job.output("timings"))
    job.facts["mfa"] = mfa_version()
