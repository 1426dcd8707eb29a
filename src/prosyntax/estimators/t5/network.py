"""The architecture of Min et al., section 4.1."""

import math
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import T5Config, T5ForConditionalGeneration

from prosyntax.errors import InputError

LAST_BIN = 255
MISSING_BIN = -1
_SINUSOID_WIDTH = 8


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


class T5Network(nn.Module):
    """The text encoder, embeddings and cross-attention are pretrained; the rest starts at random."""

    def __init__(self, folder: Path, n_outputs: int, reads_text: bool, n_features: int) -> None:
        super().__init__()
        if T5Config.get_config_dict(folder, local_files_only=True)[0].get("model_type") != "t5":
            raise InputError(f"The t5 estimator needs a T5 model as text_encoder, and {folder} is not one.")
        self.t5 = T5ForConditionalGeneration.from_pretrained(folder, local_files_only=True, dtype=torch.float32)
        config = self.t5.config
        known = self.t5.shared.num_embeddings
        self.t5.resize_token_embeddings(max(n_outputs, known), mean_resizing=False)
        fresh = T5ForConditionalGeneration(config).decoder.state_dict()
        from_scratch = {k: v for k, v in fresh.items() if "EncDecAttention" not in k and "embed_tokens" not in k}
        self.t5.decoder.load_state_dict(from_scratch, strict=False)
        self.head = nn.Parameter(torch.randn(max(n_outputs, known), config.d_model) * config.d_model**-0.5)
        self.prosody = ProsodyEncoder(n_features, config.d_model, config.dropout_rate) if n_features else None
        if not reads_text:
            del self.t5.encoder
        elif n_features:
            self.fusion = nn.MultiheadAttention(config.d_model, config.num_heads, batch_first=True)
            self.fusion_dropout = nn.Dropout(config.dropout_rate)
            self.fusion_norm = nn.LayerNorm(config.d_model)
        del self.t5.lm_head

    def _encode(
        self, text: tuple[Tensor, Tensor] | None, bins: tuple[Tensor, Tensor] | None
    ) -> tuple[Tensor | None, Tensor | None]:
        prosody = self.prosody(*bins) if self.prosody and bins else None
        if text is None:
            return prosody, bins[1] if bins else None
        states = self.t5.encoder(input_ids=text[0], attention_mask=text[1]).last_hidden_state
        if bins:
            answer, _ = self.fusion(states, prosody, prosody, key_padding_mask=~bins[1], need_weights=False)
            states = self.fusion_norm(states + self.fusion_dropout(answer))
        return states, text[1]

    def forward(
        self, previous: Tensor, text: tuple[Tensor, Tensor] | None, bins: tuple[Tensor, Tensor] | None
    ) -> Tensor:
        """The decoder's states after the previous tokens. Each input comes with its mask."""
        memory, mask = self._encode(text, bins)
        states: Tensor = self.t5.decoder(
            input_ids=previous, encoder_hidden_states=memory, encoder_attention_mask=mask, use_cache=False
        ).last_hidden_state
        return states

    def logits(self, states: Tensor) -> Tensor:
        """The head is untied and starts small. With T5's large embeddings in its place, training is unstable."""
        return nn.functional.linear(states, self.head)
