"""Cut utterances into sentences, and apply the filters that need only their text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import cast

from prosyntax.config.base import Count, Settings
from prosyntax.config.limits import MAX_WORD_CHARACTERS, MAX_WORDS
from prosyntax.files.schemas import Sentence, Utterance
from prosyntax.language.tokens import is_abbreviation
from prosyntax.language.words import OTHER_FINAL_MARKS, TAG, UNHEARD, UNKNOWN_MARK, bare

COLUMNS = ("id", "speaker", "recording", "words", "is_sentence", "tree", "stage", "reason")
"""What splitting reads of an utterance."""

_REPORTING = ("said", "asked", "cried", "replied", "answered", "exclaimed", "shouted", "whispered", "demanded")
_FINAL_MARK = re.compile(rf"([.?!{OTHER_FINAL_MARKS}]+)([\"')\] ]*)$")


class Filters(Settings):
    min_words: Count
    max_words: Count | None
    drop_fragments: bool


def _starts_lower(word: str) -> bool:
    return next((c.islower() for c in word if c.isalnum()), False)


def _reports_speech(words: Sequence[str]) -> bool:
    """As in "I said" or "Mr. Lee asked", with no new quotation or sentence begun on the way."""
    verb = next((at for at, word in enumerate(words) if bare(word) in _REPORTING), 0)
    return verb > 0 and all(word.isalpha() or is_abbreviation(word) for word in words[:verb])


def sentence_spans(words: Sequence[str], before_lower_case: bool = False) -> list[tuple[int, int]]:
    """Word ranges of the sentences, which end at . ? or ! but not at an abbreviation.

    A lower-case word continues the sentence ('"Why?" he asked'), unless `before_lower_case` is set
    or the text has no capitals to go by. So does a clause that says who spoke ('"Why?" I asked').
    """
    uncased = all(word == word.lower() for word in words)
    cuts = [0]
    for index, (word, following) in enumerate(pairwise(words), start=1):
        mark = _FINAL_MARK.search(word[-20:])
        if not mark or (mark[1] == "." and is_abbreviation(word)):
            continue
        if mark[2] and mark[1][-1] in "?!" and _reports_speech(words[index : index + 3]):
            continue
        plain_end = not mark[2] and ".." not in mark[1]
        if not _starts_lower(following) or (plain_end and (before_lower_case or uncased)):
            cuts.append(index)
    return list(pairwise([*cuts, len(words)]))


def _verdict(words: Sequence[str], filters: Filters) -> Sentence:
    if len(words) > MAX_WORDS:
        return {"stage": "split", "reason": f"more than {MAX_WORDS} words without a sentence end"}
    if max(map(len, words)) > MAX_WORD_CHARACTERS:
        return {"stage": "split", "reason": f"a word of more than {MAX_WORD_CHARACTERS:,} characters"}
    text = " ".join(words)
    if unheard := UNHEARD.search(text):
        return {"stage": "filter", "reason": f"the transcript lacks some of the speech: {unheard[0][1:]}"}
    if len(words) < filters.min_words:
        return {"stage": "filter", "reason": f"fewer than {filters.min_words} words"}
    if len(words) > (filters.max_words or MAX_WORDS):
        return {"stage": "filter", "reason": f"more than {filters.max_words} words"}
    if filters.drop_fragments and _starts_lower(words[0]):
        return {"stage": "filter", "reason": "fragment: starts in lower case"}
    if tag := TAG.search(text):
        return {"stage": "split", "reason": f"{UNKNOWN_MARK}: {tag[0][:60]}"}
    return {}


def split_utterances(utterances: Iterable[Utterance], split: bool, filters: Filters) -> Iterator[Sentence]:
    """One row per sentence; an utterance that was left out gives one row, with its reason."""
    for utterance in utterances:
        row = cast(
            Sentence, {**utterance, "sentence_id": utterance["id"], "utterance": utterance["id"], "first_word": 0}
        )
        if utterance["reason"]:
            yield row
            continue
        words = utterance["words"]
        whole = not split or utterance["is_sentence"]
        spans = [(0, len(words))] if whole else sentence_spans(words, filters.drop_fragments)
        for number, (first, end) in enumerate(spans, start=1):
            sentence = row | {"first_word": first, "words": words[first:end]}
            if len(spans) > 1:
                sentence["sentence_id"] = f"{utterance['id']}#{number}"
            yield sentence | _verdict(words[first:end], filters)
