"""The bias of `reverse`, and how often its intervals cover the truth.

    python benchmarks/accuracy.py grammars null
    python benchmarks/accuracy.py planted shuffled word speech redundancy script --real results/corpora/ami ...

Every seed draws a new corpus or sample. `--real` names corpora that the workflow has prepared. Only `speech`
measures real prosody; the rest is synthetic, or real values rearranged so that the truth is known.

    grammars     the synthetic corpus; the truth is that of the sentences drawn
    joint        one of them with pauses, alone and with durations
    null         the same with no effect
    planted      prosody from planted.py on the first corpus's trees
    shuffled     real durations in random order: 0
    word         given the word, real durations swapped between its tokens (0), and with an effect planted on them
    speech       samples of a corpus, against the estimate on all of it
    redundancy   what real durations share with pure noise: 0
    script       20 speakers read the same texts, with a random number for each word of the script: 0
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
import torch
from measuring import command_line
from planted import GENERATORS, LONGEST, SPEAKERS, MarkedWords, Prosody, tree_facts

from prosyntax.analysis.jackknife import Clustering
from prosyntax.analysis.trials import generated
from prosyntax.analysis.uncertainty import Estimate
from prosyntax.config.conditions import LENGTH
from prosyntax.corpora.grammars import GRAMMARS
from prosyntax.corpora.synthetic import Synthetic
from prosyntax.dataset.folds import assign_folds, deal
from prosyntax.estimators.controls import word_control
from prosyntax.estimators.reverse.estimator import FOLDS, estimate
from prosyntax.estimators.reverse.facts import word_facts
from prosyntax.estimators.reverse.givens import Control, swapped_within
from prosyntax.estimators.reverse.learning import Information
from prosyntax.estimators.targets import Targets, targets_of
from prosyntax.files.ragged import Floats, Ints, list_lengths, spans
from prosyntax.files.tables import read_table
from prosyntax.prosody.timing import duration as durations

READERS = 20


@dataclass(frozen=True)
class Sample:
    """`readers` are the speakers of a script, whose `groups` are its texts."""

    targets: Targets
    groups: Ints
    seed: int
    controls: dict[str, Control] = field(default_factory=dict)
    readers: Ints | None = None

    def information(self, *columns: Floats) -> Information:
        """Given the control if there is one, else given length."""
        folds = assign_folds(self.groups, FOLDS, self.seed)
        splits = [(folds != fold, folds == fold) for fold in range(FOLDS)]
        if self.readers is not None:
            halves = [self.readers % 2 == half for half in range(2)]
            splits = [(training & ~half, test & half) for training, test in splits for half in halves]
        indices = [(np.flatnonzero(training), np.flatnonzero(test)) for training, test in splits]
        found = estimate(self.targets, np.column_stack(columns), self.controls, indices, self.groups, self.seed)
        return found[next(iter(self.controls), LENGTH)]

    def interval(self, nats: Floats, *errors: Floats) -> dict[str, float]:
        ways = [self.groups] if self.readers is None else [self.groups, self.readers]
        sampled = Clustering(ways).estimate(np.add.reduceat(nats, self.targets.word_starts))
        learning = tuple(((error.sum() / len(self.groups)) ** 2, np.inf) for error in errors)
        return Estimate(sampled.mean, sampled.parts + learning).cells()

    def measure(self, truth: float, *columns: Floats) -> dict[str, float]:
        found = self.information(*columns)
        return self.interval(found.nats, found.error) | {"truth": truth}


class Speech:
    """A prepared corpus."""

    def __init__(self, folder: Path) -> None:
        self.name, self.kept = folder.name, read_table(folder / "kept.parquet")
        self.targets, self.duration = targets_of(self.kept), durations(self.kept)
        self.word = word_control(self.kept)
        self.types = self.word.categories[0]

    def sample(self, size: int, seed: int, given_word: bool = False) -> tuple[Sample, Ints]:
        """So many sentences, and the positions of their words."""
        sentences = np.sort(np.random.default_rng([seed, size]).permutation(len(self.kept))[:size])
        words = spans(self.targets.word_starts[sentences], self.targets.n_words[sentences])
        groups = deal(self.kept.take(sentences), FOLDS, seed)[1].group
        controls = {"word": self.word.of(words)} if given_word else {}
        return Sample(self.targets.of(sentences), groups, seed, controls), words


Trial = Callable[[int, int], dict[str, float]]
"""From a number of sentences and a seed, to an estimate, its interval and the truth."""
Cases = Iterator[tuple[str, Trial]]


def _from_grammar(grammar: str, effect: float, features: list[str], size: int, seed: int) -> dict[str, float]:
    source = Synthetic.model_construct(grammar=grammar, sentences=size, effect=effect, seed=[seed, size])
    kept, values, truth = generated(source, "+".join(features))
    return Sample(targets_of(kept), np.arange(size) % SPEAKERS, seed).measure(truth, values)


def grammars(_: list[Speech]) -> Cases:
    for grammar in GRAMMARS:
        yield grammar, partial(_from_grammar, grammar, 1, ["duration"])


def joint(_: list[Speech]) -> Cases:
    for features in (["pause"], ["pause", "duration"]):
        yield f"attachment, {'+'.join(features)}", partial(_from_grammar, "attachment", 1, features)


def null(_: list[Speech]) -> Cases:
    yield "attachment, no effect", partial(_from_grammar, "attachment", 0, ["duration"])


def planted(corpora: list[Speech]) -> Cases:
    kept = corpora[0].kept.filter(list_lengths(corpora[0].kept["words"]) <= LONGEST)
    pool, facts = targets_of(kept), tree_facts(kept)
    log_duration = np.log(np.maximum(durations(kept), 10))

    def trial(prosody: Prosody, truth: float, size: int, seed: int) -> dict[str, float]:
        generator, speakers = np.random.default_rng([seed, size]), np.arange(size) % SPEAKERS
        sentences = generator.choice(len(kept), size, replace=False)
        values = prosody.draw(pool, sentences, speakers, generator)
        return Sample(pool.of(sentences), speakers, seed).measure(truth, values)

    for name, generator in GENERATORS.items():
        prosody = generator(facts, log_duration)
        yield f"planted {name}", partial(trial, prosody, prosody.truth(pool, draws=2))


def shuffled(corpora: list[Speech]) -> Cases:
    def trial(corpus: Speech, size: int, seed: int) -> dict[str, float]:
        sample, words = corpus.sample(size, seed)
        return sample.measure(0, np.random.default_rng(seed).permutation(corpus.duration[words]))

    for corpus in corpora:
        yield f"{corpus.name}, shuffled", partial(trial, corpus)


def word(corpora: list[Speech]) -> Cases:
    def swapped(corpus: Speech, size: int, seed: int) -> dict[str, float]:
        sample, words = corpus.sample(size, seed, given_word=True)
        return sample.measure(0, corpus.duration[swapped_within(corpus.types, np.random.default_rng([seed, 1]))][words])

    def marked(corpus: Speech, marks: MarkedWords, size: int, seed: int) -> dict[str, float]:
        sample, words = corpus.sample(size, seed, given_word=True)
        targets, values = marks.draw(sample.targets, corpus.types[words], np.random.default_rng([seed, 1]))
        truth = marks.nats_by_type[corpus.types[words]].sum() / size
        return Sample(targets, sample.groups, seed, sample.controls).measure(truth, values)

    for corpus in corpora:
        yield f"{corpus.name}, word, swapped", partial(swapped, corpus)
        marks = MarkedWords(corpus.types, corpus.duration, word_facts(corpus.targets)["closings"] > 0)
        yield f"{corpus.name}, word, planted", partial(marked, corpus, marks)


def speech(corpora: list[Speech]) -> Cases:
    def trial(corpus: Speech, truth: float, size: int, seed: int) -> dict[str, float]:
        sample, words = corpus.sample(size, seed)
        return sample.measure(truth, corpus.duration[words])

    for corpus in corpora:
        start, whole = time.process_time(), trial(corpus, np.nan, len(corpus.kept), 0)
        shown = "{nats:.3f} [{ci_low:.3f}, {ci_high:.3f}]".format_map(whole)
        print(f"{corpus.name}, all {len(corpus.kept):,}: {shown}, {time.process_time() - start:.0f} CPU s", flush=True)
        yield f"{corpus.name}, samples", partial(trial, corpus, whole["nats"])


def redundancy(corpora: list[Speech]) -> Cases:
    def trial(size: int, seed: int) -> dict[str, float]:
        sample, words = corpora[0].sample(size, seed)
        duration, noise = corpora[0].duration[words], np.random.default_rng(seed).normal(size=len(words))
        a, b, both = sample.information(duration), sample.information(noise), sample.information(duration, noise)
        # What the fits of duration miss is missed alike, alone or not.
        return sample.interval(a.nats + b.nats - both.nats, np.abs(a.error + b.error - both.error), b.error) | {
            "truth": 0
        }

    yield f"{corpora[0].name}, shared with noise", trial


def script(corpora: list[Speech]) -> Cases:
    def trial(size: int, seed: int) -> dict[str, float]:
        generator, pool = np.random.default_rng([seed, size]), corpora[0].targets
        readers, texts = np.divmod(np.arange(size), size // READERS)
        sentences = generator.choice(len(pool.lengths), size // READERS, replace=False)[texts]
        words = spans(pool.word_starts[sentences], pool.n_words[sentences])
        values = generator.normal(size=pool.n_words.sum())[words] + 0.5 * generator.normal(size=len(words))
        return Sample(pool.of(sentences), texts, seed, readers=readers).measure(0, values)

    yield "script", trial


WITHOUT_SPEECH = (grammars, joint, null)
CASES = {case.__name__: case for case in (*WITHOUT_SPEECH, planted, shuffled, word, speech, redundancy, script)}
HEADER = f"{'':28}sentences   truth  estimate    bias  its s.e.  relative  half-width  covered  too high  CPU s"


def row(name: str, trial: Trial, size: int, seeds: range) -> str:
    start, trials = time.process_time(), [trial(size, seed) for seed in seeds]
    truth, nats, low, high = (np.array([t[key] for t in trials]) for key in ("truth", "nats", "ci_low", "ci_high"))
    bias = nats - truth
    relative = f"{bias.mean() / truth.mean():+.1%}" if truth.mean() > 1e-6 else ""
    covered = f"{((low <= truth) & (truth <= high)).sum()}/{len(seeds)}"
    return (
        f"{name:28}{size:9,}{truth.mean():8.3f}{nats.mean():10.3f}{bias.mean():+8.3f}"
        f"{bias.std() / max(1, len(seeds) - 1) ** 0.5:10.3f}{relative:>10}{(high - low).mean() / 2:12.3f}{covered:>9}"
        f"{(low > truth).sum():10}{(time.process_time() - start) / len(seeds):7.1f}"
    )


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("cases", nargs="+", choices=CASES)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--sizes", type=int, nargs="+", default=[500, 1000, 4000])
    parser.add_argument("--real", type=Path, nargs="+", default=[])
    options = parser.parse_args()
    if not options.real and any(CASES[case] not in WITHOUT_SPEECH for case in options.cases):
        parser.error(f"Only {', '.join(case.__name__ for case in WITHOUT_SPEECH)} run without --real.")
    torch.set_num_threads(1)
    corpora = [Speech(folder) for folder in options.real]
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    print(HEADER)
    for case in options.cases:
        for name, trial in CASES[case](corpora):
            for size in options.sizes:
                print(row(name, trial, size, seeds), flush=True)


if __name__ == "__main__":
    main()
