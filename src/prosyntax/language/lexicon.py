"""Syllable counts from a pronunciation dictionary."""

from pathlib import Path

from prosyntax.errors import InputError
from prosyntax.files.text import read_text
from prosyntax.language.phones import is_nucleus, unambiguous
from prosyntax.language.speech import Speech
from prosyntax.language.words import normalise


def read_lexicon(path: Path, speech: Speech) -> dict[str, int]:
    """Each word's syllables in its first pronunciation. A line is a word and its phones, as in MFA's dictionaries."""
    counts: dict[str, int] = {}
    for word, *phones in filter(None, map(str.split, read_text(path).split("\n"))):
        if nuclei := sum(is_nucleus(unambiguous(phone, speech)) for phone in phones):
            counts.setdefault(normalise(word).lower(), nuclei)
    if len(set(counts.values())) < 2:
        raise InputError(
            f"{path} is no `lexicon`. Each line needs a word and then its phones in the IPA or ARPAbet, with spaces "
            "between them."
        )
    return counts
