"""Judge an aligned sentence by what a recogniser heard at that time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from prosyntax.align.comparing import heard_keys, likeness, matcher, said_keys
from prosyntax.files.ragged import Floats
from prosyntax.files.textgrids import Interval
from prosyntax.language.speech import Speech

_AROUND_S = 0.8
"""How far beyond a sentence to listen, for words of its own that the aligner put elsewhere."""
SPEECH_MISSING = "speech is missing from its transcript"
SUSPECT_FIT = -2.3

_EDGE_S = 0.05
_LEAST_LIKENESS, _LETTERS_TO_GO_BY = 0.45, 20
_FURTHEST_S, _ENDS_EARLY_S, _TELLING_LETTERS = 0.3, 0.15, 5
_EXTRA_LETTERS, _UNHEARD_LETTERS = 6, 5
_POOR_FIT, _SQUEEZED_LETTER_S = -3, 0.04


@dataclass(frozen=True)
class Aligned:
    """A sentence's words, each with its times, its fit, and the loud part of the pause before it in seconds."""

    words: list[str]
    starts: Floats
    ends: Floats
    fits: Floats
    loud_pauses: Floats

    def __getitem__(self, part: slice) -> "Aligned":
        return Aligned(self.words[part], self.starts[part], self.ends[part], self.fits[part], self.loud_pauses[part])

    @property
    def surroundings(self) -> tuple[float, float]:
        return self.starts[0] - _AROUND_S, self.ends[-1] + _AROUND_S

    @property
    def lengths(self) -> Floats:
        return self.ends - self.starts

    @property
    def fit(self) -> float:
        """The mean over time. NaN if no word has one."""
        known = ~np.isnan(self.fits)
        return float(np.average(self.fits[known], weights=self.lengths[known])) if known.any() else np.nan


def _quoted(words: Sequence[Interval]) -> str:
    return repr(" ".join(word.label for word in words)[:80])


def _misplaced(sentence: Aligned, keys: Sequence[str], owners: Sequence[int], heard: Sequence[Interval]) -> str | None:
    for said, at, size in matcher(keys, heard_keys(heard)).get_matching_blocks():
        for step in range(size if len("".join(keys[said : said + size])) >= _TELLING_LETTERS else 0):
            word, own = owners[said + step], heard[at + step]
            early, late = own.start - sentence.starts[word], sentence.ends[word] - own.end
            is_whole = owners.count(word) == 1
            if max(-early, -late) > _FURTHEST_S or (is_whole and max(early, late - _ENDS_EARLY_S) > _FURTHEST_S):
                return f"the aligner and the recogniser put a word at different times: {sentence.words[word]!r}"
    return None


def _differing(sentence: Aligned, keys: Sequence[str], owners: Sequence[int], heard: Sequence[Interval]) -> str | None:
    """A recogniser mishears words, so one that it missed counts only if the aligner had trouble with it too."""
    own_keys = heard_keys(heard)
    for kind, first, end, at, stop in matcher(keys, own_keys).get_opcodes():
        said, other = "".join(keys[first:end]), "".join(own_keys[at:stop])
        is_between_words = kind == "insert" and 0 < first < len(keys) and owners[first - 1] != owners[first]
        if len(other) - len(said) >= (2 if is_between_words else _EXTRA_LETTERS):
            return f"{SPEECH_MISSING}: the recogniser hears {_quoted(heard[at:stop])}"
        unheard = len(said) - sum(block.size for block in matcher(said, other).get_matching_blocks())
        if kind != "equal" and unheard >= _UNHEARD_LETTERS:
            part = sentence[owners[first] : owners[end - 1] + 1]
            if part.fit < _POOR_FIT or part.lengths.sum() < _SQUEEZED_LETTER_S * len(said):
                return f"some of its words do not seem to have been said: {' '.join(part.words)[:80]!r}"
    return None


def objection(sentence: Aligned, heard: Sequence[Interval], speech: Speech) -> str | None:
    """Why the sentence cannot be trusted, given the words that were heard in its `surroundings`."""
    parts = [(key, at) for at, word in enumerate(sentence.words) for key in said_keys(word, speech)]
    keys, owners = [key for key, _ in parts], [at for _, at in parts]
    start, end = sentence.starts[0] - _EDGE_S, sentence.ends[-1] + _EDGE_S
    inside = [word for word in heard if start <= (word.start + word.end) / 2 <= end]
    if likeness(keys, heard_keys(inside)) < _LEAST_LIKENESS:
        # Short replies, such as "Mm-hmm", are misheard all the time.
        is_short = len("".join(keys)) < _LETTERS_TO_GO_BY and sentence.fit >= SUSPECT_FIT
        return None if is_short else f"the recogniser hears other words than its transcript has: {_quoted(inside)}"
    return _differing(sentence, keys, owners, inside) or _misplaced(sentence, keys, owners, heard)
