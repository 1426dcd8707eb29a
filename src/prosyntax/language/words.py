"""Spoken words, and the keys by which they are compared with aligner labels and tree leaves."""

import re
import unicodedata
from functools import lru_cache

import regex

SPOKEN_SIGNS = "&%$£€"
"""Signs that are read aloud, and so count as letters."""

OTHER_FINAL_MARKS = "\u3002\uff1f\uff01\u0964\u061f\u06d4"
OTHER_COMMAS = "\u3001\uff0c\uff1b\uff1a\u060c\u061b"
"""Those of Chinese and Japanese, of Devanagari and of the Arabic script."""

_PUNCTUATION = '.,;:?!" '
BARE_SILENCE = re.compile(rf"^(?:sil|sp|pau|SIL|SP|PAU)(?=[{_PUNCTUATION}]*$)")
"""Aligners' labels for silence that look like words."""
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
_WORD_BREAK = re.compile(
    r"((?<!-)-{2,}+|(?<!\.)\.{3,}+|(?<![;!?])[;!?]++|(?<!\d)[,:]|[,:](?!\d)"
    rf"|[{OTHER_FINAL_MARKS}{OTHER_COMMAS}])(?=[\"(\[]?\w)"
)
_NOT_A_LETTER = re.compile(rf"[^\w{SPOKEN_SIGNS}]|_")
# A word may end in a combining mark, such as a vowel sign of Devanagari, which `re` takes for no letter.
_WITHOUT_EDGES = regex.compile(
    rf"[\p{{L}}\p{{N}}{SPOKEN_SIGNS}](?:.*[\p{{L}}\p{{N}}{SPOKEN_SIGNS}])?\p{{M}}*", regex.DOTALL
)
_NOISES = (
    "laugh|noise|vocnoise|vocali[sz]ed|cough|breath|sigh|sniff|throat|clears|music|applause|silence|pause|lipsmack"
    "|chuckle"
)
_CLOCK = r"\d{1,2}(?::\d\d){1,2}(?:[.,]\d{1,3})?"
_NOISE = re.compile(
    rf"""[\[<{{(]{{1,2}} (?: (?:{_NOISES})(?:s|es|ter|ing|e)?(?:[ _-](?:noise|throat))? | sil | sp | pau
    | {_CLOCK}(?:[ ]?-{{1,2}}>?[ ]?{_CLOCK})? ) [\]>}})]{{1,2}}
    | \{{(?:ns|lg|br|cg|ls|sl|[be]_trans)\}}  # FAVE's and Buckeye's
    | <(?:eps|p:|/?s)> | (?<!\S)(?:!sil|h\#)(?!\w)  # Kaldi's, MAUS's and TIMIT's
    | \(0?\.\d\) | \b\d\d:\d\d:\d\d(?:[.,]\d{{1,3}})?\b""",
    re.IGNORECASE | re.VERBOSE,
)
_NOTE = re.compile(r"\[[^\[\]]+\]|<[^<>]+>|\{[^{}]+\}|\(\([^()]+\)\)|\(\d\d?\.\d\)")
"""What transcribers write for things that were not said, and books for things that were."""
TAG = re.compile(r"</?\w[^<>]*>|\{\w[^{}]*\}")
"""A note that is not read aloud even from a book."""
UNHEARD = re.compile(r"[\[<{(](?:inaudible|unintelligible|indiscernible|unclear|crosstalk)\b", re.IGNORECASE)
"""A transcriber's mark for speech that is missing from the text."""
UNKNOWN_MARK = "a mark stands where a word should, and is no known noise"


def without_noises(text: str) -> str:
    """Marks such as [laughter], <sil>, [00:01:30] and the timed pause (0.5) are no words."""
    return _NOISE.sub(" ", text).strip()


def unknown_note(text: str) -> str | None:
    """The first words in brackets that are no known mark, and so may or may not have been spoken."""
    notes = _NOTE.findall(without_noises(text))
    return next((note for note in notes if letters(note) and not UNHEARD.search(note)), None)


@lru_cache(maxsize=2**18)
def is_silence(label: str) -> bool:
    """Whether a label is empty or a mark of silence or noise, with or without punctuation."""
    rest = BARE_SILENCE.sub("", without_noises(label))
    return not label or (rest != label and not letters(rest))


def is_unknown(label: str) -> bool:
    return label.strip(_PUNCTUATION) in UNKNOWN


@lru_cache(maxsize=2**18)
def is_note(label: str) -> bool:
    """Whether a label has letters, and all of them in brackets."""
    return bool(_NOTE.search(label) and letters(label)) and not letters(_NOTE.sub("", label))


def is_phrase(label: str) -> bool:
    """Whether a label holds several words."""
    return len(label.split()) > 1 and sum(1 for chunk in _NOTE.sub("", label).split() if letters(chunk)) > 1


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
    return found[0].lower() if (found := _WITHOUT_EDGES.search(word)) else ""


def is_written_in(word: str, scripts: tuple[str, ...]) -> bool:
    """Whether each character is of one of these scripts, or a mark or modifier that any may have."""
    return regex.fullmatch(rf"[{''.join(f'[:script={name}:]' for name in scripts)}\p{{M}}\p{{Lm}}]+", word) is not None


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
