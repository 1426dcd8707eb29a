"""How often intervals cover a null effect, and the bias of a planted one as the data grow.

    python benchmarks/accuracy.py [--seeds 20] [--sizes 750 3000 12000] [--real results/corpora/NAME ...]

The quantity is I(full; duration | N), and every seed draws a new synthetic corpus. With `--real`, seeds instead
draw samples of corpora that the workflow has prepared, and shuffle their durations, so that the truth is zero.
"""

import contextlib
import io
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import torch
from measuring import command_line

from prosyntax.analysis.uncertainty import Clusters
from prosyntax.config.files import default_config
from prosyntax.corpora import synthetic
from prosyntax.dataset.gather import fold_table
from prosyntax.estimators.fold import Run
from prosyntax.estimators.problem import Problem, WordValues, split_fold
from prosyntax.estimators.targets import targets_of
from prosyntax.estimators.truth import true_surprisal
from prosyntax.files.ragged import Floats
from prosyntax.files.schemas import JOINED
from prosyntax.files.tables import read_table
from prosyntax.prosody.registry import values_of
from prosyntax.syntax.trees import linearise

DEFAULTS = default_config()
NULL_SIZE, FOLDS = 1000, 3


def information(kept: pa.Table, duration: Floats, seed: int) -> dict[str, float]:
    torch.set_num_threads(1)
    groups, folds = (column.to_numpy() for column in fold_table(kept, {"folds": FOLDS, "seed": seed})[1].columns[1:])
    gain = np.zeros((len(kept), 1))
    with contextlib.redirect_stdout(io.StringIO()):
        for fold in range(FOLDS):
            problem = Problem(targets_of(kept), split_fold(groups, folds, fold, seed))
            run = Run("compact", DEFAULTS["compact"], 2 * (seed * FOLDS + fold))
            base = run.train_base(problem)
            without, given = (
                run.train_and_score(p, base)[0]["nats"].to_numpy()
                for p in (problem, replace(problem, prosody=[WordValues(duration, "ms")]))
            )
            gain[problem.split.test, 0] = without - given
    return Clusters(groups, folds, DEFAULTS["analysis"]["bootstrap"], seed).estimate(gain).cells()


def planted(sentences: int, effect: float, seed: int) -> dict[str, float]:
    settings = DEFAULTS | {"grammar": "attachment", "sentences": sentences, "effect": effect, "seed": seed}
    rows = [
        row
        | {"sentence_id": row["id"], "recording": row["id"], "syllables": [1] * len(row["words"])}
        | linearise(row["tree"], row["words"])._asdict()
        for row in synthetic.read(settings)
    ]
    kept = pa.Table.from_pylist(rows, JOINED)
    exact = true_surprisal(kept, settings, ["full"], ["length", "duration"])
    truth = float(np.mean(exact["full/length"].to_numpy() - exact["full/duration"].to_numpy()))
    return information(kept, values_of("duration", kept, {}), seed) | {"truth": truth}


def shuffled(sentences: int, corpora: list[Path], seed: int) -> dict[str, float]:
    kept, generator = (
        read_table(corpora[seed % len(corpora)] / "kept.parquet"),
        np.random.default_rng([seed, sentences]),
    )
    kept = kept.take(np.sort(generator.choice(len(kept), sentences, replace=False)))
    return information(kept, generator.permutation(values_of("duration", kept, {})), seed) | {"truth": 0}


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--seeds", type=int, default=20, help="for a null; planted effects get --planted-seeds")
    parser.add_argument("--planted-seeds", type=int, default=2)
    parser.add_argument("--sizes", type=int, nargs="*", default=[750, 3000, 12000])
    parser.add_argument("--real", type=Path, nargs="+")
    options = parser.parse_args()
    cases = [(partial(planted, NULL_SIZE, 0), options.seeds)]
    cases += [(partial(planted, size, 1), options.planted_seeds) for size in options.sizes]
    if options.real:
        cases = [(partial(shuffled, size, options.real), options.seeds) for size in options.sizes]
    print("sentences  seeds   truth  estimate    bias  half-width  covered  too high")
    with ProcessPoolExecutor() as pool:
        for trial, seeds in cases:
            trials = list(pool.map(trial, range(1, 1 + seeds)))
            truth, nats, low, high = (
                np.array([t[name] for t in trials]) for name in ("truth", "nats", "ci_low", "ci_high")
            )
            print(
                f"{trial.args[0]:9,}{seeds:7}{truth.mean():8.3f}{nats.mean():10.3f}{(nats - truth).mean():8.3f}"
                f"{(high - low).mean() / 2:12.3f}{((low <= truth) & (truth <= high)).sum():9}{(low > truth).sum():10}",
                flush=True,
            )


if __name__ == "__main__":
    main()
