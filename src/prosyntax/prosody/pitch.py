"""Summaries of z-scored log F0 over each word's voiced frames."""

from prosyntax.files.ragged import Floats
from prosyntax.prosody.spoken import Spoken
from prosyntax.prosody.summaries import summarise


def measure(sentence: Spoken) -> Floats:
    return summarise(sentence, sentence.pitch, sentence.voiced)
