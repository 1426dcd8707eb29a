"""Syllable counts from a word's letters. They are estimates, for words that no better source has."""

import re
import unicodedata

import regex

from prosyntax.language.speech import Spelling
from prosyntax.language.words import is_written_in

_ENGLISH_VOWELS = re.compile("[aeiouy]+")
_SILENT_E = re.compile(r"(?:(?<=[^aeiouy])(?<![^aeiouyl]l)e|(?<=[^aeiouytd])ed|(?<=[^aeiouyszxcgh])es)$")
_LATIN_VOWEL = "[aeiouæøœıəɛɔɪʊɨʉ]"  # noqa: RUF001
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}])\p{M}+")
_NUCLEUS = regex.compile(
    rf"""{_LATIN_VOWEL}+ | (?<!{_LATIN_VOWEL})y(?!{_LATIN_VOWEL})
    | [аеёиоуыэюяіїєәөүұ] | [αεου]ι | [αεο]υ | [αεηιουω] | [\p{{Han}}\p{{Hangul}}]
    | (?![ぁぃぅぇぉゃゅょっんァィゥェォャュョッン]) [\p{{Hiragana}}\p{{Katakana}}]""",  # noqa: RUF001
    regex.VERBOSE,
)


def by_english_spelling(word: str) -> int:
    """Runs of vowel letters, less a silent final e."""
    return max(1, len(_ENGLISH_VOWELS.findall(_SILENT_E.sub("", word.replace("'", "")))))


def by_spelling(word: str, spelling: Spelling) -> int:
    """Of a word in lower case. 0 if the rule does not apply, as to digits or to a script that leaves vowels out."""
    word = word.replace("'", "")
    if not is_written_in(word, spelling.scripts):
        return 0
    if spelling.silent:
        word = regex.sub(spelling.silent, "", word)
    if spelling.nucleus:
        return max(1, len(regex.findall(spelling.nucleus, word)))
    unaccented = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", word)))
    return max(1, len(_NUCLEUS.findall(unaccented)))
