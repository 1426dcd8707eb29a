"""One training run: from a problem to its test sentences' scores."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import torch

from prosyntax.config.limits import FEWEST_TRUSTED
from prosyntax.errors import InputError
from prosyntax.estimators.convergence import bigram_surprisal, has_converged
from prosyntax.estimators.problem import Problem
from prosyntax.estimators.protocol import Estimator
from prosyntax.estimators.registry import ESTIMATORS
from prosyntax.files.ragged import per_sentence, starts_of
from prosyntax.files.schemas import Row
from prosyntax.training.hardware import best_device
from prosyntax.training.loop import Checkpoint, fit
from prosyntax.training.weights import Weights


@dataclass(frozen=True)
class Run:
    """An estimator with its settings and seed. With a `checkpoint_file`, a killed run resumes.

    The base stage uses `seed`, and the stage after it `seed` + 1.
    """

    estimator: str
    settings: Mapping[str, Any]
    seed: int
    checkpoint_file: Path | None = None
    key: str = ""

    def build(self, problem: Problem) -> Estimator:
        torch.manual_seed(self.seed)
        estimator: Estimator = ESTIMATORS[self.estimator].load()(problem, self.settings, best_device())
        return estimator

    def _fit(self, estimator: Estimator, problem: Problem, base: bool) -> list[float]:
        checkpoint = Checkpoint(self.checkpoint_file, self.key) if self.checkpoint_file else None
        return fit(estimator, problem.split, estimator.schedule(base), self.seed + (not base), checkpoint)

    def train_base(self, problem: Problem) -> Weights:
        """The weights from which all conditions with this problem's context continue."""
        estimator = self.build(replace(problem, is_base=True))
        self._fit(estimator, problem, base=True)
        return estimator.network.state_dict()

    def train_and_score(self, problem: Problem, base: Weights) -> tuple[pa.Table, Row]:
        """A row of scores for each test sentence, and the facts of the run."""
        estimator = self.build(problem)
        # Only the path from the words is new, so every one of the base model's weights must find its place.
        estimator.network.load_state_dict({**estimator.network.state_dict(), **base})
        curve = self._fit(estimator, problem, base=False)
        chosen = estimator.finish()
        scores = estimator.score(problem.split.test)
        if not np.isfinite(scores.nats).all():
            raise InputError("Training diverged: a test sentence has no finite surprisal.")
        lengths = problem.targets.lengths[problem.split.test]
        columns = {name: np.add.reduceat(values, starts_of(lengths)) for name, values in vars(scores).items()}
        columns["symbol_nats"] = per_sentence(scores.nats.astype(np.float32), lengths)
        converged = has_converged(curve, float(columns["nats"].mean()), bigram_surprisal(problem))
        converged &= len(problem.targets.lengths) >= FEWEST_TRUSTED
        sizes = {f"n_{part}": len(sentences) for part, sentences in vars(problem.split).items()}
        return pa.table(columns), {"curve": curve, "converged": converged, **sizes, **chosen}
