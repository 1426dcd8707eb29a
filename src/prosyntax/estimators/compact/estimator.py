"""Train and score the compact network.

Models are nested. A base model is first trained on the context alone. Every condition with that
context, the context's own included, then continues from it with the same batches, dropout and
schedule, so that two of them differ by their prosody and by nothing else.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from prosyntax.estimators.compact.batches import IGNORED, Batcher
from prosyntax.estimators.compact.contexts import TunedEncoder, build_context
from prosyntax.estimators.compact.graph import Learned, RecordedStep, RecordingFailed, cuda_graph
from prosyntax.estimators.compact.lattice import build_lattice
from prosyntax.estimators.compact.network import CompactNetwork, Prosody
from prosyntax.estimators.compact.noise import normal_noise
from prosyntax.estimators.compact.ramps import ramp_inputs
from prosyntax.estimators.compact.restraint import Restraint
from prosyntax.estimators.compact.settings import CompactSettings
from prosyntax.estimators.problem import Problem
from prosyntax.estimators.protocol import Scores, Training
from prosyntax.estimators.wellformed import actions_of
from prosyntax.files.progress import progress
from prosyntax.files.ragged import Ints
from prosyntax.training.hardware import mixed_precision
from prosyntax.training.loop import Checkpoint, Schedule, fit
from prosyntax.training.optimiser import Optimiser
from prosyntax.training.weights import Weights

_SMALLEST_BATCH, _STEPS_PER_EPOCH, _FEWEST_STEPS = 32, 100, 15
_WARM_UP = 0.04
_NOISE_MARGIN = 0.05
"""With the rate falling to zero the last epoch is the best, unless validation clearly says otherwise."""
_PROSODY_SCALES = (0, 0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 1)
_STATES_AT_ONCE = 16_000
_ENCODER_RATE = 3e-4


class Compact:
    """The `compact` estimator for one fold."""

    def __init__(self, problem: Problem, settings: CompactSettings, device: torch.device) -> None:
        if problem.text:
            settings = settings.model_copy(update={"word_width": settings.text_width})
        self.problem, self.settings, self.device = problem, settings, device
        self.actions = actions_of(problem.targets, problem.counts_words)
        self.batcher = Batcher(problem.targets, self.actions, device)
        context = build_context(problem, settings.word_width, device)
        n_training = problem.split.epoch_size
        self.restraint = Restraint(n_training, max(1, len(problem.prosody)))
        settings = settings.model_copy(update={"dropout": self.restraint.dropout(settings.dropout)})
        prosody = None
        if problem.prosody:
            ramps = torch.from_numpy(ramp_inputs(problem.prosody, problem)).to(device)
            jitter = normal_noise(self.restraint.jitter, 2, device) if self.restraint.jitter else None
            prosody = Prosody(ramps, self.restraint.gain, jitter)
        allowed = torch.from_numpy(self.actions.allowed).flatten(0, 1).to(device)
        sizes = self.batcher.n_facts, self.batcher.n_values
        # Even with nothing to read, a word encoder gains tenths of a nat on a small corpus. So `length` has
        # one too, or that gain would pass for information.
        reads_words = context is not None or prosody is not None or (problem.counts_words and not problem.is_base)
        self.network = CompactNetwork(sizes, allowed, context, prosody, reads_words, settings).to(device)

        self.batch_size = min(settings.batch_size, max(_SMALLEST_BATCH, n_training // _STEPS_PER_EPOCH))
        # Weight decay is set by how many epochs the weights remember, so one setting suits any size.
        rate = settings.learning_rate
        decay = 1 / (rate * settings.memory_epochs * max(_FEWEST_STEPS, n_training / self.batch_size))
        parameters = dict(self.network.named_parameters())
        pretrained = {name: parameters.pop(name) for name in list(parameters) if ".pretrained." in name}
        self.optimisers = [(Optimiser(parameters, decay, 0.99, self.network.matrices()), rate)]
        if pretrained:
            self.optimisers.append((Optimiser(pretrained, 0.01, 0.999), _ENCODER_RATE))
        self.optimiser_state = {k: v for optimiser, _ in self.optimisers for k, v in optimiser.state.items()}
        self.withheld_share = 0.0
        self._seed_streams(np.random.default_rng(0))
        self.recorder = cuda_graph if device.type == "cuda" and not isinstance(context, TunedEncoder) else None
        self.recorded: RecordedStep | None = None

    def train(self, base: Weights, seed: int, checkpoint: Checkpoint | None) -> Training:
        # Only the path from the words is new, so every one of the base model's weights must find its place.
        self.network.load_state_dict({**self.weights(), **base})
        curve = fit(self, self.problem.split, self._schedule(), seed, checkpoint)
        return Training(curve, self._shrink_prosody() | {"recorded_steps": self.recorder is not None})

    def weights(self) -> Weights:
        return self.network.state_dict()

    def _schedule(self) -> Schedule:
        """The base model ends at a steady rate. The rate of what continues it falls to zero."""
        if self.problem.is_base:
            return Schedule(self.settings.base_epochs, lambda done: min(1, done / _WARM_UP), margin=math.inf)
        return Schedule(self.settings.epochs, lambda done: min(done / _WARM_UP, 1 - done), margin=_NOISE_MARGIN)

    def _seed_streams(self, generator: np.random.Generator) -> None:
        """Each kind of randomness has its own, so that a condition which lacks one kind draws the others alike."""
        masks, word_masks, self.withholding, jitter = generator.spawn(4)
        self.streams = masks, word_masks, jitter

    def start_epoch(self, sentences: Ints, generator: np.random.Generator) -> list[Ints]:
        batches = np.array_split(generator.permutation(sentences), math.ceil(len(sentences) / self.batch_size))
        self._seed_streams(generator)
        if self.network.prosody and self.restraint.scarcity:
            has_learned = bool(self.network.prosody_input.weight.any())
            self.withheld_share = self.restraint.withheld_share(self._best_scale() if has_learned else None)
        if self.recorder:
            symbols, slots = np.max([self.batcher.capacities(batch) for batch in batches], axis=0).tolist()
            learned = Learned(list(self.network.parameters()), list(self.optimiser_state.values()))
            self.network.train()
            with self._or_plain_steps():
                self.recorded = RecordedStep(
                    lambda ids: self._step(ids, (symbols, slots)), batches[0], learned, self.recorder
                )
        return batches

    @contextmanager
    def _or_plain_steps(self) -> Iterator[None]:
        try:
            yield
        except RecordingFailed as failure:
            progress(f"training goes on with plain steps, which are slower, since the recorded one failed: {failure}")
            self.recorder = self.recorded = None

    def learn(self, sentences: Ints, rate: float) -> None:
        for optimiser, peak in self.optimisers:
            optimiser.rate.fill_(peak * rate)
        for noise, stream in zip(self.network.noises, self.streams, strict=True):
            if noise:
                noise.choose(stream)
        self.network.prosody_scale.fill_(self.withholding.random() >= self.withheld_share)
        if self.recorded:
            with self._or_plain_steps():
                self.recorded.replay(sentences)
        if not self.recorded:
            self.network.train()
            self._step(self._on_device(sentences), self.batcher.capacities(sentences))
        self.network.prosody_scale.fill_(1)

    def _on_device(self, numbers: Ints) -> Tensor:
        return torch.from_numpy(numbers).to(self.device)

    def _step(self, sentences: Tensor, capacities: tuple[int, int]) -> None:
        (self._loss(sentences, capacities) / self.batch_size).backward()
        for optimiser, _ in self.optimisers:
            optimiser.step()

    def _loss(self, sentences: Tensor, capacities: tuple[int, int]) -> Tensor:
        states, taken = self.batcher.true_path(sentences, capacities[0])
        with mixed_precision(self.device):
            logits = self.network(self.batcher.slots(sentences, capacities[1]), states)
        return functional.cross_entropy(logits, taken, ignore_index=IGNORED, reduction="sum")

    @torch.no_grad()
    def mean_loss(self, sentences: Ints) -> float:
        self.network.eval()
        batches = np.array_split(sentences, math.ceil(len(sentences) / self.settings.batch_size))
        losses = [self._loss(self._on_device(batch), self.batcher.capacities(batch)) for batch in batches]
        return float(torch.stack(losses).double().sum()) / len(sentences)

    def _best_scale(self) -> float:
        def loss_at(scale: float) -> float:
            self.network.prosody_scale.fill_(scale)
            return self.mean_loss(self.problem.split.validation)

        return min(_PROSODY_SCALES, key=loss_at)

    def _shrink_prosody(self) -> dict[str, float]:
        """Shrink the prosody by the factor that is best on validation, to undo its overfitting."""
        if self.network.prosody is None:
            return {}
        best = self._best_scale()
        self.network.prosody_scale.fill_(best)
        return {"prosody_scale": best}

    @torch.no_grad()
    def score(self, sentences: Ints) -> Scores:
        """Exact surprisals in float32, summed over the line-ups of each structure with its words."""
        self.network.eval()
        targets = self.problem.targets
        widths = build_lattice(targets, sentences, self.actions.index).widths
        states_so_far = np.cumsum(widths)[np.cumsum(targets.lengths[sentences]) - 1]
        cuts = np.flatnonzero(np.diff(states_so_far // _STATES_AT_ONCE)) + 1
        nats, leak = np.concatenate([self._score_batch(batch) for batch in np.split(sentences, cuts)], axis=1)
        # The network has no output that is not a symbol of the structure.
        return Scores(nats, np.zeros_like(nats), leak, -np.log1p(-leak), np.ones_like(nats))

    def _score_batch(self, sentences: Ints) -> np.ndarray:
        targets, ids = self.problem.targets, self._on_device(sentences)
        lattice = build_lattice(targets, sentences, self.actions.index)
        which = lattice.symbol_of_state
        owner = np.repeat(np.arange(len(sentences)), lattice.lengths)[which]
        symbol = targets.steps(sentences)[which]
        states = self.batcher.states(ids, *map(self._on_device, (owner, symbol, lattice.words_begun)))
        logits = self.network(self.batcher.slots(ids, self.batcher.capacities(sentences)[1]), states)
        # A state can have no legal action at all, if it is on no complete path.
        log_probability = logits.log_softmax(dim=1).nan_to_num(-torch.inf, neginf=-torch.inf).cpu().numpy()
        actions = self.actions.index[targets.symbols[symbol]]
        taken = np.where(actions >= 0, np.take_along_axis(log_probability, actions, axis=1), -np.inf)
        forbidden = ~self.actions.allowed.reshape(-1, logits.shape[1])[states.mask.cpu().numpy()]
        leak = np.bincount(which, (np.exp(log_probability) * forbidden).sum(axis=1)) / lattice.widths
        return np.stack([lattice.surprisal(taken.astype(np.float64)), leak])
