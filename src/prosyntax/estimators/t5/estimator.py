"""Train and score the paper's model. Each condition is trained apart, as in the paper."""

import math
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
from prosyntax.estimators.t5.settings import T5Settings
from prosyntax.estimators.t5.tokens import Spelling
from prosyntax.files.ragged import Ints
from prosyntax.training.hardware import mixed_precision
from prosyntax.training.loop import Checkpoint, Schedule, fit
from prosyntax.training.optimiser import Optimiser
from prosyntax.training.weights import Weights

PUBLISHED_LENGTH = 256
_WARM_UP = 0.1
_BATCHES_PER_BUCKET = 50
_BINS_PER_DEVIATION = 32
_MOST_TOKENS = {"cpu": 2048, "cuda": 8192}
"""A batch with more padded tokens is run in parts, which bounds memory and changes no result."""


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
        self.tokenizer = AutoTokenizer.from_pretrained(problem.encoder, local_files_only=True)
        self.spelling = Spelling(problem.targets, len(self.tokenizer), self.tokenizer.eos_token_id)
        training_words = problem.words_of(problem.split.training)
        columns = [_bins(feature, training_words) for feature in (*problem.lexical, *problem.prosody)]
        if problem.counts_words and not columns and not problem.text:
            columns = [np.zeros(problem.targets.n_words.sum(), np.int64)]
        self.bins = np.stack(columns, axis=1) if columns else None
        n_outputs = int(self.spelling.ids.max()) + 1
        self.network = T5Network(problem.encoder, n_outputs, problem.text is not None, len(columns)).to(device)
        self.optimiser = Optimiser(dict(self.network.named_parameters()), settings.weight_decay, 0.999)
        self.optimiser_state = self.optimiser.state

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
        batches = np.split(order, range(size, len(order), size))
        return [batches[index] for index in generator.permutation(len(batches))]

    def _width(self, lengths: Ints) -> int:
        return max(int(lengths.max()), PUBLISHED_LENGTH if self.as_published else 0)

    def _padded(self, values: NDArray[Any], lengths: Ints, fill: int) -> tuple[Tensor, Tensor]:
        mask = np.arange(self._width(lengths)) < lengths[:, None]
        padded = np.full((*mask.shape, *values.shape[1:]), fill, np.int64)
        padded[mask] = values
        return torch.from_numpy(padded).to(self.device), torch.from_numpy(mask).to(self.device)

    def _parts(self, sentences: Ints) -> list[Ints]:
        size = max(1, _MOST_TOKENS[self.device.type] // self._width(self.spelling.lengths[sentences]))
        return np.split(sentences, range(size, len(sentences), size))

    def _logits(self, sentences: Ints, fast: bool) -> tuple[Tensor, Tensor]:
        """Logits and true ids of the sentences' tokens, joined."""
        pad = self.tokenizer.pad_token_id
        ids = self.spelling.ids[self.spelling.tokens(sentences)[0]]
        targets, mask = self._padded(ids, self.spelling.lengths[sentences], pad)
        text = bins = None
        if self.problem.text:
            strings = [" ".join(words) for words in self.problem.text.words.take(sentences).to_pylist()]
            pieces = self.tokenizer(strings, split_special_tokens=True)["input_ids"]
            text = self._padded(np.concatenate(pieces), np.array([len(p) for p in pieces]), pad)
        if self.bins is not None:
            n_words = self.problem.targets.n_words[sentences]
            bins = self._padded(self.bins[self.problem.words_of(sentences)], n_words, MISSING_BIN)
        with mixed_precision(self.device, fast):
            states = self.network(functional.pad(targets[:, :-1], (1, 0), value=pad), text, bins)
            logits = self.network.logits(states)[mask] if self.as_published else self.network.logits(states[mask])
        return logits.float(), targets[mask]

    def _loss(self, sentences: Ints) -> Tensor:
        return functional.cross_entropy(*self._logits(sentences, not self.as_published), reduction="sum")

    def learn(self, sentences: Ints, rate: float) -> None:
        self.network.train()
        # One divisor for all batches, or bucketing would give short sentences more weight.
        usual_tokens = self.settings.batch_size * self.spelling.lengths.mean()
        for part in self._parts(sentences):
            (self._loss(part) / usual_tokens).backward()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1)
        self.optimiser.rate.fill_(self.settings.learning_rate * rate)
        self.optimiser.step()

    def _by_length(self, sentences: Ints) -> list[Ints]:
        order = sentences[np.argsort(self.spelling.lengths[sentences], kind="stable")]
        batches = np.split(order, range(self.settings.batch_size, len(order), self.settings.batch_size))
        return [part for batch in batches for part in self._parts(batch)]

    @torch.no_grad()
    def mean_loss(self, sentences: Ints) -> float:
        self.network.eval()
        return sum(float(self._loss(part)) for part in self._by_length(sentences)) / len(sentences)

    @torch.no_grad()
    def score(self, sentences: Ints) -> Scores:
        """Surprisals in float32 over T5's whole vocabulary, and the mass that leaks into it."""
        self.network.eval()
        parts = self._by_length(sentences)
        order = np.concatenate(parts)
        own_ids = torch.from_numpy(self.spelling.ids).to(self.device)
        own = np.concatenate([self._logits(p, fast=False)[0].log_softmax(1)[:, own_ids].cpu().numpy() for p in parts])
        tokens, symbol, _ = self.spelling.tokens(order)
        probability = np.exp(own.astype(np.float64))
        sound = (probability * self.spelling.well_formed(order)).sum(axis=1).clip(max=1)
        legal = probability.sum(axis=1).clip(max=1)
        per_token = (-own[np.arange(len(own)), tokens], 1 - legal, legal - sound, -np.log(sound), np.ones(len(own)))
        steps = self.problem.targets.steps
        by_step = np.argsort(steps(order))
        asked = by_step[np.searchsorted(steps(order), steps(sentences), sorter=by_step)]
        return Scores(*(np.bincount(symbol, values)[asked].astype(np.float64) for values in per_token))
