"""A spoken word as the aligner's tokens and as the parser's."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from num2words import num2words

from prosyntax.text.words import SPOKEN_SIGNS, bare, letters

ABBREVIATIONS = {
    "capt": "captain",
    "col": "colonel",
    "dr": "doctor",
    "esq": "esquire",
    "etc": "et cetera",
    "ft": "fort",
    "gen": "general",
    "gov": "governor",
    "hon": "honorable",
    "jr": "junior",
    "lt": "lieutenant",
    "ltd": "limited",
    "maj": "major",
    "messrs": "messieurs",
    "mr": "mister",
    "mrs": "missus",
    "ms": "miz",
    "mt": "mount",
    "prof": "professor",
    "rev": "reverend",
    "sgt": "sergeant",
    "sr": "senior",
    "st": "saint",
    "vs": "versus",
}
_ALSO_WORDS = {"col", "gen", "gov", "hon", "prof", "rev"}
_SIGN_NAMES = {"&": "and", "%": "percent", "$": "dollar", "£": "pound", "€": "euro"}
_NUMBER = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?"
_SPOKEN_PIECE = re.compile(
    rf"([$£€])?({_NUMBER})(st\b|nd\b|rd\b|th\b|'?s\b)?|([{SPOKEN_SIGNS}])|([^\W\d_]+(?:'[^\W\d_]+)*)"
)
_LONGEST_NUMBER = 15
_INITIALS = re.compile(r"(?:[^\W\d_]\.)+")
_PARSER_TOKEN = re.compile(
    rf"""(?:[^\W\d_]\.){{2,}} | (?:{"|".join(ABBREVIATIONS)})\.(?!\.) | \d+(?:[.,:]\d+)+\w*
    | (?<!\w)'(?:em|cause|til|tis|twas)\b | [^\W_]+(?:['&][^\W_]+)* | \.{{3,}} | -{{2,}} | \S""",
    re.IGNORECASE | re.VERBOSE,
)
_CLITIC = re.compile(
    r"(?<=\w)(?=(?:n't|'s|'re|'ve|'ll|'d|'m)(?:'|$))|(?<=^can)(?=not$)"
    r"|(?<=^gon|^wan)(?=na$)|(?<=^got)(?=ta$)|(?<=^lem|^gim)(?=me$)",
    re.IGNORECASE,
)


def is_abbreviation(word: str) -> bool:
    """Whether a full stop in this word marks a title or initials rather than a sentence's end."""
    stem = bare(word)
    if f"{stem}." not in word.lower():
        return False
    if stem in ABBREVIATIONS:
        return stem not in _ALSO_WORDS or stem not in word
    return _INITIALS.fullmatch(f"{stem}.") is not None and stem != "i" and (len(stem) > 1 or stem not in word)


def _read_number(digits: str, ending: str | None) -> str:
    plain = digits.replace(",", "")
    if len(plain) > _LONGEST_NUMBER or (plain[0] == "0" and plain.isdigit()):
        return " ".join(num2words(int(digit)) for digit in plain if digit != ".")
    if not plain.isdigit():
        return str(num2words(plain))
    if ending and not ending.endswith("s"):
        return str(num2words(int(plain), to="ordinal"))
    is_year = digits.isdigit() and 1100 <= int(digits) < 2100
    spoken = str(num2words(int(plain), to="year" if is_year else "cardinal"))
    return re.sub("ys$", "ies", spoken + "s") if ending else spoken


@lru_cache(maxsize=2**18)
def spoken_form(word: str) -> tuple[str, ...]:
    """The dictionary words that are said for this word: "$21" is twenty, one, dollars."""
    stem = bare(word)
    if stem in ABBREVIATIONS and (stem not in _ALSO_WORDS or is_abbreviation(word)):
        return tuple(ABBREVIATIONS[stem].split())
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", stem) if not unicodedata.combining(c))
    said: list[str] = []
    for currency, digits, ending, sign, plain in _SPOKEN_PIECE.findall(unaccented):
        if digits:
            said += re.findall(r"\w+", _read_number(digits, ending))
        if currency:
            said.append(_SIGN_NAMES[currency] + ("" if digits == "1" else "s"))
        if sign or plain:
            said.append(_SIGN_NAMES.get(sign, plain))
    return tuple(said) or (letters(word),)


@lru_cache(maxsize=2**18)
def _word_tokens(word: str) -> tuple[str, ...]:
    return tuple(part for token in _PARSER_TOKEN.findall(word) for part in _CLITIC.split(token))


def parser_tokens(words: Sequence[str]) -> list[str]:
    """Cased, punctuated tokens as in the revised Penn Treebank: clitics and hyphens split off.

    A sentence that is all in capitals is given in ordinary case, or a parser would take its words for names.
    """
    if len(words) > 1 and "".join(words).isupper():
        words = [w.capitalize() if not at or re.match(r"I\b", w) else w.lower() for at, w in enumerate(words)]
    return [token for word in words for token in _word_tokens(word)]
