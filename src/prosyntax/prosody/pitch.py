"""Summaries of z-scored log F0 over each word's voiced frames."""

from prosyntax.prosody.spoken import Spoken
from prosyntax.prosody.summaries import summarise
from prosyntax.ragged import Floats


def measure(sentence: Spoken) -> Floats:
    return summarise(sentence, sentence.pitch, sentence.voiced)
