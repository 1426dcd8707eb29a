"""Stop at a text that is plainly not in its stated language, or not cut into words."""

from collections import Counter
from collections.abc import Collection, Sequence
from statistics import mean

import regex
import stopwordsiso

from prosyntax.errors import InputError
from prosyntax.language.speech import Stated
from prosyntax.language.words import bare, is_written_in

_FEWEST_WORDS, _FEWEST_TELLING = 50, 8
_TELLING_SHARE, _TELLING_RATIO = 0.12, 2.5
_LONGEST_MEAN_WORD = {("Han", "Hiragana", "Katakana"): 5, ("Thai", "Lao", "Khmer", "Myanmar"): 12}
"""In characters, for the scripts that are written without spaces."""
_ADVICE = "Set the corpus's `language`, or `check_language: false` if it is right."


def _common_words(language: str) -> set[str]:
    """The lists hold whole alphabets, and single Latin letters tell nothing."""
    return {word for word in stopwordsiso.stopwords(language) if len(word) > 1 or not word.isascii()}


def _likelier_language(counts: Counter[str], language: str) -> tuple[str, list[str]] | None:
    """A language whose common words far outnumber the stated one's, with the words that tell.

    Words that both have do not count, so a language is not taken for a close relative with a longer list.
    """
    if not (own := _common_words(language) & counts.keys()) and not stopwordsiso.has_lang(language):
        return None

    def tokens(words: Collection[str]) -> int:
        return sum(counts[word] for word in words)

    found = {other: _common_words(other) & counts.keys() for other in sorted(stopwordsiso.langs())}
    other = max(found, key=lambda name: tokens(found[name]))
    telling = found[other] - own
    needed = max(_TELLING_SHARE * counts.total(), _TELLING_RATIO * tokens(own - found[other]))
    if len(telling) < _FEWEST_TELLING or tokens(telling) < needed:
        return None
    return other, [word for word, _ in counts.most_common() if word in telling]


def require_language(sample: Sequence[str], stated: Stated) -> None:
    """By a sample of the words. Any language may be written in Latin letters."""
    words = [word for word in map(bare, sample) if regex.search(r"\p{L}", word)]
    for scripts, longest in _LONGEST_MEAN_WORD.items():
        own = [word for word in words if is_written_in(regex.sub(r"\P{L}", "", word), scripts)]
        if 2 * len(own) > len(words) and mean(map(len, own)) > longest:
            raise InputError(f"The text needs spaces between its words: {max(own, key=len)[:40]!r} is taken for one.")
    if len(words) < _FEWEST_WORDS:
        return
    foreign = [word for word in words if not is_written_in(regex.sub(r"\P{L}", "", word), (*stated.scripts, "Latin"))]
    if stated.scripts and 2 * len(foreign) > len(words):
        raise InputError(
            f"The text is not in the language {stated.language}: most words, such as {foreign[0]!r}, are in another "
            f"script. {_ADVICE}"
        )
    if likelier := _likelier_language(Counter(words), stated.language):
        other, telling = likelier
        raise InputError(
            f"The text is not in the language {stated.language}. It looks like {other}, by words such as "
            f"{', '.join(telling[:4])}. {_ADVICE}"
        )
