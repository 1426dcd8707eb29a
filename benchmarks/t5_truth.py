"""Train `t5` on a synthetic corpus, and set its held-out entropy beside the true one.

python benchmarks/t5_truth.py T5_FOLDER none duration text
"""

import json
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
from generated import in_order, problem_of, sentence_table
from measuring import command_line

from prosyntax.config.files import default_config
from prosyntax.corpora.synthetic import Synthetic
from prosyntax.estimators.fold import Run
from prosyntax.estimators.t5.estimator import T5
from prosyntax.estimators.truth import true_surprisal
from prosyntax.language.sentences import Filters
from prosyntax.syntax.structures import STRUCTURES

DEFAULTS = default_config()
TEST, VALIDATION = 1000, 200


def true_nats(kept: pa.Table, source: Synthetic, condition: str) -> np.ndarray:
    structures = {"full": STRUCTURES["full"].reduce}
    truth = true_surprisal(kept, source, Filters(**DEFAULTS["filters"]), False, structures, [condition])
    return truth[f"full/{condition}"].to_numpy()


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("encoder", type=Path)
    parser.add_argument("conditions", nargs="+", choices=["none", "length", "duration", "text", "text+duration"])
    parser.add_argument("--training", type=int, default=4000, help="sentences")
    parser.add_argument("--t5", type=json.loads, default={}, help="settings, as JSON")
    options = parser.parse_args()
    source = Synthetic(sentences=TEST + VALIDATION + options.training)
    kept = sentence_table(source.read())
    for condition in options.conditions:
        started = time.process_time()
        problem = problem_of(kept, in_order(len(kept), TEST, VALIDATION), condition, options.encoder)
        scores, facts = Run(T5, DEFAULTS["t5"] | options.t5).train_and_score([problem], {})
        truth = true_nats(kept, source, condition)[:TEST]
        excess = scores["nats"].to_numpy() - truth
        print(
            f"{condition}: {truth.mean() + excess.mean():.2f} nats for a true {truth.mean():.2f}, "
            f"an excess of {excess.mean():.2f} ± {1.96 * excess.std() / TEST**0.5:.2f}, "
            f"of which {scores['inflation'].to_numpy().mean():.2f} is leakage; "
            f"validation {np.round(facts['curve'], 2).tolist()}; "
            f"{(time.process_time() - started) / 60:.0f} CPU minutes",
            flush=True,
        )


if __name__ == "__main__":
    main()
