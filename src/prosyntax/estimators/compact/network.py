"""The compact network.

A state's facts are embedded and joined. To them are added the word encoder's states around the next
word and at the start of the open phrase. Gated feed-forward blocks then give the next action.
"""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from prosyntax.estimators.compact.batches import GAP, Slots, States
from prosyntax.estimators.compact.noise import Noise, dropout_masks, dropped
from prosyntax.estimators.compact.settings import CompactSettings

_FACT_WIDTH = 12


def _zeroed(layer: nn.Linear) -> nn.Linear:
    for parameter in layer.parameters():
        nn.init.zeros_(parameter)
    return layer


def normalised(x: Tensor) -> Tensor:
    return functional.layer_norm(x, x.shape[-1:])


def _window(x: Tensor, reach: int) -> Tensor:
    """Each row joined with its neighbours, so that a linear layer is a convolution."""
    padded = functional.pad(x, (0, 0, reach, reach))
    return torch.cat([padded[shift : shift + len(x)] for shift in range(2 * reach + 1)], dim=1)


class WordEncoder(nn.Module):
    """Convolutions over the words. Its output starts at zero, so adding it changes no model."""

    def __init__(self, width: int, layers: int, output_width: int, masks: Noise | None) -> None:
        super().__init__()
        self.masks = masks
        self.edges = nn.Linear(2, width)
        self.hidden = nn.ModuleList(nn.Linear((2 * GAP + 1) * width, width) for _ in range(layers))
        self.hidden_next = _zeroed(nn.Linear(3 * width, output_width))
        self.phrase = _zeroed(nn.Linear(width, output_width, bias=False))

    def forward(self, words: Tensor, slots: Slots, states: States) -> Tensor:
        filled = slots.filled[:, None].to(words.dtype)
        x = (words + self.edges(slots.edges.to(words.dtype))) * filled
        for use, layer in enumerate(self.hidden):
            update = functional.gelu(layer(_window(normalised(x), GAP)))
            x = (x + dropped(update, self.masks, use, self.training)) * filled
        around = self.hidden_next(dropped(_window(x, 1), self.masks, -1, self.training))
        result: Tensor = around.index_select(0, states.next_slot) + self.phrase(x).index_select(0, states.phrase_slot)
        return result


@dataclass(frozen=True)
class Prosody:
    """Every word's ramps, the factor on them, and any noise that training adds to them."""

    ramps: Tensor
    gain: float
    jitter: Noise | None

    def of(self, slots: Slots, training: bool) -> Tensor:
        ramps = self.ramps.index_select(0, slots.word).float()
        return self.gain * (ramps + self.jitter.like(ramps, 0) if training and self.jitter else ramps)


class CompactNetwork(nn.Module):
    """`context` maps word slots to vectors. It and `prosody` may each be None."""

    def __init__(
        self,
        sizes: tuple[int, int],
        allowed: Tensor,
        context: nn.Module | None,
        prosody: Prosody | None,
        reads_words: bool,
        settings: CompactSettings,
    ) -> None:
        super().__init__()
        n_facts, n_values = sizes
        width, word_width = settings.width, settings.word_width
        # Two sets of masks, so that the decoder's are the same with and without a word encoder.
        # Prosody alone gets no dropout: that blurs its few inputs, and the estimate falls short.
        share, device = settings.dropout, allowed.device
        self.masks = dropout_masks(share, settings.layers + 1, 0, device) if share else None
        word_masks = dropout_masks(share, settings.word_layers + 1, 1, device) if share and context else None
        self.noises = [self.masks, word_masks, prosody.jitter if prosody else None]
        self.embedding = nn.Parameter(0.3 * torch.randn(n_values, _FACT_WIDTH))
        self.hidden_facts = nn.Linear(n_facts * _FACT_WIDTH, width)
        self.hidden_up = nn.ModuleList(nn.Linear(width, 3 * width) for _ in range(settings.layers))
        self.hidden_down = nn.ModuleList(nn.Linear(3 * width // 2, width, bias=False) for _ in self.hidden_up)
        self.output = _zeroed(nn.Linear(width, allowed.shape[1]))
        self.mask = torch.zeros(allowed.shape, device=device).masked_fill(~allowed, -torch.inf)
        self.context = context
        self.prosody = prosody
        self.prosody_scale = torch.ones((), device=device)
        self.words = WordEncoder(word_width, settings.word_layers, width, word_masks) if reads_words else None
        if prosody is not None:
            self.prosody_input = _zeroed(nn.Linear(prosody.ramps.shape[1], word_width, bias=False))

    def matrices(self) -> list[Tensor]:
        """The weights between hidden layers, whose updates are orthogonalised."""
        words = [*self.words.hidden, self.words.hidden_next] if self.words else []
        layers: list[Any] = [self.hidden_facts, *self.hidden_up, *self.hidden_down, *words]
        return [layer.weight for layer in layers]

    def forward(self, slots: Slots, states: States) -> Tensor:
        """Logits of the next action, minus infinity where it would break the tree."""
        facts = self.embedding.index_select(0, states.facts.flatten())
        x = self.hidden_facts(facts.view(len(states.facts), -1))
        words = [] if self.context is None else [self.context(slots)]
        if self.prosody is not None:
            words.append(self.prosody_input(self.prosody.of(slots, self.training) * self.prosody_scale))
        if self.words:
            x = x + self.words(sum(words, x.new_zeros(1, 1)).to(x.dtype), slots, states)
        for use, (up, down) in enumerate(zip(self.hidden_up, self.hidden_down, strict=True)):
            value, gate = up(normalised(x)).chunk(2, dim=1)
            x = x + down(dropped(functional.relu(value) * gate, self.masks, use, self.training))
        logits: Tensor = self.output(dropped(normalised(x), self.masks, -1, self.training))
        return logits.float() + self.mask.index_select(0, states.mask)
