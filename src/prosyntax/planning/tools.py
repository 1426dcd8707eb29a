"""Stop, before any job, if a tool that pip does not install by itself is missing or unsupported."""

from collections.abc import Sequence

from prosyntax.errors import InputError
from prosyntax.planning.corpus import Corpus
from prosyntax.planning.doctor.aligner import aligner
from prosyntax.planning.doctor.trackers import pitch_trackers


def require_tools(to_align: Sequence[Corpus], to_track: Sequence[Corpus]) -> None:
    findings = [*([aligner(to_align)] if to_align else []), *pitch_trackers(to_track)]
    if missing := [sentence for verdict, sentence in findings if verdict == "MISSING"]:
        raise InputError("\n".join(missing))
