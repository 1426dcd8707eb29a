"""Time `compact` and `t5` beside the paper's estimator as published, on the same sentences, in one run.

    PYTHONPATH=src python benchmarks/speed.py [WORDS.tsv TREES.tsv] [--encoder FOLDER] [--grid] [--memory]

Without a corpus the sentences are synthetic, and about as long as CANDOR's.
"""

import argparse
import contextlib
import io
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

import manual
import numpy as np
import pyarrow as pa
import torch
from generated import in_order, long_sentences, problem_of, sentence_table
from measuring import command_line, in_new_process, now, peak_gb
from stand_in import BASE_SIZE, write_random_t5

from prosyntax.config.files import default_config
from prosyntax.estimators.compact.estimator import Compact
from prosyntax.estimators.fold import Run
from prosyntax.estimators.problem import Text
from prosyntax.estimators.t5.estimator import T5
from prosyntax.estimators.text_encoder import store_states
from prosyntax.files.ragged import flat
from prosyntax.training.hardware import best_device, has_fast_bfloat16

DEFAULTS = default_config()
HELD_OUT, GENERATED = 500, 20_000
CANDOR = 298_000
GRID = ((CANDOR, 5), (44_000, 10))
"""The sentences and folds of CANDOR and of LibriTTS."""
GRID_CONDITIONS = {"none": 1, "duration": 3, "text+duration": 3}
"""For each context, its slowest condition and how many of the paper's seven it has."""
START_A_JOB = "import torch, pyarrow.parquet; torch.zeros(1, device='cuda' if torch.cuda.is_available() else 'cpu')"


def load(options: argparse.Namespace) -> pa.Table:
    if not options.corpus:
        return long_sentences(GENERATED)
    from prosyntax.corpora.treebank import with_trees
    from prosyntax.corpora.utterances import usable
    from prosyntax.corpora.word_table import WordTable

    utterances = with_trees(WordTable(path=options.corpus[0]).read(), options.corpus[1])
    return sentence_table(utterances.filter(usable(utterances)).to_pylist())


def resized(kept: pa.Table, size: int) -> pa.Table:
    """Sentences are repeated if there are too few."""
    return kept.take(np.resize(np.random.default_rng(0).permutation(len(kept)), size))


def throughput(kept: pa.Table, run: Run, encoder: Path | None, seconds: float) -> dict[str, float]:
    """Of training for a fixed time to predict trees from word durations."""
    problem = problem_of(kept, in_order(len(kept), 0, HELD_OUT), "duration", encoder)
    estimator, generator = run.build(problem), np.random.default_rng(0)
    batches = estimator.start_epoch(problem.split.training, generator)
    # The first step allocates memory and chooses kernels.
    estimator.learn(batches.pop(), 0.01)
    started, sentences = now(), 0
    # Only the last reading of the clock waits for the GPU.
    while time.perf_counter() - started < seconds:
        batches = batches or estimator.start_epoch(problem.split.training, generator)
        sentences += len(batch := batches.pop())
        estimator.learn(batch, 0.1)
    return {"rate": sentences / (now() - started), "memory": peak_gb(), "gpu": torch.cuda.max_memory_reserved() / 2**30}


def compare(kept: pa.Table, encoder: Path, seconds: float) -> manual.Grid:
    published = {"as_published": True, "batch_size": 24 if torch.cuda.is_available() else 8}
    cases: dict[str, Any] = {
        "`t5`, `as_published`": (Run(T5, DEFAULTS["t5"] | published), encoder),
        "`t5`": (Run(T5, DEFAULTS["t5"]), encoder),
        "`compact`": (Run(Compact, DEFAULTS["compact"]), None),
    }
    results = {title: in_new_process(throughput, kept, *case, seconds) for title, case in cases.items()}
    baseline = next(iter(results.values()))["rate"]
    grid = [["", "Sentences a second", "Ratio", "Peak GB", "On the GPU"]]
    for title, own in results.items():
        rates = f"{own['rate']:,.2f}", f"{own['rate'] / baseline:,.0f}"
        grid.append([title, *rates, f"{own['memory']:.1f}", f"{own['gpu']:.1f}"])
    return grid if torch.cuda.is_available() else [row[:-1] for row in grid]


