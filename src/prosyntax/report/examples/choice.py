"""Which sentences and words to show, from each word's pointwise information."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from prosyntax.files.ragged import Floats, Ints, starts_of
from prosyntax.language.words import bare
from prosyntax.report.examples.stored import LENGTH_BANDS, WORDS_SHOWN, Verdict

_SIGNS: dict[Verdict, int] = {"told": 1, "misled": -1}
_CANDIDATES = 300
"""The words among which different ones are sought."""


class Choice(NamedTuple):
    """A sentence's number in the corpus, and if it was chosen for one word, that word's number in it."""

    verdict: Verdict
    sentence: int
    word: int | None = None


def _largest(values: Floats, count: int) -> Ints:
    """The positions of the largest values above zero, largest first."""
    above = np.flatnonzero(values > 0)
    if len(above) > count:
        above = np.sort(above[np.argpartition(-values[above], count)[:count]])
    return above[np.argsort(-values[above], kind="stable")]


def _sentences(nats: Floats, lengths: Ints) -> Iterator[Choice]:
    """The largest sums would be the longest sentences', and the largest means the shortest's, so lengths are apart."""
    per_word = np.add.reduceat(nats, starts_of(lengths)) / lengths
    for verdict, sign in _SIGNS.items():
        for fewest, most in LENGTH_BANDS:
            in_band = (fewest <= lengths) & (lengths <= most)
            yield from (Choice(verdict, int(best)) for best in _largest(sign * per_word * in_band, 1))


def _word_candidates(nats: Floats, lengths: Ints) -> Iterator[Choice]:
    starts = starts_of(lengths)
    can_be_shown = np.repeat((LENGTH_BANDS[0][0] <= lengths) & (lengths <= LENGTH_BANDS[-1][1]), lengths)
    for verdict, sign in _SIGNS.items():
        words = _largest(sign * nats * can_be_shown, _CANDIDATES)
        for word, sentence in zip(words, np.searchsorted(starts, words, side="right") - 1, strict=True):
            yield Choice(verdict, int(sentence), int(word - starts[sentence]))


def choose(nats: Floats, lengths: Ints, words_of: Callable[[Sequence[int]], list[list[str]]]) -> list[Choice]:
    """The extreme sentence of each band of length, and then the extreme words: all different, in other sentences.

    `nats` has a value for each word of the corpus. `words_of` looks up some sentences' words.
    """
    chosen, candidates = list(_sentences(nats, lengths)), list(_word_candidates(nats, lengths))
    forms: dict[Verdict, set[str]] = {verdict: set() for verdict in _SIGNS}
    for candidate, words in zip(candidates, words_of([own.sentence for own in candidates]), strict=True):
        form, taken = bare(words[candidate.word or 0]), forms[candidate.verdict]
        if len(taken) < WORDS_SHOWN and form not in taken and all(own.sentence != candidate.sentence for own in chosen):
            taken.add(form)
            chosen.append(candidate)
    return chosen
