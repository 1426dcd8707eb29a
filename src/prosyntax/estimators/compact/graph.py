"""A training step recorded as a CUDA graph, and checked against the plain step before it is trusted.

The network is so small that launching its kernels one by one leaves a GPU idle. A recorded step,
from assembling the batch to updating the weights, is one launch.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from prosyntax.files.ragged import Ints

Action = Callable[[], None]
Recorder = Callable[[Action], Action]

_WARM_UP_STEPS = 3
_CHECKED_STEPS = 3
"""Some layers start at zero, so no gradient reaches those before them until the third step."""
_MOMENTS_TOLERANCE, _WEIGHTS_TOLERANCE = 0.05, 0.5
"""A GPU adds in any order. The moments are sums of gradients, but an update magnifies their least parts."""


class RecordingFailed(Exception):
    """The step cannot be recorded, or its recording does something else."""


def cuda_graph(action: Action) -> Action:
    # CUDA needs a few real steps on a side stream before it records.
    stream = torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    graph = torch.cuda.CUDAGraph()
    try:
        with torch.cuda.stream(stream):
            for _ in range(_WARM_UP_STEPS):
                action()
            with torch.cuda.graph(graph, stream=stream):
                action()
    finally:
        torch.cuda.synchronize()
    return graph.replay


@dataclass(frozen=True)
class Learned:
    """All that a step changes."""

    weights: Sequence[Tensor]
    moments: Sequence[Tensor]

    def copy(self) -> "Learned":
        return Learned(*([tensor.detach().clone() for tensor in part] for part in (self.weights, self.moments)))

    def restore(self, saved: "Learned") -> None:
        for tensor, earlier in zip((*self.weights, *self.moments), (*saved.weights, *saved.moments), strict=True):
            tensor.detach().copy_(earlier)
            tensor.grad = None


def _gap(before: Sequence[Tensor], recorded: Sequence[Tensor], plain: Sequence[Tensor]) -> float:
    """The greatest difference between two steps in one tensor, as a share of what the plain step moved it."""
    gaps = [
        (ours - right.detach()).norm() / ((right.detach() - start).norm() + 1e-30)
        for start, ours, right in zip(before, recorded, plain, strict=True)
    ]
    return float(torch.stack(gaps).max())


class RecordedStep:
    """`step`, for batches no longer than `example`. After RecordingFailed, `learned` is as it was before."""

    def __init__(self, step: Callable[[Tensor], None], example: Ints, learned: Learned, record: Recorder) -> None:
        sentences = torch.from_numpy(example).to(learned.weights[0].device, copy=True)
        self._sentences, self._learned, self._unchecked = sentences, learned, _CHECKED_STEPS
        self._plain = lambda: step(sentences)
        with self._undone_on_failure() as before:
            self._recorded = record(self._plain)
            learned.restore(before)

    @contextmanager
    def _undone_on_failure(self) -> Iterator[Learned]:
        before = self._learned.copy()
        try:
            yield before
        except RuntimeError as error:
            self._learned.restore(before)
            raise RecordingFailed(str(error)) from error

    def replay(self, sentences: Ints) -> None:
        padded = np.pad(sentences, (0, len(self._sentences) - len(sentences)), constant_values=-1)
        self._sentences.copy_(torch.from_numpy(padded), non_blocking=True)
        if self._unchecked:
            self._unchecked -= 1
            self._take_both()
        else:
            self._recorded()

    def _take_both(self) -> None:
        with self._undone_on_failure() as before:
            self._recorded()
            recorded = self._learned.copy()
            self._learned.restore(before)
            self._plain()
            weights = _gap(before.weights, recorded.weights, self._learned.weights)
            moments = _gap(before.moments, recorded.moments, self._learned.moments)
            if not (weights <= _WEIGHTS_TOLERANCE and moments <= _MOMENTS_TOLERANCE):
                raise RuntimeError(f"it is off by {weights:.0%} in the weights, and by {moments:.0%} in the gradients")
