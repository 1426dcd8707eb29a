"""I(S;P|N) = E[log p(P|S) - log p(P|N)], word by word, and the same given each control.

Whether a value is missing is taken as given and earns nothing: it comes from the measurement (no voicing,
no next word), and its pattern can give the position or the word away.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from prosyntax.config.conditions import LENGTH
from prosyntax.estimators.reverse.bins import binned_columns
from prosyntax.estimators.reverse.codes import crossed
from prosyntax.estimators.reverse.facts import tree_facts
from prosyntax.estimators.reverse.givens import Control, baseline_facts, givens
from prosyntax.estimators.reverse.learning import Information, Scores, corrected
from prosyntax.estimators.reverse.mixture import foresight
from prosyntax.estimators.reverse.model import Model
from prosyntax.estimators.reverse.words import Words
from prosyntax.estimators.targets import Targets
from prosyntax.files.ragged import Floats, Ints, spans
from prosyntax.training.hardware import best_device

FOLDS = 5
"""The number of folds to deal. So many splits are fitted together; more cost time and change little."""
_MOST_WORDS, _MOST_VALUES = 750_000, 2_400_000
"""A larger corpus is dealt into pieces that are measured apart, which bounds the memory."""


@torch.inference_mode()
def estimate(
    targets: Targets,
    values: Floats,
    controls: Mapping[str, Control],
    splits: Sequence[tuple[Ints, Ints]],
    groups: Ints,
    seed: int,
    device: torch.device | None = None,
) -> dict[str, Information]:
    """The information given LENGTH, and given length and each control.

    `values` is words by columns, NaN where missing. Each split is its training sentences and its test
    sentences, and the test parts cover each sentence once. `groups` are the units that no split divides.
    """
    n_words = int(targets.n_words.sum())
    _require_consistent(targets, values, controls)
    trains, tests = _masks(splits, len(targets.lengths))
    results = {name: Information(*np.zeros((3, n_words))) for name in (LENGTH, *controls)}
    n_pieces = max(-(-n_words // _MOST_WORDS), -(-values.size // _MOST_VALUES))
    generator = np.random.default_rng(seed)
    groups = crossed(groups)
    halves = generator.permutation(groups.max() + 1)[groups] % 2
    for sentences in map(np.sort, np.array_split(generator.permutation(len(groups)), n_pieces)):
        words = spans(targets.word_starts[sentences], targets.n_words[sentences])
        piece = _Piece(targets.of(sentences), values[words], groups[sentences], halves[sentences], seed, device)
        given = {name: control.of(words) for name, control in controls.items()}
        for name, information in piece.measure(given, trains[:, sentences], tests[:, sentences]):
            for field in fields(Information):
                getattr(results[name], field.name)[words] = getattr(information, field.name)
    return results


def _require_consistent(targets: Targets, values: Floats, controls: Mapping[str, Control]) -> None:
    if LENGTH in controls:
        raise ValueError(f"A control cannot be named {LENGTH!r}.")
    columns = [column for control in controls.values() for column in (*control.categories, *control.numbers)]
    if values.ndim != 2 or any(len(column) != targets.n_words.sum() for column in (values, *columns)):
        raise ValueError("The values must be words by columns, and each column of a control one entry for each word.")


def _masks(splits: Sequence[tuple[Ints, Ints]], n_sentences: int) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which sentences each split trains on, and which it tests."""
    trains, tests = np.zeros((2, len(splits), n_sentences), bool)
    for index, (training, test) in enumerate(splits):
        trains[index, training], tests[index, test] = True, True
    if (tests.sum(0) != 1).any() or (trains & tests).any() or (tests.any(1) & ~trains.any(1)).any():
        raise ValueError("Each sentence must be tested once, by a split that trains on others and not on it.")
    return trains, tests


class _Piece:
    """Sentences that are few enough to be fitted together."""

    def __init__(
        self, targets: Targets, values: Floats, groups: Ints, halves: Ints, seed: int, device: torch.device | None
    ) -> None:
        self._device = device or best_device()
        self._sentences, self._seed = (targets.n_words, groups, halves), seed
        self._tree, self._columns = tree_facts(targets), binned_columns(values, self._device)
        self._has_value = np.count_nonzero(~np.isnan(values), axis=1) > 0

    def measure(
        self, controls: Mapping[str, Control], trains: NDArray[np.bool_], tests: NDArray[np.bool_]
    ) -> Iterator[tuple[str, Information]]:
        if not self._columns:
            return
        n_words = self._sentences[0]
        # A sentence that no split trains on has no gap between training and test.
        counted = np.where(trains.any(0), trains, tests)
        weights = np.stack([tests, counted / counted.sum(0)]).astype(np.float32)
        telling = {name: control for name, control in controls.items() if control.categories or control.numbers}
        shape = 2, 2, len(self._columns), n_words.sum()
        sums = {name: np.zeros(shape) for name in (LENGTH, *telling)}
        for batch in np.array_split(np.arange(len(trains)), -(-len(trains) // FOLDS)):
            words = Words(*self._sentences, trains[batch], self._device)
            weight = words.tensor(np.repeat(weights[:, batch], n_words, 2))
            for name, model, log_probabilities in self._fit(telling, words):
                sums[name][model] += torch.stack([(log_probabilities * part).sum(1) for part in weight]).cpu().numpy()
        for name, control in {LENGTH: Control(), **controls}.items():
            with_tree, without = sums.get(name, sums[LENGTH])
            yield name, corrected(Scores(*with_tree), Scores(*without), self._has_value, control.rare_share)

    def _fit(self, controls: Mapping[str, Control], words: Words) -> Iterator[tuple[str, int, Tensor]]:
        """For each control, the log probabilities of model 0, which has the tree, and of model 1, its baseline."""
        foreseen = None
        for name, control in {LENGTH: Control(), **controls}.items():
            baseline = baseline_facts(self._tree, control, words.positions, self._seed)
            for number, facts in enumerate((self._tree, baseline)):
                model = Model(self._columns, givens(words, control, facts), words)
                if foreseen is None:
                    foreseen = foresight(self._columns, model.usual, words, self._seed)
                yield name, number, model.log_probabilities(foreseen)
