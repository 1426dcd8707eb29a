"""Compare estimators on a fixed split of a corpus that the workflow has prepared.

    python benchmarks/fixed_split.py results/corpora/ami SPLIT.tsv none duration [--training 2000] [--encoder FOLDER]

SPLIT.tsv has the columns sentence_id and part (test or validation); the other sentences train.
A case is a condition for `compact`, or `tuned:text` or `t5:text`. Choose settings by validation only.
"""

import contextlib
import io
import json
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from measuring import command_line

from prosyntax.config.conditions import Condition
from prosyntax.config.files import default_config
from prosyntax.estimators.compact.estimator import Compact
from prosyntax.estimators.fold import Run
from prosyntax.estimators.inputs import Evidence
from prosyntax.estimators.problem import thinned
from prosyntax.estimators.t5.estimator import T5
from prosyntax.training.split import Split

DEFAULTS = default_config()


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("split")
    parser.add_argument("cases", nargs="+")
    parser.add_argument("--training", type=int, help="use only this many training sentences")
    parser.add_argument("--encoder", type=Path)
    parser.add_argument("--t5", type=json.loads, default={}, help="changes to t5's settings, as JSON")
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    folder = options.corpus
    ids = pd.read_parquet(folder / "folds.parquet")["sentence_id"]
    parts = ids.map(pd.read_csv(options.split, sep="\t", index_col="sentence_id")["part"]).fillna("training")
    split = Split(*(np.flatnonzero(parts == part) for part in ("training", "validation", "test")))
    split = thinned(split, min(1, (options.training or np.inf) / len(split.training)), seed=0)
    print(", ".join(f"{len(sentences):,} {part}" for part, sentences in vars(split).items() if part != "texts"))
    for case in options.cases:
        kind, _, name = case.rpartition(":")
        condition = Condition.parse(name)
        reads_text = condition.context == "text"
        evidence = Evidence(
            folder / "structures" / "full.parquet",
            folder / "folds.parquet",
            fold=0,
            seed=0,
            training_share=1,
            counts_words=condition.context != "none",
            prosody=[folder / "features" / f"{feature}.parquet" for feature in condition.features],
            words=folder / "contexts" / "text.parquet" if reads_text else None,
            states=folder / "contexts" / "text.npy" if reads_text and not kind else None,
            encoder=options.encoder if kind else None,
        )
        problem = replace(evidence.problems()[0][0], split=split)
        run = Run(T5, DEFAULTS["t5"] | options.t5) if kind == "t5" else Run(Compact, DEFAULTS["compact"])
        started = time.perf_counter()
        with contextlib.redirect_stdout(io.StringIO()):
            base = {} if kind == "t5" else run.train_base([replace(problem, prosody=())])
            scores, facts = run.train_and_score([problem], base)
        curve = " ".join(f"{nats:.2f}" for nats in facts["curve"][1:])
        nats, seconds = scores["nats"].to_numpy().mean(), time.perf_counter() - started
        print(
            f"{case}: test {nats:.2f} nats in {seconds:.0f} s; validation {curve}",
            flush=True,
        )


if __name__ == "__main__":
    main()
