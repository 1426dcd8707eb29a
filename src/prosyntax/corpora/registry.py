"""The registry of corpus formats."""

from prosyntax.corpora import (
    audio,
    burnc,
    candor,
    conllu,
    imported,
    libritts,
    ravdess,
    synthetic,
    textgrid,
    timit,
    turns,
    word_table,
)
from prosyntax.corpora.format import Format

_READERS: list[type[Format]] = [
    audio.Audio,
    burnc.Burnc,
    candor.Candor,
    conllu.Conllu,
    imported.Surprisals,
    libritts.LibriTts,
    ravdess.Ravdess,
    synthetic.Synthetic,
    textgrid.TextGrids,
    timit.Timit,
    turns.Turns,
    word_table.WordTable,
]
FORMATS = {reader.name: reader for reader in _READERS}
