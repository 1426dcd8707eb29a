"""AdamW, with orthogonalised momentum (Muon) for the matrices that ask for it.

All state exists from the start and the rate is a tensor, so a step can be recorded as a CUDA graph
and a checkpoint is plain tensors.
"""

from collections.abc import Collection, Mapping

import torch
from torch import Tensor

from prosyntax.training.hardware import has_fast_bfloat16

_MOMENTUM = 0.9
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)
_ADAM_UPDATE_SIZE = 0.2
"""Scales an orthogonal update to AdamW's usual root mean square, so that one rate serves both."""


def _orthogonalised(update: Tensor) -> Tensor:
    """Five Newton-Schulz steps push all singular values towards 1."""
    tall = update.shape[0] > update.shape[1]
    matrix = update.T if tall else update
    matrix = (matrix / (matrix.norm() + 1e-7)).to(torch.bfloat16 if has_fast_bfloat16(update.device) else update.dtype)
    linear, cubic, quintic = _NEWTON_SCHULZ
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), matrix, beta=linear)
    return matrix.T if tall else matrix


class Optimiser:
    """Set `rate`, then call `step`, which also clears the gradients."""

    def __init__(
        self, parameters: Mapping[str, Tensor], weight_decay: float, beta2: float, matrices: Collection[Tensor] = ()
    ) -> None:
        self.parameters = parameters
        self.weight_decay = weight_decay
        self.beta2 = beta2
        self.orthogonal = {name for name, p in parameters.items() if any(p is matrix for matrix in matrices)}
        self.rate = torch.zeros((), device=next(iter(parameters.values())).device)
        self.state = {f"mean.{name}": torch.zeros_like(p) for name, p in parameters.items()}
        for name in (name for name in parameters if name not in self.orthogonal):
            self.state[f"square.{name}"] = torch.zeros_like(parameters[name])
            self.state[f"steps.{name}"] = torch.zeros_like(self.rate)

    @torch.no_grad()
    def step(self) -> None:
        gradients = {name: p.grad for name, p in self.parameters.items() if p.grad is not None}
        for name in (name for name in gradients if name in self.orthogonal):
            weight, mean = self.parameters[name], self.state[f"mean.{name}"]
            mean.lerp_(gradients[name], 1 - _MOMENTUM)
            update = _orthogonalised(gradients[name].lerp(mean, _MOMENTUM))
            size = _ADAM_UPDATE_SIZE * max(weight.shape) ** 0.5
            weight.sub_(torch.add(weight * self.weight_decay, update, alpha=size).mul_(self.rate))
        names = [name for name in gradients if name not in self.orthogonal]
        means, squares, steps = ([self.state[f"{kind}.{n}"] for n in names] for kind in ("mean", "square", "steps"))
        # This is all that torch.optim's fused AdamW calls, and importing that takes two seconds of every job.
        torch._foreach_add_(steps, 1)
        torch._fused_adamw_(
            [self.parameters[name] for name in names],
            [gradients[name] for name in names],
            means,
            squares,
            [],
            steps,
            lr=self.rate,
            beta1=_MOMENTUM,
            beta2=self.beta2,
            weight_decay=self.weight_decay,
            eps=1e-8,
            amsgrad=False,
            maximize=False,
        )
        for parameter in self.parameters.values():
            parameter.grad = None
