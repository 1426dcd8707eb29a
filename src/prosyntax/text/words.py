"""Spoken words, and the keys by which they are compared with aligner labels and tree leaves."""

import re
import unicodedata
from functools import lru_cache

SPOKEN_SIGNS = "&%$£€"
"""Signs that are read aloud, and so count as letters."""

_SILENCE_MARKS = "sil sp pau h# <sil> [sil] !sil {sl} <pau> <eps> <p:> <s> </s>"
SILENCE = frozenset({"", *_SILENCE_MARKS.split(), *_SILENCE_MARKS.upper().split()})
UNKNOWN = frozenset({"<unk>", "<UNK>", "spn", "[bracketed]"})
"""What aligners write for a word that their dictionary lacks."""

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011", "-")
    | dict.fromkeys("\u2012\u2013\u2014\u2015", "--")
    | dict.fromkeys("\u00ad\u200b\ufeff", "")
    | {"\u2026": "..."}
)
# Marks that part two words even when no space follows them.
_WORD_BREAK = re.compile(r"((?<!-)-{2,}+|(?<!\.)\.{3,}+|(?<![;!?])[;!?]++|(?<!\d)[,:]|[,:](?!\d))(?=[\"(\[]?\w)")
_NOT_A_LETTER = re.compile(rf"[^\w{SPOKEN_SIGNS}]|_")
_EDGE_PUNCTUATION = re.compile(rf"^(?:[^\w{SPOKEN_SIGNS}]|_)+")
_NOISES = "laugh|noise|vocali[sz]ed|cough|breath|sigh|sniff|throat|clears|music|applause|silence|pause|lipsmack|chuckle"
_CLOCK = r"\d{1,2}(?::\d\d){1,2}(?:[.,]\d{1,3})?"
_NOISE = re.compile(
    rf"""[\[<{{(]{{1,2}} (?: (?:{_NOISES})(?:s|es|ter|ing|e)?(?:[ _-](?:noise|throat))?
    | {_CLOCK}(?:[ ]?-{{1,2}}>?[ ]?{_CLOCK})? ) [\]>}})]{{1,2}}
    | \(0?\.\d\) | \b\d\d:\d\d:\d\d(?:[.,]\d{{1,3}})?\b""",
    re.IGNORECASE | re.VERBOSE,
)
_NOTE = re.compile(r"\[[^\[\]]+\]|<[^<>]+>|\{[^{}]+\}|\(\([^()]+\)\)|\(\d\d?\.\d\)")
"""What transcribers write for things that were not said, and books for things that were."""
UNHEARD = re.compile(r"[\[<{(](?:inaudible|unintelligible|indiscernible|unclear|crosstalk)\b", re.IGNORECASE)
"""A transcriber's mark for speech that is missing from the text."""


def without_noises(text: str) -> str:
    """Transcribers' marks such as [laughter], [00:01:30] and the timed pause (0.5) are no words."""
    return _NOISE.sub(" ", text).strip()


def unknown_note(text: str) -> str | None:
    """The first words in brackets that are no known mark, and so may or may not have been spoken."""
    notes = _NOTE.findall(without_noises(text))
    return next((note for note in notes if letters(note) and not UNHEARD.search(note)), None)


def normalise(text: str) -> str:
    """Replace typographic quotes, dashes and ellipses by their ASCII forms."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_PLAIN))


@lru_cache(maxsize=2**18)
def letters(word: str) -> str:
    """The word without case, accents or punctuation; empty for a punctuation mark."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKD", word).casefold())


@lru_cache(maxsize=2**18)
def bare(word: str) -> str:
    """The word in lower case without the punctuation around it, as text encoders see it."""
    return _EDGE_PUNCTUATION.sub("", _EDGE_PUNCTUATION.sub("", word)[::-1])[::-1].lower()


def spoken_words(text: str) -> list[str]:
    """Split a transcript into spoken words, each with its own punctuation.

    A hyphenated compound or a contraction is one spoken word. A mark that stands alone joins the
    word before it, or the first word.
    """
    words: list[list[str]] = []
    leading: list[str] = []
    for chunk in _WORD_BREAK.sub(r"\1 ", without_noises(normalise(text))).split():
        if letters(chunk):
            words.append([*leading, chunk])
            leading = []
        else:
            (words[-1] if words else leading).append(chunk)
    return list(map(" ".join, words))
