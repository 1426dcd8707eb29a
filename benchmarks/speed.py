"""Time `compact` beside the paper's estimator as published, on the same sentences, in one run.

    PYTHONPATH=src python benchmarks/speed.py WORDS.tsv TREES.tsv [--encoder FOLDER] [--grid]

It needs only torch, transformers, pydantic, numpy and pyarrow. With a GPU it first checks that the GPU agrees
with the CPU, and `--grid` projects the paper's whole grid from jobs of its size.
"""

import argparse
import contextlib
import io
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import torch
from measuring import command_line, in_new_process, now, peak_gb
from stand_in import BASE_SIZE, write_random_t5

from prosyntax.config.files import default_config
from prosyntax.corpora import word_table
from prosyntax.corpora.treebank import with_trees
from prosyntax.corpora.utterances import usable
from prosyntax.estimators.compact.estimator import Compact
from prosyntax.estimators.compact.settings import CompactSettings
from prosyntax.estimators.fold import Run
from prosyntax.estimators.problem import Problem, Text, WordValues
from prosyntax.estimators.targets import targets_of
from prosyntax.files.schemas import STRUCTURE
from prosyntax.language.words import bare
from prosyntax.prosody.timing import duration_ms
from prosyntax.syntax.structures import STRUCTURES
from prosyntax.syntax.trees import linearise
from prosyntax.training.hardware import best_device, has_fast_bfloat16
from prosyntax.training.split import Split

DEFAULTS = default_config()
HELD_OUT = 500
GRID = {"CANDOR": (298_000, 5), "LibriTTS": (44_000, 10)}
# For each context: its conditions without prosody and with it, in the paper's seven.
GRID_CONDITIONS = {"none": (1, 0), "length": (1, 2), "text": (1, 2)}


def load(options: argparse.Namespace, size: int | None = None, structure: str = "full") -> tuple[Problem, Any]:
    """The problem of predicting trees from word durations, and the words. `size` repeats sentences."""
    utterances = with_trees(word_table.WordTable(path=options.words).read(), options.trees)
    rows = utterances.filter(usable(utterances)).select(["id", "words", "tree", "starts", "ends"]).to_pylist()
    trees = [STRUCTURES[structure].reduce(linearise(row["tree"], row["words"])) for row in rows]
    table = pa.table([[row["id"] for row in rows], *map(list, zip(*trees, strict=True))], schema=STRUCTURE)
    chosen = np.resize(np.random.default_rng(0).permutation(len(rows)), size or len(rows))
    starts, ends = (np.concatenate([rows[i][name] for i in chosen]) for name in ("starts", "ends"))
    numbers = np.arange(len(chosen))
    split = Split(numbers[HELD_OUT:], numbers[:HELD_OUT], numbers[:HELD_OUT])
    duration = WordValues(duration_ms(starts, ends, np.ones(len(starts))), "ms")
    words = pa.chunked_array([[list(map(bare, row["words"])) for row in rows]]).take(chosen)
    return Problem(targets_of(table.take(chosen)), split, prosody=[duration]), words


def throughput(options: argparse.Namespace, name: str, changes: dict[str, Any], encoder: Path) -> dict[str, float]:
    """Train for a fixed time, pausing the clock to see whether the target entropy has been reached."""
    from prosyntax.estimators.t5.estimator import T5

    problem = replace(load(options)[0], encoder=encoder if name == "t5" else None)
    estimator = Run(T5 if name == "t5" else Compact, DEFAULTS[name] | changes).build(problem)
    generator = np.random.default_rng(0)
    watched = problem.split.validation[: HELD_OUT if name == "compact" or torch.cuda.is_available() else 16]
    spent, sentences, steps, reached = 0.0, 0, 0, np.inf
    while spent < options.seconds:
        for batch in estimator.start_epoch(problem.split.training, generator):
            started = now()
            estimator.learn(batch, min(1, (steps := steps + 1) / 25))
            if steps > 1:  # The first step allocates memory and chooses kernels.
                spent, sentences = spent + now() - started, sentences + len(batch)
            if reached == np.inf and steps % 25 == 0 and estimator.mean_loss(watched) <= options.target:
                reached = spent
            if spent >= options.seconds:
                break
    return {
        "rate": sentences / spent,
        "spent": spent,
        "reached": reached,
        "nats": estimator.mean_loss(watched),
        "memory": peak_gb(),
        "gpu_memory": torch.cuda.max_memory_allocated() / 2**30,
    }


def memory_at_scale(options: argparse.Namespace, states: Path | None) -> tuple[float, float]:
    """A job's peak GB at CANDOR's size, and the part of it that is shared with other jobs."""
    problem, words = load(options, GRID["CANDOR"][0])
    if states:
        np.lib.format.open_memmap(states, "w+", np.float16, (int(problem.targets.n_words.sum()), BASE_SIZE["d_model"]))
        problem = replace(problem, text=Text(words, states))
    estimator = Run(Compact, DEFAULTS["compact"]).build(problem)
    for batch in estimator.start_epoch(problem.split.training, np.random.default_rng(0))[:20]:
        estimator.learn(batch, 0.1)
    estimator.score(problem.split.test)
    # An epoch would touch every page of the stored states.
    shared = estimator.network.context.vectors if states else torch.zeros(0, 1)
    shared[:, 0].sum()
    return peak_gb(), shared.nbytes / 2**30


