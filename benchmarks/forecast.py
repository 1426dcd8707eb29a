"""Whether `prosyntax doctor` is right about a run's time, and about the smallest effect that a corpus shows.

    python benchmarks/forecast.py time CONFIG --cores 1     runs the workflow in the working directory
    python benchmarks/forecast.py effects results/corpora/ami ...

`effects` takes samples whose total information is a multiple of what the doctor calls clear, and counts the
intervals that exclude zero. A real effect's size is its estimate on 6,000 sentences. The planted one is synthetic, on
the first corpus's trees: it is weak, so that a large sample is needed.
"""

import resource
import subprocess
import time
from functools import partial
from pathlib import Path

import numpy as np
import torch
from accuracy import Sample, Speech, Trial
from measuring import command_line
from planted import LONGEST, SPEAKERS, Prosody, additive, tree_facts

from prosyntax.config.installation import snakemake_command
from prosyntax.estimators.targets import targets_of
from prosyntax.files.ragged import Floats, list_lengths
from prosyntax.planning.doctor.diagnosis import load_config
from prosyntax.planning.doctor.forecast import forecast
from prosyntax.planning.doctor.sensitivity import CLEAR_TOTAL_NATS
from prosyntax.planning.plan import Plan
from prosyntax.planning.settings import Config
from prosyntax.prosody.timing import pause

REFERENCE_SENTENCES = 6000


def run_time(config: Path, cores: int) -> None:
    found = forecast(Plan(Config.checked(load_config([config]))), [config], cores)
    start = time.perf_counter()
    subprocess.run(snakemake_command(["--configfile", str(config), "--cores", str(cores)]), check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"Forecast: {found.seconds:.0f} s for {len(found.jobs)} jobs. Not counted: {found.untimed}")
    print(f"Measured: {time.perf_counter() - start:.0f} s on the clock, {used.ru_utime + used.ru_stime:.0f} CPU s")


def count_found(name: str, nats: float, trial: Trial, multiples: list[float], seeds: int) -> None:
    for multiple in multiples:
        size = round(multiple * CLEAR_TOTAL_NATS / nats)
        found = sum(trial(size, seed)["ci_low"] > 0 for seed in range(1, seeds + 1))
        print(f"{name:30}{nats:6.2f} nats,{size:6,} sentences ({multiple:.1f} times): {found} of {seeds}", flush=True)


def real(corpus: Speech, values: Floats, given_word: bool, size: int, seed: int) -> dict[str, float]:
    sample, words = corpus.sample(size, seed, given_word)
    return sample.measure(np.nan, values[words])


def weakly_planted(corpus: Speech, seeds: int) -> None:
    kept = corpus.kept.filter(list_lengths(corpus.kept["words"]) <= LONGEST)[:REFERENCE_SENTENCES]
    pool = targets_of(kept)
    lengths = list_lengths(corpus.kept["words"])
    durations = corpus.duration[np.repeat(lengths <= LONGEST, lengths)][: pool.n_words.sum()]
    strong = additive(tree_facts(kept), np.log(np.maximum(durations, 10)))
    prosody = Prosody(strong.mean / 3, strong.spread)

    def trial(size: int, seed: int) -> dict[str, float]:
        generator, speakers = np.random.default_rng([seed, size]), np.arange(size) % SPEAKERS
        sentences = generator.choice(len(kept), size, replace=False)
        values = prosody.draw(pool, sentences, speakers, generator)
        return Sample(pool.of(sentences), speakers, seed).measure(np.nan, values)

    count_found("planted", prosody.truth(pool, draws=1), trial, [1], seeds)


def effects(folders: list[Path], seeds: int) -> None:
    torch.set_num_threads(1)
    corpora = list(map(Speech, folders))
    for corpus in corpora:
        for name, values, given_word in (("pause", pause(corpus.kept), False), ("duration", corpus.duration, True)):
            trial = partial(real, corpus, values, given_word)
            title = f"{corpus.name}, {name}{' given word' if given_word else ''}"
            count_found(
                title, trial(REFERENCE_SENTENCES, 0)["nats"], trial, [1, 3] if given_word else [1, 1 / 3], seeds
            )
    weakly_planted(corpora[0], seeds)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("case", choices=["time", "effects"])
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--cores", type=int, default=1)
    parser.add_argument("--seeds", type=int, default=10)
    options = parser.parse_args()
    if options.case == "time":
        run_time(options.paths[0], options.cores)
    else:
        effects(options.paths, options.seeds)


if __name__ == "__main__":
    main()
