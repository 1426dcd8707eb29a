"""Whether a Montreal Forced Aligner that we support is at hand."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from prosyntax.planning.corpus import Corpus
from prosyntax.planning.doctor.finding import Finding
from prosyntax.provenance.versions import mfa_version

SUPPORTED = {"montreal-forced-aligner": "3.3.9", "kalpy": "0.9"}
"""As in workflow/envs/mfa.yaml. MFA sets no upper limit on kalpy, whose new releases have often broken it."""
_GET_MFA = (
    "Run with --sdm conda, or run `conda create --prefix ~/mfa --override-channels --channel conda-forge "
    f"{' '.join(map('='.join, SUPPORTED.items()))}` and have `~/mfa/bin/mfa` be the first `mfa` on PATH."
)


def _series(version: str) -> list[int]:
    return [int(part) for part in version.split(".")[:2] if part.isdecimal()]


def _fault() -> str | None:
    if not (program := shutil.which("mfa")):
        return "`mfa` is not on PATH."
    if not (version := mfa_version()):
        return f"{program} does not start."
    if _series(version) != _series(SUPPORTED["montreal-forced-aligner"]):
        return f"{program} is MFA {version}, which is not supported."
    for record in Path(program).resolve().parents[1].glob("conda-meta/kalpy-*.json"):
        if _series(kalpy := record.name.split("-")[1]) > _series(SUPPORTED["kalpy"]):
            return f"{program} has kalpy {kalpy}, which is too new for MFA {version}."
    return None


def aligner(corpora: Sequence[Corpus]) -> Finding:
    if not (fault := _fault()):
        return "ok", f"The Montreal Forced Aligner {mfa_version()} is on PATH."
    if any(corpus.needs_aligner for corpus in corpora):
        return "MISSING", f"{fault} Raw audio needs the Montreal Forced Aligner. {_GET_MFA}"
    return "note", f"{fault} Only raw audio needs the Montreal Forced Aligner. {_GET_MFA}"
