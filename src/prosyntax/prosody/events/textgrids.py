"""Predicted events as TextGrids with ToBI's tiers, one for each utterance."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

import pyarrow as pa
from praatio import textgrid

from prosyntax.files.schemas import NO, YES, Row
from prosyntax.prosody.events.tobi import UNTYPED_ACCENT


def _marks(sentence: Row) -> Iterator[tuple[str, float, str]]:
    """The tier, time and label of each event. A type that was not taught is left open, as ToBI does it."""

    def found(event: str, word: int, otherwise: str = NO) -> str:
        return sentence[event][word] if event in sentence else otherwise

    knows_breaks = "intermediate" in sentence or "intonational" in sentence
    for word, (start, end) in enumerate(zip(sentence["starts"], sentence["ends"], strict=True)):
        if found("accent", word) == YES:
            yield "tones", (start + end) / 2, found("accent_type", word, UNTYPED_ACCENT)
        if not knows_breaks:
            continue
        if found("intonational", word) == YES or word + 1 == len(sentence["words"]):
            yield from (("breaks", end, "4"), ("tones", end, found("boundary_tone", word, "X%?")))
        elif found("intermediate", word) == YES:
            yield from (("breaks", end, "3"), ("tones", end, found("phrase_accent", word, "X-?")))
        else:
            yield "breaks", end, "1"


def write_textgrids(sentences: pa.Table, folder: Path) -> None:
    """`sentences` has the words and times, and the predicted events. Times are those of the recording."""
    by_utterance = defaultdict(list)
    for sentence in sentences.to_pylist():
        by_utterance[sentence["utterance"]].append(sentence)
    folder.mkdir()
    for utterance, own in by_utterance.items():
        spans = sorted(span for s in own for span in zip(s["starts"], s["ends"], s["words"], strict=True))
        # Rounded times can overlap, which Praat refuses.
        starts = [max(span[0], before) for span, before in zip(spans, [0, *(span[1] for span in spans)], strict=False)]
        words = [(start, end, word) for start, (_, end, word) in zip(starts, spans, strict=True) if start < end]
        marks = [mark for sentence in own for mark in _marks(sentence)]
        grid, last = textgrid.Textgrid(), max(span[1] for span in spans) + 0.01
        grid.addTier(textgrid.IntervalTier("words", words, 0, last))
        for name in ("tones", "breaks"):
            grid.addTier(textgrid.PointTier(name, [mark[1:] for mark in marks if mark[0] == name], 0, last))
        grid.save(str(folder / f"{quote(utterance, safe=' ')}.TextGrid"), "long_textgrid", includeBlankSpaces=True)
