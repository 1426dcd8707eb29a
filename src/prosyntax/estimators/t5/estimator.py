"""Train and score the paper's model. Each condition is trained apart, as in the paper."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional
from transformers import AutoTokenizer

from prosyntax.estimators.problem import Problem, WordValues
from prosyntax.estimators.protocol import Scores, Training
from prosyntax.estimators.t5.network import LAST_BIN, MISSING_BIN, T5Network
from prosyntax.estimators.t5.parts import Parts
from prosyntax.estimators.t5.settings import T5Settings
from prosyntax.estimators.t5.tokens import Spelling
from prosyntax.files.ragged import Ints, in_parts
from prosyntax.training.hardware import mixed_precision
from prosyntax.training.loop import Checkpoint, Schedule, fit
from prosyntax.training.optimiser import Optimiser
from prosyntax.training.weights import Weights

PUBLISHED_LENGTH = 256
_WARM_UP = 0.1
_BATCHES_PER_BUCKET = 50
_BINS_PER_DEVIATION = 32


def _bins(feature: WordValues, training_words: Ints) -> Ints:
    """The 10 ms bin of a time; any other number is spread over the same bins by its z-score."""
    values = feature.values / 10
    if feature.encoding != "ms":
        seen = np.ma.masked_invalid(values[training_words])
        values = (values - seen.mean()) / (seen.std() or 1) * _BINS_PER_DEVIATION + LAST_BIN / 2
    return np.nan_to_num(np.floor(values).clip(0, LAST_BIN), nan=MISSING_BIN).astype(np.int64)


class T5:
    """The `t5` estimator for one fold."""

    def __init__(self, problem: Problem, settings: T5Settings, device: torch.device) -> None:
        assert problem.encoder is not None
        self.problem, self.settings, self.device = problem, settings, device
        self.as_published = settings.as_published
        self.least_width = PUBLISHED_LENGTH if settings.as_published else 0
        self.tokenizer = AutoTokenizer.from_pretrained(problem.encoder, local_files_only=True)
        self.spelling = Spelling(problem.targets, len(self.tokenizer), self.tokenizer.eos_token_id)
        self.parts = Parts(np.maximum(self.spelling.lengths, self.least_width), device)
        training_words = problem.words_of(problem.split.training)
        columns = [_bins(feature, training_words) for feature in (*problem.lexical, *problem.prosody)]
        if problem.counts_words and not columns and not problem.text:
            columns = [np.zeros(problem.targets.n_words.sum(), np.int64)]
        self.bins = np.stack(columns, axis=1) if columns else None
        self.output_ids = torch.from_numpy(self.spelling.ids).to(device)
        self.network = T5Network(problem.encoder, self.spelling, problem.text is not None, len(columns)).to(device)
        groups = self.network.paces().items()
        self.optimisers = [(Optimiser(weights, settings.weight_decay, 0.999), pace) for pace, weights in groups]
        self.optimiser_state = {k: v for optimiser, _ in self.optimisers for k, v in optimiser.state.items()}

    def train(self, base: Weights, seed: int, checkpoint: Checkpoint | None) -> Training:
        def rate(done: float) -> float:
            cosine = (1 + math.cos(math.pi * (done - _WARM_UP) / (1 - _WARM_UP))) / 2
            return done / _WARM_UP if done < _WARM_UP else cosine

        schedule = Schedule(self.settings.epochs, rate, self.settings.patience)
        return Training(fit(self, self.problem.split, schedule, seed, checkpoint), {})

    def weights(self) -> Weights:
        return self.network.state_dict()

    def start_epoch(self, sentences: Ints, generator: np.random.Generator) -> list[Ints]:
        """Batches of similar length, drawn from within large random buckets."""
        size, order = self.settings.batch_size, generator.permutation(sentences)
        if not self.as_published:
            bucket = np.arange(len(order)) // (size * _BATCHES_PER_BUCKET)
            order = order[np.lexsort((self.spelling.lengths[order], bucket))]
        batches = in_parts(order, size)
        return [batches[index] for index in generator.permutation(len(batches))]

    def _padded(self, values: NDArray[Any], lengths: Ints, fill: int) -> tuple[Tensor, Tensor]:
        mask = np.arange(max(lengths.max(), self.least_width)) < lengths[:, None]
        padded = np.full((*mask.shape, *values.shape[1:]), fill, np.int64)
        padded[mask] = values
        return torch.from_numpy(padded).to(self.device), torch.from_numpy(mask).to(self.device)

    def _logits(self, sentences: Ints, fast: bool) -> tuple[Tensor, Tensor]:
        """Logits and true ids of the sentences' tokens, joined."""
        pad = self.tokenizer.pad_token_id
        end = self.spelling.end
        tokens, mask = self._padded(self.spelling.tokens(sentences)[0], self.spelling.lengths[sentences], end)
        text = bins = None
        if self.problem.text:
            strings = [" ".join(words) for words in self.problem.text.words.take(sentences).to_pylist()]
            pieces = self.tokenizer(strings, split_special_tokens=True)["input_ids"]
            text = self._padded(np.concatenate(pieces), np.array([len(p) for p in pieces]), pad)
        if self.bins is not None:
            n_words = self.problem.targets.n_words[sentences]
            bins = self._padded(self.bins[self.problem.words_of(sentences)], n_words, MISSING_BIN)
        with mixed_precision(self.device, fast):
            states = self.network(functional.pad(tokens[:, :-1], (1, 0), value=end), text, bins)
            logits = self.network.logits(states)[mask] if self.as_published else self.network.logits(states[mask])
        return logits.float(), self.output_ids[tokens[mask]]

    def _loss(self, sentences: Ints) -> Tensor:
        return functional.cross_entropy(*self._logits(sentences, not self.as_published), reduction="sum")

    def _find_gradients(self, parts: list[Ints]) -> None:
        self.network.zero_grad()
        # One divisor for all batches, or bucketing would give short sentences more weight.
        usual_tokens = self.settings.batch_size * self.spelling.lengths.mean()
        for part in parts:
            (self._loss(part) / usual_tokens).backward()

    def learn(self, sentences: Ints, rate: float) -> None:
        self.network.train()
        self.parts.run(sentences, self._find_gradients)
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1)
        for optimiser, pace in self.optimisers:
            optimiser.rate.fill_(self.settings.learning_rate * pace * rate)
            optimiser.step()

    def _by_length(self, sentences: Ints) -> Ints:
        return sentences[np.argsort(self.spelling.lengths[sentences], kind="stable")]

    @torch.no_grad()
    def _evaluated(self, sentences: Ints, measure: Callable[[Ints], Tensor]) -> Tensor:
        """What `measure` gives for the sentences, joined."""
        self.network.eval()
        batches = in_parts(sentences, self.settings.batch_size)
        return torch.cat(
            [self.parts.run(own, lambda parts: torch.cat([*map(measure, parts)])) for own in batches]
        ).cpu()

    def mean_loss(self, sentences: Ints) -> float:
        losses = self._evaluated(self._by_length(sentences), lambda part: self._loss(part)[None])
        return float(losses.double().sum()) / len(sentences)

    def score(self, sentences: Ints) -> Scores:
        """Surprisals in float32 over T5's whole vocabulary, and the mass that leaks into it."""
        order = self._by_length(sentences)
        own = self._evaluated(
            order, lambda part: self._logits(part, fast=False)[0].log_softmax(1)[:, self.output_ids]
        ).numpy()
        tokens, symbol, _ = self.spelling.tokens(order)
        probability = np.exp(own.astype(np.float64))
        sound = (probability * self.spelling.well_formed(order)).sum(axis=1).clip(max=1)
        legal = probability.sum(axis=1).clip(max=1)
        per_token = (-own[np.arange(len(own)), tokens], 1 - legal, legal - sound, -np.log(sound), np.ones(len(own)))
        steps = self.problem.targets.steps
        by_step = np.argsort(steps(order))
        asked = by_step[np.searchsorted(steps(order), steps(sentences), sorter=by_step)]
        return Scores(*(np.bincount(symbol, values)[asked].astype(np.float64) for values in per_token))
