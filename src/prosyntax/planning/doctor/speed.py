"""How fast one core of this machine is, against the one on which the jobs' costs were measured."""

import marshal
import time
from collections.abc import Callable
from dataclasses import dataclass

_PYTHON_S, _NETWORK_S = 0.036, 0.020
"""What the two probes took there."""
_TRIES = 5


@dataclass(frozen=True)
class Slowness:
    """2 is half the speed. Neural networks gain from vector units and from bfloat16, and other work does not."""

    python: float = 1
    network: float = 1


def _least_cpu_seconds(work: Callable[[], object]) -> float:
    """Other programs add to the time on the clock, and can only add to this."""
    times = []
    for _ in range(_TRIES):
        start = time.thread_time()
        work()
        times.append(time.thread_time() - start)
    return min(times)


def _python() -> None:
    words = {f"word{number % 20_000}": [number, number / 2] for number in range(40_000)}
    marshal.loads(marshal.dumps(sorted(words.items())))


def _network_seconds() -> float:
    """A training step of one layer like those of `compact`."""
    import torch

    from prosyntax.training.hardware import mixed_precision

    layer, batch = torch.nn.TransformerEncoderLayer(128, 4, 256, 0, batch_first=True), torch.randn(32, 40, 128)

    def step() -> None:
        with mixed_precision(batch.device):
            loss = layer(batch).float().square().mean()
        loss.backward()

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    seconds = _least_cpu_seconds(step)
    torch.set_num_threads(threads)
    return seconds


def probe() -> Slowness:
    """Takes a third of a second."""
    return Slowness(_least_cpu_seconds(_python) / _PYTHON_S, _network_seconds() / _NETWORK_S)
