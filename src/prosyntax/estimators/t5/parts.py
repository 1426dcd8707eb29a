"""Run a batch in parts that fit the memory. Gradients add up over the parts, so the batch stays what it is."""

from collections.abc import Callable
from typing import TypeVar

import torch

from prosyntax.errors import InputError
from prosyntax.files.progress import progress
from prosyntax.files.ragged import Ints, in_parts

Result = TypeVar("Result")

_MOST_TOKENS = {"cpu": 2048, "cuda": 32_768}


class Parts:
    """A GPU is offered whole batches at first. Each time that it runs out of memory, parts are halved from then on."""

    def __init__(self, widths: Ints, device: torch.device) -> None:
        """`widths` are the tokens of each sentence."""
        self._widths, self._most_tokens = widths, _MOST_TOKENS[device.type]

    def run(self, sentences: Ints, work: Callable[[list[Ints]], Result]) -> Result:
        """`work` takes the parts in order. It may be started again, so it first discards what it has done."""
        width = int(self._widths[sentences].max())
        while True:
            size = min(len(sentences), max(1, self._most_tokens // width))
            try:
                return work(in_parts(sentences, size))
            except torch.OutOfMemoryError:
                if size == 1:
                    raise InputError(
                        f"The GPU has too little free memory for `t5`, even for one sentence of {width} tokens. "
                        "Use a larger card, a smaller `text_encoder` or a lower `filters.max_words`."
                    ) from None
            self._most_tokens = (size + 1) // 2 * width
            progress(f"out of GPU memory; batches now run in parts of {self._most_tokens:,} tokens")
