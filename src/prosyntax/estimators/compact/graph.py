"""A training step recorded as a CUDA graph.

The network is so small that launching its kernels one by one leaves a GPU idle. A recorded step,
from assembling the batch to updating the weights, is one launch.
"""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor

from prosyntax.files.ragged import Ints

_WARM_UP_STEPS = 3


class RecordedStep:
    """Records `step` for batches no longer than `example`. `state` is all that a step changes."""

    def __init__(self, step: Callable[[Tensor], None], example: Ints, state: Sequence[Tensor]) -> None:
        self.sentences = torch.from_numpy(example).to(state[0].device, copy=True)
        # CUDA needs a few real steps on a side stream before it records; they are undone.
        before = [tensor.detach().clone() for tensor in state]
        stream = torch.cuda.Stream()
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):
            for _ in range(_WARM_UP_STEPS):
                step(self.sentences)
        torch.cuda.current_stream().wait_stream(stream)
        self.graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(self.graph):
            step(self.sentences)
        for tensor, saved in zip(state, before, strict=True):
            tensor.detach().copy_(saved)

    def replay(self, sentences: Ints) -> None:
        padded = np.pad(sentences, (0, len(self.sentences) - len(sentences)), constant_values=-1)
        self.sentences.copy_(torch.from_numpy(padded), non_blocking=True)
        self.graph.replay()
