"""The architecture of Min et al., section 4.1."""

import copy
import math
from collections import defaultdict
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import T5Config, T5ForConditionalGeneration
from transformers.models.t5.modeling_t5 import T5Attention, T5Stack

from prosyntax.errors import InputError
from prosyntax.estimators.t5.tokens import Spelling

LAST_BIN = 255
MISSING_BIN = -1
_SINUSOID_WIDTH = 8
_SHARPEST_FOCUS = 4.5
_PROSODY_PACE = 10


def _sinusoid(values: Tensor, base: float) -> Tensor:
    exponents = torch.arange(0, _SINUSOID_WIDTH, 2, device=values.device) / _SINUSOID_WIDTH
    angles = values[..., None] * torch.exp(-math.log(base) * exponents)
    return torch.stack([angles.sin(), angles.cos()], dim=-1).flatten(-2)


class ProsodyEncoder(nn.Module):
    """Two layers over each word's position and bins. A missing value has the zero vector."""

    def __init__(self, n_features: int, output_width: int, dropout: float) -> None:
        super().__init__()
        width = _SINUSOID_WIDTH * (1 + n_features)
        layer = nn.TransformerEncoderLayer(width, 2, 4 * width, dropout, batch_first=True)
        self.layers = nn.TransformerEncoder(layer, 2, enable_nested_tensor=False)
        self.projection = nn.Linear(width, output_width)

    def forward(self, bins: Tensor, mask: Tensor) -> Tensor:
        positions = _sinusoid(torch.arange(bins.shape[1], device=bins.device), 10_000).expand(len(bins), -1, -1)
        magnitudes = (_sinusoid(bins, 20_000) * (bins != MISSING_BIN)[..., None]).flatten(-2)
        states = self.layers(torch.cat([positions, magnitudes], dim=-1), src_key_padding_mask=~mask)
        projected: Tensor = self.projection(states)
        return projected


def _focused(n_distances: int, n_heads: int) -> Tensor:
    """Attention biases with which head h looks h + 1 tokens back: the first head sharply, and the last not at all.

    They are the decoder's only sense of order. From T5's own start near zero, they take thousands of steps to grow.
    """
    sharpness = _SHARPEST_FOCUS * torch.linspace(1, 0, n_heads) ** 1.5
    return -sharpness * (torch.arange(n_distances)[:, None] - torch.arange(1, n_heads + 1)).abs()


def _new_decoder(pretrained: T5Stack, n_tokens: int) -> T5Stack:
    """A random decoder that reads `n_tokens` tokens, with the pretrained one's cross-attention.

    Those matrices are shrunk to the size of random ones. At their own size they write a hundred times more than the
    new layers do, and drown them.
    """
    config = copy.deepcopy(pretrained.config)
    config.vocab_size = n_tokens
    decoder = T5Stack(config)
    known = pretrained.state_dict()
    for name, weight in decoder.state_dict().items():
        if "EncDecAttention" in name:
            weight.copy_(known[name] * weight.norm() / known[name].norm())
        elif "relative_attention_bias" in name:
            weight.copy_(_focused(*weight.shape))
    return decoder


class T5Network(nn.Module):
    """The text encoder, its embeddings and the cross-attention are pretrained; the rest starts at random.

    The structure's tokens have embeddings of their own. T5's spare rows will not do: they are all but identical.
    """

    def __init__(self, folder: Path, spelling: Spelling, reads_text: bool, n_features: int) -> None:
        super().__init__()
        if T5Config.get_config_dict(folder, local_files_only=True)[0].get("model_type") != "t5":
            raise InputError(f"The t5 estimator needs a T5 model as text_encoder, and {folder} is not one.")
        t5 = T5ForConditionalGeneration.from_pretrained(folder, local_files_only=True, dtype=torch.float32)
        config = t5.config
        self.decoder = _new_decoder(t5.decoder, len(spelling.ids))
        n_outputs = max(int(spelling.ids.max()) + 1, config.vocab_size)
        self.head = nn.Parameter(torch.randn(n_outputs, config.d_model) * config.d_model**-0.5)
        self.text = t5.encoder if reads_text else None
        self.prosody = ProsodyEncoder(n_features, config.d_model, config.dropout_rate) if n_features else None
        if reads_text and n_features:
            self.fusion = nn.MultiheadAttention(config.d_model, config.num_heads, batch_first=True)
            self.fusion_dropout = nn.Dropout(config.dropout_rate)
            self.fusion_norm = nn.LayerNorm(config.d_model)

    def paces(self) -> dict[float, dict[str, Tensor]]:
        """The weights, by the factor on their learning rate.

        T5 folds attention's 1/√d into its queries, which start that much smaller, so a full step throws them about.
        The prosody encoder is so narrow that full steps hardly move it.
        """
        queries = [layer.q.weight for layer in self.decoder.modules() if isinstance(layer, T5Attention)]
        narrow = self.prosody.parameters() if self.prosody else []
        pace = dict.fromkeys(queries, self.decoder.config.d_kv**-0.5) | dict.fromkeys(narrow, _PROSODY_PACE)
        groups: dict[float, dict[str, Tensor]] = defaultdict(dict)
        for name, weight in self.named_parameters():
            groups[pace.get(weight, 1)][name] = weight
        return groups

    def _encode(
        self, text: tuple[Tensor, Tensor] | None, bins: tuple[Tensor, Tensor] | None
    ) -> tuple[Tensor | None, Tensor | None]:
        prosody = self.prosody(*bins) if self.prosody and bins else None
        if text is None or self.text is None:
            return prosody, bins[1] if bins else None
        states = self.text(input_ids=text[0], attention_mask=text[1]).last_hidden_state
        states = nn.functional.rms_norm(states, states.shape[-1:])
        if bins:
            answer, _ = self.fusion(states, prosody, prosody, key_padding_mask=~bins[1], need_weights=False)
            states = self.fusion_norm(states + self.fusion_dropout(answer))
        return states, text[1]

    def forward(
        self, previous: Tensor, text: tuple[Tensor, Tensor] | None, bins: tuple[Tensor, Tensor] | None
    ) -> Tensor:
        """The decoder's states after the previous tokens. Each input comes with its mask."""
        memory, mask = self._encode(text, bins)
        states: Tensor = self.decoder(
            input_ids=previous, encoder_hidden_states=memory, encoder_attention_mask=mask, use_cache=False
        ).last_hidden_state
        return states

    def logits(self, states: Tensor) -> Tensor:
        """The head is untied and starts small. With T5's large embeddings in its place, training is unstable."""
        return nn.functional.linear(states, self.head)
