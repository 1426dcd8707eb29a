"""ToBI's tones and break indices, as the six events that are predicted."""

import re
from dataclasses import dataclass

from prosyntax.files.schemas import NO, YES

UNTYPED_ACCENT = "*"
_ACCENT_TYPES = {name: name for name in ("H*", "!H*", "L*", "L+H*", "L*+H", "H+!H*")}
_ACCENT_TYPES |= {"L+!H*": "L+H*", "L*+!H": "L*+H"}
_EDGE_TONE = re.compile(r"(!?H-|L-)([HL]%)?")


@dataclass(frozen=True)
class LabelledWord:
    """`tones` and `break_index` are None where nobody labelled them. A word may have no tones."""

    word: str
    tones: tuple[str, ...] | None
    break_index: int | None


def is_accent(tone: str) -> bool:
    return "*" in tone


def events_of(word: LabelledWord) -> dict[str, str | None]:
    """None is "not labelled": by the labeller's doubt, or because a word without the event has no type."""
    tones, index = word.tones or (), word.break_index
    accents = [tone for tone in tones if is_accent(tone)]
    is_doubtful = word.tones is None or set(accents) == {"*?"}
    edge = _EDGE_TONE.search("".join(tone for tone in tones if not is_accent(tone)))
    return {
        "accent": None if is_doubtful else YES if accents else NO,
        "intermediate": None if index is None else YES if index >= 3 else NO,
        "intonational": None if index is None else YES if index >= 4 else NO,
        "accent_type": next((_ACCENT_TYPES[tone] for tone in reversed(accents) if tone in _ACCENT_TYPES), None),
        "phrase_accent": edge[1] if edge else None,
        "boundary_tone": edge[0] if edge and edge[2] else None,
    }
