"""Whether a group's figure is its own, and how often groups that do not differ are found to.

    python benchmarks/groups.py results/corpora/ami

Each seed draws sentences from the corpus, deals them to 60 speakers in two groups, and plants synthetic prosody on
their real trees with planted.py. The second group has the longer sentences, which a contrast must not count.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from measuring import command_line
from planted import LONGEST, SPEAKERS, Prosody, speakers, tree_facts

from prosyntax.analysis.contrasts import matched_difference
from prosyntax.analysis.groups import Side
from prosyntax.analysis.jackknife import Clustering
from prosyntax.analysis.models import sample_of
from prosyntax.dataset.folds import Folds
from prosyntax.estimators.pointwise import Sentences, measure
from prosyntax.estimators.reverse.estimator import estimate
from prosyntax.estimators.targets import Targets, targets_of
from prosyntax.files.ragged import list_lengths
from prosyntax.files.tables import read_table
from prosyntax.prosody.timing import duration


def group(pool: Targets, prosody: Prosody, size: int, seed: int, number: int) -> Side:
    generator, chances = np.random.default_rng([seed, size, number]), pool.n_words ** (number / 2)
    sentences = generator.choice(len(chances), size, replace=False, p=chances / chances.sum())
    voices = np.arange(size) % (SPEAKERS // 2)
    values = prosody.draw(pool, sentences, voices, generator)[:, None]
    corpus = Sentences(pool.of(sentences), values, {}, Folds(voices, voices))
    sample = sample_of(measure(estimate, corpus, np.arange(size), seed), "")
    return Side(str(number), sample, corpus.targets.n_words, SPEAKERS // 2, [voices + number * SPEAKERS])


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--size", type=int, default=2000, help="sentences in each group")
    parser.add_argument("--seeds", type=int, default=20)
    options = parser.parse_args()
    torch.set_num_threads(1)
    kept = read_table(options.corpus / "kept.parquet")
    kept = kept.filter(list_lengths(kept["words"]) <= LONGEST)
    pool, marking = targets_of(kept), speakers(tree_facts(kept), duration(kept))
    flat, truth = replace(marking, mean=0 * marking.mean), marking.truth(pool, draws=2)
    nats, p_values = [], []
    for seed in range(1, options.seeds + 1):
        first = group(pool, marking, options.size, seed, 0)
        alike, unlike = (group(pool, prosody, options.size, seed, 1) for prosody in (marking, flat))
        nats.append([side.sample.mean(Clustering(side.ways)).mean for side in (first, unlike)])
        p_values.append([matched_difference(first, side, in_one_corpus=True)["p_cluster"] for side in (alike, unlike)])
    for name, own, true, margin in zip(
        ("marks", "marks nothing"), np.array(nats).T, (truth, 0), (0.15 * truth, 0.05), strict=True
    ):
        within = np.count_nonzero(np.abs(own - true) <= margin)
        print(
            f"The group that {name}: {own.mean():.3f} for a true {true:.3f}; {within} of {len(own)} within {margin:.2f}"
        )
    for name, own in zip(("no", "a"), np.array(p_values).T, strict=True):
        print(f"With {name} true difference, {np.count_nonzero(own < 0.05)} of {len(own)} contrasts are significant")


if __name__ == "__main__":
    main()
