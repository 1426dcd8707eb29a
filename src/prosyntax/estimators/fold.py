"""One training job: from a fold's problems to its test sentences' scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_type_hints

import numpy as np
import pyarrow as pa
import torch
from pydantic import ImportString

from prosyntax.config.limits import FEWEST_TRUSTED
from prosyntax.errors import InputError
from prosyntax.estimators.convergence import bigram_surprisal, has_converged
from prosyntax.estimators.problem import Problem
from prosyntax.estimators.protocol import Decoder
from prosyntax.files.ragged import per_sentence, starts_of
from prosyntax.files.schemas import Row
from prosyntax.training.hardware import best_device
from prosyntax.training.loop import Checkpoint
from prosyntax.training.weights import Weights


@dataclass(frozen=True)
class Run:
    """A decoder with its `model` settings. With a `checkpoint_path`, a killed run resumes.

    A fold has one problem, or several if the speakers read a script. Their weights are stored together.
    """

    decoder: ImportString[Any]
    model: Any
    seed: int = 0
    fold: int = 0
    repeat: int = 0
    checkpoint_path: Path | None = None
    job_key: str = ""

    @property
    def base_seed(self) -> int:
        """The stage after the base takes the next number."""
        return 2 * ((self.seed * 100 + self.repeat) * 100 + self.fold)

    def build(self, problem: Problem) -> Decoder:
        torch.manual_seed(self.base_seed)
        settings = get_type_hints(self.decoder.__init__)["settings"].model_validate(self.model)
        return self.decoder(problem, settings, best_device())

    def _checkpoint(self, part: int) -> Checkpoint | None:
        path = self.checkpoint_path
        return Checkpoint(path.with_suffix(f".{part}.safetensors"), self.job_key) if path else None

    def train_base(self, problems: Sequence[Problem]) -> Weights:
        """The weights from which all conditions with these problems' context continue."""
        weights: dict[str, torch.Tensor] = {}
        for part, problem in enumerate(problems):
            decoder = self.build(replace(problem, is_base=True))
            decoder.train({}, self.base_seed, self._checkpoint(part))
            weights |= {f"{part}/{name}": tensor for name, tensor in decoder.weights().items()}
        return weights

    def train_and_score(self, problems: Sequence[Problem], base: Weights) -> tuple[pa.Table, Row]:
        """A row of scores for each test sentence, and the facts of the first problem's run."""
        tables, facts = zip(*(self._scored(part, own, base) for part, own in enumerate(problems)), strict=True)
        return pa.concat_tables(tables), facts[0] | {"converged": all(own["converged"] for own in facts)}

    def _scored(self, part: int, problem: Problem, base: Weights) -> tuple[pa.Table, Row]:
        decoder, split, prefix = self.build(problem), problem.split, f"{part}/"
        own = {name.removeprefix(prefix): tensor for name, tensor in base.items() if name.startswith(prefix)}
        training = decoder.train(own, self.base_seed + 1, self._checkpoint(part))
        scores = decoder.score(split.test)
        if not np.isfinite(scores.nats).all():
            raise InputError("Training diverged: a test sentence has no finite surprisal.")
        lengths = problem.targets.lengths[split.test]
        columns = {name: np.add.reduceat(values, starts_of(lengths)) for name, values in vars(scores).items()}
        columns["symbol_nats"] = per_sentence(scores.nats.astype(np.float32), lengths)
        distinct = len(problem.targets.lengths if split.texts is None else np.unique(split.texts))
        converged = has_converged(training.curve, float(columns["nats"].mean()), bigram_surprisal(problem))
        sizes = {"n_training": len(split.training), "n_validation": len(split.validation), "n_test": len(split.test)}
        facts = {"curve": training.curve, "converged": converged and distinct >= FEWEST_TRUSTED}
        return pa.table(columns), facts | sizes | training.choices
