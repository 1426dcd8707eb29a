"""A spoken word as the aligner's tokens and as the parser's."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import regex

from prosyntax.language.numerals import any_reading, readings_in, usual_reading
from prosyntax.language.speech import ENGLISH, Speech
from prosyntax.language.words import SPOKEN_SIGNS, bare, letters, normalise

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
_PIECE_IN_ANY_SCRIPT = regex.compile(
    rf"(?P<currency>[$£€])?(?P<number>\d++(?:[.,]\d++)*+)(?!\w)|[{SPOKEN_SIGNS}]|[^\W_]+(?:'[^\W_]+)*"
)
_FRACTIONS = {"1/2": "(?:a|one)?half", "1/4": "(?:a|one)?quarter", "3/4": "threequarters"}
_INITIALS = re.compile(r"(?:[^\W\d_]\.)+")

# The revised Penn Treebank splits at hyphens, except at these (the LDC's Supplementary Guidelines for ETTB 2.0).
_PREFIXES = r"""(?<!\w-)a|e|u|x|agro|ante|anti|arch|be|bi|bio|co|counter|cross|cyber|de|eco|ex|extra|inter|intra|macro
    |mega|micro|mid|mini|multi|neo|non|over|pan|para|peri|post|pre|pro|pseudo|quasi|re|semi|sub|super|tri|ultra|un|uni
    |vice"""
_SUFFIXES = "esque|ette|fest|fold|gate|itis|less|most|o-torium|rama|wise"
_INTERJECTIONS = "(?:uh|um|mm+|huh|nuh)-(?:huh|oh|uh|hum|hm+|mm+)|o-kay"
_WITH_STOP = "|".join([*ABBREVIATIONS, r"inc|corp|co|bros|ph\.d|jan|feb|aug|sept|oct|nov|dec"])
_PARSER_TOKEN = re.compile(
    rf"""(?:{_INTERJECTIONS})\b
    | (?:(?:{_PREFIXES})-)* (?:
        (?:[^\W\d_]\.){{2,}} | (?:{_WITH_STOP}|(?!i)[^\W\d_])\.(?!\.) | \d+(?:[.,:]\d+)+\w*
        | [^\W_]+(?:['&][^\W_]+)* (?:-(?:{_SUFFIXES})\b)? )
    | (?<!\w)'(?:em|cause|til|tis|twas)\b | '(?:s|re|ve|ll|d|m)\b(?!') | \.{{3,}} | -{{2,}} | \S""",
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


def _pieces(word: str) -> list[tuple[str, ...]]:
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", bare(word)) if not unicodedata.combining(c))
    return _SPOKEN_PIECE.findall(unaccented)


def _number_readings(digits: str, speech: Speech) -> list[str]:
    """Digits that are no number in the language, such as a date's, are said group by group."""
    if not speech.numbers:
        return [digits]
    thousands = "," if speech.decimal_mark == "." else "."
    if not re.fullmatch(rf"(?:\d+|\d{{1,3}}(?:[{thousands}]\d{{3}})+)(?:[{speech.decimal_mark}]\d+)?", digits):
        return [" ".join(_number_readings(group, speech)[0] for group in re.split("[.,]", digits))]
    return readings_in(speech.numbers, digits.replace(thousands, "").replace(",", ".")) or [digits]


def _readings(word: str, speech: Speech) -> list[list[str]]:
    """For each piece of a word, what may be said for it, the usual reading first. Every accent and mark stays."""
    signs, pieces = dict(speech.signs), []
    for piece in _PIECE_IN_ANY_SCRIPT.finditer(bare(normalise(word))):
        pieces.append(_number_readings(piece["number"], speech) if piece["number"] else [signs.get(piece[0], piece[0])])
        if piece["currency"]:
            pieces.append([signs.get(piece["currency"], piece["currency"])])
    return pieces


def _has_english_rules(word: str, speech: Speech) -> bool:
    return speech.is_english and (speech.numbers == ENGLISH.numbers or not any(map(str.isdigit, word)))


@lru_cache(maxsize=2**18)
def spoken_form(word: str, speech: Speech = ENGLISH) -> tuple[str, ...]:
    """The dictionary words that are said for this word: "$21" is twenty, one, dollars."""
    if _has_english_rules(word, speech):
        return _english_form(word)
    said = [part for usual, *_ in _readings(word, speech) for part in re.findall(r"[^\s,-]+", usual.lower())]
    if said and speech.elides and re.search(r"\w'\W*$", word) and not word.startswith("'"):
        said[-1] += "'"
    return tuple(said) or (letters(word),)


def _english_form(word: str) -> tuple[str, ...]:
    """Without accents, which English dictionaries lack."""
    stem = bare(word)
    if stem in ABBREVIATIONS and (stem not in _ALSO_WORDS or is_abbreviation(word)):
        return tuple(ABBREVIATIONS[stem].split())
    said: list[str] = []
    for currency, digits, ending, sign, plain in _pieces(word):
        if digits:
            said += re.findall(r"\w+", usual_reading(digits, ending))
        if currency:
            said.append(_SIGN_NAMES[currency] + ("" if digits == "1" else "s"))
        if sign or plain:
            said.append(_SIGN_NAMES.get(sign, plain))
    return tuple(said) or (letters(word),)


@lru_cache(maxsize=2**12)
def ways_of_saying(word: str, speech: Speech) -> re.Pattern[str]:
    """For a word with digits, a pattern for the letters of all that may be said for it, run together."""
    if not _has_english_rules(word, speech):
        choices = ("|".join(re.escape(letters(way)) for way in ways) for ways in _readings(word, speech))
        return re.compile("".join(f"(?:{choice})" for choice in choices))
    pieces = [
        any_reading(digits, ending, _SIGN_NAMES.get(currency, "")) if digits else letters(_SIGN_NAMES.get(sign, plain))
        for currency, digits, ending, sign, plain in _pieces(word)
    ]
    minus = "(?:minus|negative)?" if word.startswith("-") else ""
    between = "(?:to(?!$))?" if re.search(r"\d-+\d", word) else ""
    return re.compile(_FRACTIONS.get(bare(word), minus + between.join(pieces)))


@lru_cache(maxsize=2**18)
def _word_tokens(word: str) -> tuple[str, ...]:
    return tuple(part for token in _PARSER_TOKEN.findall(word) for part in _CLITIC.split(token))


def parser_tokens(words: Sequence[str]) -> list[str]:
    """Cased, punctuated tokens as in the revised Penn Treebank: clitics and most hyphens split off.

    A sentence that is all in capitals is given in ordinary case, or a parser would take its words for names.
    """
    if len(words) > 1 and "".join(words).isupper():
        words = [w.capitalize() if not at or re.match(r"I\b|\w\.$", w) else w.lower() for at, w in enumerate(words)]
    tokens = [token for word in words for token in _word_tokens(word)]
    last = max((at for at, token in enumerate(tokens) if token not in "\"')]"), default=None)
    if last is not None and letters(final := tokens[last]) and final.endswith("."):
        # The full stop ends the sentence, and an abbreviation keeps one of its own: "in the U.S. ."
        is_word = len(final) == 2 or final[:-1] in _ALSO_WORDS
        tokens[last : last + 1] = [final[:-1] if is_word else final, "."]
    return tokens
