"""What a phone's label says, in ARPAbet, TIMIT's alphabet or the IPA."""

import re
import unicodedata
from functools import lru_cache

from prosyntax.language.speech import Speech

_SYLLABIC, _NOT_SYLLABIC = "\u0329\u030d", "\u032f\u0311"
# Vowels, after any stress mark, and syllabic consonants. A bare `y` is a glide in TIMIT's alphabet.
_NUCLEUS = re.compile(
    f"^[ˈˌ]?(?:[AEIOUaeiouæɐɑɒɔəɚɛɜɝɪɨʉʊʌøœɘɞɤɯɵɶʏ]|y(?![ -~]|$))(?![{_NOT_SYLLABIC}])|[{_SYLLABIC}]"  # noqa: RUF001
)


@lru_cache(maxsize=2**10)
def is_nucleus(phone: str) -> bool:
    return _NUCLEUS.search(unicodedata.normalize("NFD", phone)) is not None


def unambiguous(phone: str, speech: Speech) -> str:
    """Outside English, `y` is the IPA's vowel. It gets the mark of a syllable, so that no later stage needs to ask."""
    return phone + _SYLLABIC[0] if phone.lstrip("ˈˌ") == "y" and not speech.is_english else phone
