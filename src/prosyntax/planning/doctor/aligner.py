"""Whether the Montreal Forced Aligner is at hand."""

from collections.abc import Sequence

from prosyntax.planning.corpus import Corpus
from prosyntax.planning.doctor.finding import Finding
from prosyntax.provenance.versions import mfa_version

_GET_MFA = (
    "Run with --sdm conda, or run `conda create --prefix ~/mfa --override-channels --channel conda-forge "
    "montreal-forced-aligner=3.3` and `export PATH=$PATH:~/mfa/bin`."
)


def aligner(corpora: Sequence[Corpus]) -> Finding:
    if version := mfa_version():
        return "ok", f"The Montreal Forced Aligner {version} is on PATH."
    if any(corpus.needs_aligner for corpus in corpora):
        return "MISSING", f"`mfa` is not on PATH. {_GET_MFA}"
    return "note", f"`mfa` is not on PATH, and only raw audio needs it. {_GET_MFA}"
