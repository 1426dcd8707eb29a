"""Where and in what precision a model runs."""

from contextlib import AbstractContextManager

import torch


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_fast_bfloat16(device: torch.device) -> bool:
    """Only native support counts: emulated bfloat16 is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu._is_avx512_bf16_supported())


def mixed_precision(device: torch.device, enabled: bool = True) -> AbstractContextManager[object]:
    """Run matrix products in bfloat16 where the hardware has it."""
    # CUDA graphs cannot record autocast's cache of converted weights.
    return torch.autocast(device.type, torch.bfloat16, enabled and has_fast_bfloat16(device), cache_enabled=False)
