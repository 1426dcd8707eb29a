"""A pretrained text encoder that gives one vector per spoken word."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModelForTextEncoding, AutoTokenizer

from prosyntax.files.progress import progress
from prosyntax.files.ragged import list_lengths, spans, starts_of
from prosyntax.training.hardware import best_device, mixed_precision

_WORDS_PER_BATCH = 1500


class TextEncoder(nn.Module):
    """Loads a local folder of the Hugging Face hub's layout, and never uses the network."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(folder, local_files_only=True, add_prefix_space=True)
        self.model = AutoModelForTextEncoding.from_pretrained(folder, local_files_only=True, dtype=torch.float32)
        self.width: int = self.model.config.hidden_size

    def forward(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        """The mean state of each word's pieces, for all words in order. A sentence too long for the model is cut up."""
        pieces = self.tokenizer(
            sentences,
            is_split_into_words=True,
            split_special_tokens=True,
            padding=True,
            truncation=True,
            return_overflowing_tokens=True,
            return_tensors="pt",
        )
        lengths, sentence = (
            np.array([len(words) for words in sentences]),
            pieces.pop("overflow_to_sample_mapping").numpy(),
        )
        within = np.array([pieces.word_ids(row) for row in range(len(sentence))], dtype=float)
        # Padding and special tokens go to one extra row, which is dropped.
        word = np.nan_to_num(within + starts_of(lengths)[sentence, None], nan=lengths.sum()).astype(np.int64).ravel()
        states = self.model(**pieces.to(self.model.device)).last_hidden_state.flatten(0, 1).float()
        index = torch.from_numpy(word).to(states.device)
        sums = states.new_zeros(lengths.sum() + 1, self.width).index_add(0, index, states)
        means: Tensor = sums / torch.bincount(index, minlength=len(sums)).clamp(min=1)[:, None]
        return means[:-1]


@torch.no_grad()
def store_states(words: pa.ChunkedArray, folder: Path, path: Path) -> None:
    """Encode every sentence once, into a float16 array that all folds and conditions map."""
    device = best_device()
    encoder = TextEncoder(folder).to(device).eval()
    words, lengths = words.combine_chunks(), list_lengths(words)
    starts = starts_of(lengths)
    stored = np.lib.format.open_memmap(path, "w+", np.float16, (int(lengths.sum()), encoder.width))
    order = np.argsort(lengths, kind="stable")
    batches = np.split(order, np.flatnonzero(np.diff(np.cumsum(lengths[order]) // _WORDS_PER_BATCH)) + 1)
    for number, batch in enumerate(batches, start=1):
        with mixed_precision(device):
            states = encoder(words.take(batch).to_pylist())
        stored[spans(starts[batch], lengths[batch])] = functional.layer_norm(states, (encoder.width,)).cpu().numpy()
        if number % 100 == 0:
            progress(f"encoded batch {number} of {len(batches)}")
    stored.flush()
