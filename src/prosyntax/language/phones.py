"""What a phone's label says, in ARPAbet, TIMIT's alphabet or the IPA."""

import re
from functools import lru_cache

# Vowels and syllabic consonants. `y` is a glide in TIMIT's alphabet.
_NUCLEUS = re.compile("^[AEIOUaeiouæɐɑɒɔəɚɛɜɝɪɨʉʊʌøœ]|\u0329")  # noqa: RUF001


@lru_cache(maxsize=2**10)
def is_nucleus(phone: str) -> bool:
    return _NUCLEUS.search(phone) is not None
