"""Project the masked prosody model's pretraining, and time its batches and its extraction.

    PYTHONPATH=src python benchmarks/mpm.py [--steps 20]

The tracks are random, which changes no time.
"""

import numpy as np
import torch
from measuring import command_line, now

from prosyntax.files.schemas import FRAME_S
from prosyntax.mpm.codes import contours, quantise
from prosyntax.mpm.encoder import Encoder
from prosyntax.mpm.pretraining import Pretraining, Speech
from prosyntax.mpm.settings import SIZES, ModelSettings
from prosyntax.training.hardware import best_device

SETTINGS = {name: ModelSettings(size=name, steps=None, codebook=128) for name in SIZES}
CPU_ROWS = 16


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--steps", type=int, default=20)
    steps, device, generator = parser.parse_args().steps, best_device(), np.random.default_rng(0)
    tracks = [(100 + 50 * generator.random(n), generator.random(n)) for n in generator.integers(100, 1100, 400)]
    speech = Speech([quantise(contours(*own), 128) for own in tracks], np.arange(len(tracks)) % 20)
    print(torch.cuda.get_device_name() if device.type == "cuda" else f"{torch.get_num_threads()} CPU threads")
    for name, size in SIZES.items():
        run = Pretraining(speech, SETTINGS[name], "random", 0, device)
        batches = run.start_epoch(np.arange(len(tracks)), generator)
        started = now()
        for batch in batches[:20]:
            run.batch(batch, generator)
        loading = (now() - started) / 20
        # A CPU takes a minute for one step of the paper's size, so there a part of one batch stands for it.
        rows, count = (CPU_ROWS, 1) if device.type == "cpu" and size.batch_size > CPU_ROWS else (size.batch_size, steps)
        run.learn(batches[0][:rows], 0.1)
        started = now()
        for batch in batches[1 : count + 1]:
            run.learn(batch[:rows], 0.1)
        step = (now() - started) / count * size.batch_size / rows
        weights = sum(p.numel() for p in run.network.parameters()) / 1e6
        print(
            f"{name}, {weights:.1f} M weights: {step * size.steps / 60:,.0f} minutes of pretraining; "
            f"a batch is made in {1000 * loading:.1f} ms, {loading / step:.2%} of a step"
        )
    torch.set_num_threads(1)
    encoder, started = Encoder(SETTINGS["small"], 0, None), now()
    frames = sum(map(len, encoder(tracks)))
    print(
        f"Extraction with the small model, on one thread: {frames * FRAME_S / (now() - started):,.0f} times real time"
    )


if __name__ == "__main__":
    main()
