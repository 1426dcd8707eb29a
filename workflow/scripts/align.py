"""Align one shard with MFA."""

from prosyntax.align.mfa import align
from prosyntax.files.schemas import TIMINGS
from prosyntax.files.tables import read_rows, write_rows
from prosyntax.provenance.digests import mfa_version
from prosyntax.provenance.job import running

with running() as job:
    rows = align(read_rows(job.input("manifest")), job.input("acoustic"), job.input("dictionary"), job.threads)
    write_rows(rows, TIMINGS, job.output("timings"))
    job.facts["mfa"] = mfa_version()