def check_gpu(options: argparse.Namespace) -> None:
    """Recorded steps must learn as eager ones do, and both devices must give the same scores."""
    problem = load(options, 8000)[0]
    settings, losses = CompactSettings(**DEFAULTS["compact"] | {"dropout": 0}), {}
    for device in ("cpu", "cuda"):
        torch.manual_seed(0)
        estimator = Compact(problem, settings, torch.device(device))
        for step, batch in enumerate(estimator.start_epoch(problem.split.training, np.random.default_rng(0))):
            estimator.learn(batch, min(1, (step + 1) / 25))
        losses[device] = estimator.mean_loss(problem.split.validation)
    on_cpu = Compact(problem, settings, torch.device("cpu"))
    on_cpu.network.load_state_dict(estimator.network.state_dict())
    gap = np.abs(on_cpu.score(problem.split.test).nats - estimator.score(problem.split.test).nats).max()
    print(f"After one epoch: {losses['cpu']:.2f} nats on the CPU, {losses['cuda']:.2f} on the GPU.")
    print(f"With the same weights, no symbol's surprisal differs by more than {gap:.1e} nats.")
    if gap > 1e-3 or abs(losses["cpu"] / losses["cuda"] - 1) > 0.02:
        sys.exit("The GPU does not agree with the CPU.")


def project_grid(options: argparse.Namespace, encoder: Path, scratch: Path) -> None:
    """Time one job of each kind at each corpus's size, and multiply by the number of such jobs."""
    from prosyntax.estimators.text_encoder import store_states

    started = now()
    subprocess.run(
        [
            sys.executable,
            "-c",
            "import torch, pyarrow.parquet; torch.zeros(1, device='cuda' if torch.cuda.is_available() else 'cpu')",
        ],
        check=True,
    )
    start_up, total, run = now() - started, 0.0, Run(Compact, DEFAULTS["compact"])
    for corpus, (size, folds) in GRID.items():
        size = round(size * options.grid)
        for structure in ("full", "brackets"):
            problem, words = load(options, size, structure)
            if structure == "full":
                started = now()
                store_states(words, encoder, scratch / "states.npy")
                total += now() - started + start_up
            test, validation, training = np.split(np.arange(size), [size // folds, size // folds + size // 60])
            problem = replace(problem, split=Split(training, validation, test))
            for context, counts in GRID_CONDITIONS.items():
                text = Text(words, scratch / "states.npy") if context == "text" else None
                given = replace(problem, counts_words=context != "none", text=text)
                started = now()
                with contextlib.redirect_stdout(io.StringIO()):
                    base = run.train_base([replace(given, prosody=())])
                    based = now()
                    # A job with prosody is the slower kind, and stands for those without.
                    run.train_and_score([given if counts[1] else replace(given, prosody=())], base)
                seconds = based - started + start_up, now() - based + start_up
                total += folds * (seconds[0] + sum(counts) * seconds[1])
                print(f"{corpus}, {structure}, {context}: base {seconds[0]:.0f} s, condition {seconds[1]:.0f} s")
    print(f"The whole grid, one job at a time: {total / 3600:.2f} hours")


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("words")
    parser.add_argument("trees")
    parser.add_argument("--encoder", type=Path, help="t5-base's folder; without it, random weights of that size")
    parser.add_argument("--seconds", type=float, default=30, help="of training, for each estimator")
    parser.add_argument("--target", type=float, default=42, help="the held-out entropy to time, in nats")
    parser.add_argument("--grid", type=float, nargs="?", const=1, help="a value below 1 shrinks the corpora")
    parser.add_argument("--memory", action="store_true", help="also measure a job at CANDOR's size")
    options = parser.parse_args()
    device = best_device()
    name = torch.cuda.get_device_name() if device.type == "cuda" else f"{torch.get_num_threads()} CPU threads"
    print(f"{name}; {'with' if has_fast_bfloat16(device) else 'no'} native bfloat16")
    if device.type == "cuda":
        check_gpu(options)
    with tempfile.TemporaryDirectory() as folder:
        common = Counter(word for words in load(options)[1].to_pylist() for word in words).most_common(10_000)
        encoder = options.encoder or in_new_process(write_random_t5, Path(folder), BASE_SIZE, tuple(dict(common)))
        cases = {
            "t5 as published": ("t5", {"as_published": True, "batch_size": 24 if device.type == "cuda" else 8}),
            "compact": ("compact", {}),
        }
        results = {title: in_new_process(throughput, options, *case, encoder) for title, case in cases.items()}
        print(
            f"{'':16}{'sentences/s':>12}{'ratio':>8}{'peak GB':>9}{'GPU GB':>8}{'nats':>8}  to {options.target:g} nats"
        )
        for title, r in results.items():
            reached = f" {r['reached']:.1f} s" if r["reached"] < np.inf else f" over {r['spent']:.0f} s"
            ratio = r["rate"] / results["t5 as published"]["rate"]
            print(
                f"{title:16}{r['rate']:12.2f}{ratio:8.0f}{r['memory']:9.2f}{r['gpu_memory']:8.2f}{r['nats']:8.1f}",
                reached,
            )
        jobs = {"prosody": None, "text and prosody": Path(folder, "zeros.npy")} if options.memory else {}
        for title, states in jobs.items():
            peak, shared = in_new_process(memory_at_scale, options, states)
            print(f"compact at CANDOR's size, {title}: peak {peak:.2f} GB, of which {shared:.2f} is a shared mapping")
        if options.grid:
            project_grid(options, encoder, Path(folder))


if __name__ == "__main__":
    main()