def memory_at_scale(kept: pa.Table, states: Path | None) -> tuple[float, float]:
    """A job's peak GB at CANDOR's size, and the part of it that is shared with other jobs."""
    kept = resized(kept, CANDOR)
    problem = problem_of(kept, in_order(CANDOR, HELD_OUT, HELD_OUT), "duration")
    if states:
        np.lib.format.open_memmap(states, "w+", np.float16, (int(problem.targets.n_words.sum()), BASE_SIZE["d_model"]))
        problem = replace(problem, text=Text(kept["words"], states))
    estimator = Run(Compact, DEFAULTS["compact"]).build(problem)
    for batch in estimator.start_epoch(problem.split.training, np.random.default_rng(0))[:20]:
        estimator.learn(batch, 0.1)
    estimator.score(problem.split.test)
    # An epoch would touch every page of the stored states.
    shared = estimator.network.context.vectors if states else torch.zeros(0, 1)
    shared[:, 0].sum()
    return peak_gb(), shared.nbytes / 2**30


def project_grid(kept: pa.Table, encoder: Path, states: Path) -> None:
    """Time one job of each kind, and scale it by the sentences and the number of the paper's jobs of that kind."""
    started = now()
    subprocess.run([sys.executable, "-c", START_A_JOB], check=True)
    start_up, started, size = now() - started, now(), len(kept)
    store_states(kept["words"], encoder, states)
    total = (now() - started) * sum(sentences for sentences, _ in GRID) / size + len(GRID) * start_up
    run, split = Run(Compact, DEFAULTS["compact"]), in_order(size, size // 10, size // 60)
    for structure, (condition, count) in product(("full", "brackets"), GRID_CONDITIONS.items()):
        problem = problem_of(kept, split, condition, structure=structure)
        problem = replace(problem, text=problem.text and Text(kept["words"], states))
        started = now()
        with contextlib.redirect_stdout(io.StringIO()):
            base = run.train_base([replace(problem, prosody=())])
            based = now()
            run.train_and_score([problem], base)
        first, each = based - started, now() - based
        print(f"{structure}, {condition}, {size:,} sentences: base {first:.1f} s, condition {each:.1f} s", flush=True)
        total += sum(folds * ((first + count * each) * n / size + (1 + count) * start_up) for n, folds in GRID)
    print(f"The paper's grid with `compact`, projected for one job at a time: {total / 3600:.2f} hours")


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = command_line(description)
    parser.add_argument("corpus", nargs="*", metavar="WORDS TREES")
    parser.add_argument("--encoder", type=Path, help="t5-base's folder; without it, random weights of that size")
    parser.add_argument("--seconds", type=float, default=15, help="of training, for each estimator")
    parser.add_argument("--grid", type=int, nargs="?", const=GENERATED, help="project it from so many sentences")
    parser.add_argument("--memory", action="store_true", help="also measure a job at CANDOR's size")
    manual.add_option(parser)
    return parser


def measure(options: argparse.Namespace) -> None:
    device, kept = best_device(), load(options)
    name = torch.cuda.get_device_name() if device.type == "cuda" else f"{torch.get_num_threads()} CPU threads"
    print(f"{name}; {'with' if has_fast_bfloat16(device) else 'no'} native bfloat16; PyTorch {torch.__version__}")
    print(f"{len(kept):,} sentences of {len(flat(kept['starts'])) / len(kept):.1f} words", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        common = dict(Counter(flat(kept["words"])).most_common(10_000))
        encoder = options.encoder or in_new_process(write_random_t5, Path(folder), BASE_SIZE, tuple(common))
        manual.show(f"speed-{device.type}", compare(kept, encoder, options.seconds), options)
        states = Path(folder, "states.npy")
        jobs = {"prosody": None, "text and prosody": states} if options.memory else {}
        for title, own in jobs.items():
            peak, shared = in_new_process(memory_at_scale, kept, own)
            print(f"compact at CANDOR's size, {title}: peak {peak:.2f} GB, of which {shared:.2f} is a shared mapping")
        if options.grid:
            project_grid(resized(kept, options.grid), encoder, states)


if __name__ == "__main__":
    measure(arguments(__doc__).parse_args())
