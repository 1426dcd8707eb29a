"""The contexts that say something of each word, as modules from word slots to vectors."""

from pathlib import Path

import numpy as np
import pyarrow.compute as pc
import torch
from torch import Tensor, nn

from prosyntax.estimators.compact.batches import Slots
from prosyntax.estimators.compact.network import normalised
from prosyntax.estimators.compact.ramps import ramp_inputs
from prosyntax.estimators.problem import Problem, Text

_RAREST_EMBEDDED = 2


class StoredVectors(nn.Module):
    """A projection of fixed vectors, one per word of the corpus."""

    def __init__(self, vectors: Tensor, width: int) -> None:
        super().__init__()
        self.vectors = vectors
        self.projection = nn.Linear(vectors.shape[1], width)

    def forward(self, slots: Slots) -> Tensor:
        projected: Tensor = self.projection(self.vectors.index_select(0, slots.word).float())
        return projected


class LearnedEmbeddings(nn.Module):
    """Word embeddings from scratch. Words seen less than twice in training share one."""

    def __init__(self, text: Text, problem: Problem, width: int, device: torch.device) -> None:
        super().__init__()
        types = pc.dictionary_encode(pc.list_flatten(text.words).combine_chunks()).indices.to_numpy()
        counts = np.bincount(types[problem.words_of(problem.split.training)], minlength=types.max() + 1)
        common = counts >= _RAREST_EMBEDDED
        self.types = torch.from_numpy((np.cumsum(common) * common)[types]).to(device)
        self.embedding = nn.Parameter(0.3 * torch.randn(common.sum() + 1, width))

    def forward(self, slots: Slots) -> Tensor:
        return self.embedding.index_select(0, self.types[slots.word])


class TunedEncoder(nn.Module):
    """A pretrained encoder that is trained along with the decoder."""

    def __init__(self, text: Text, folder: Path, width: int) -> None:
        from prosyntax.estimators.text_encoder import TextEncoder

        super().__init__()
        self.words = text.words
        self.pretrained = TextEncoder(folder)
        self.projection = nn.Linear(self.pretrained.width, width)

    def forward(self, slots: Slots) -> Tensor:
        states = self.pretrained(self.words.take(slots.sentences.cpu().numpy()).to_pylist())
        projected: Tensor = self.projection(normalised(states))
        return projected[(slots.filled.cumsum(0) - 1).clamp(min=0)]


def build_context(problem: Problem, width: int, device: torch.device) -> nn.Module | None:
    text = problem.text
    if text is None:
        ramps = ramp_inputs(problem.lexical, problem) if problem.lexical else None
        return None if ramps is None else StoredVectors(torch.from_numpy(ramps).to(device), width)
    if text.states:
        # Copy-on-write mapping: all jobs on a machine share the file's pages.
        return StoredVectors(torch.from_numpy(np.load(text.states, mmap_mode="c")).to(device), width)
    if problem.encoder:
        return TunedEncoder(text, problem.encoder, width)
    return LearnedEmbeddings(text, problem, width, device)
