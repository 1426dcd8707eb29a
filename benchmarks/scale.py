"""Time every stage and command on generated corpora of growing size.

    python benchmarks/scale.py [--sizes 3000 300000 3000000] [--files 50000] [--conllu 300000]

A corpus is a word table of synthetic sentences, joined in pairs to be as long as real ones. Two in five
have a filled pause, and a small corpus of the other style stands beside it, so that every analysis runs.
Random scores replace the decoders' training; speed.py times that. `--files` also times a corpus of that many small
files, and `--conllu` a treebank of the same sentences with random dependency trees, grouped by a speaker's metadata.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import manual
import numpy as np
import psutil
import yaml
from measuring import command_line
from stand_in_training import without_training

from prosyntax.corpora import synthetic

CELL = "corpus=c structure=full feature=duration given=length"
HALVES, PER_SPEAKER = 40_000, 100
OTHER_STYLE = {"format": "synthetic", "style": "planned", "structures": ["full"], "conditions": ["duration"]}
TAGS, RELATIONS = ("NOUN", "VERB", "ADP", "DET", "PRON"), ("nsubj", "obj", "det", "case", "obl")
Sentence = tuple[str, str, list[tuple[str, float, float]], str]


def sentences(size: int) -> Iterator[Sentence]:
    """An id, a speaker, the timed words and the tree."""
    halves = list(synthetic.Synthetic(sentences=HALVES).read())
    for n, pair in enumerate(np.random.default_rng(0).integers(HALVES, size=(size, 2))):
        a, b = (halves[at] for at in pair)
        words = [
            (word, round(start + offset, 2), round(end + offset, 2))
            for half, offset in ((a, 0), (b, a["end"]))
            for word, start, end in zip(half["words"], half["starts"], half["ends"], strict=True)
        ]
        phrases = [a["tree"][6:-1], b["tree"][6:-1]]
        if n % 5 < 2:
            words.append(("um", words[-1][2], round(words[-1][2] + 0.3, 2)))
            phrases.append("(UH um)")
        yield f"s{n:07}", f"p{n // PER_SPEAKER}", words, f"(ROOT (S {' '.join(phrases)}))"


def write_table(folder: Path, size: int) -> dict[str, str]:
    with open(folder / "words.tsv", "w") as table, open(folder / "trees.tsv", "w") as trees:
        table.write("sentence_id\tspeaker\tword\tstart\tend\n")
        for name, speaker, words, tree in sentences(size):
            table.write("".join([f"{name}\t{speaker}\t{word}\t{start}\t{end}\n" for word, start, end in words]))
            trees.write(f"{name}\t{tree}\n")
    return {"format": "word_table", "path": "words.tsv", "trees": "trees.tsv"}


def write_files(folder: Path, size: int) -> dict[str, str]:
    """An alignment and a transcript for each sentence."""
    with open(folder / "trees.tsv", "w") as trees:
        for name, speaker, words, tree in sentences(size):
            (own := folder / "files" / speaker).mkdir(parents=True, exist_ok=True)
            (own / f"{name}.lab").write_text("".join(f"{start}\t{end}\t{word}\n" for word, start, end in words))
            (own / f"{name}.txt").write_text(" ".join(word for word, *_ in words))
            trees.write(f"{name}\t{tree}\n")
    return {"format": "textgrid", "path": "files", "transcripts": "files", "trees": "trees.tsv"}


def conllu_rows(words: list[tuple[str, float, float]], generator: random.Random) -> Iterator[str]:
    """The last word is the root. Most others hang on the next word, and a few arcs cross."""
    for number, (word, start, end) in enumerate(words, start=1):
        head = 0 if number == len(words) else min(len(words), number + generator.choices((1, 2, 3), (90, 8, 2))[0])
        tag, relation = generator.choice(TAGS), generator.choice(RELATIONS) if head else "root"
        times = f"AlignBegin={round(1000 * start)}|AlignEnd={round(1000 * end)}"
        yield f"{number}\t{word}\t{word}\t{tag}\t_\t_\t{head}\t{relation}\t_\t{times}\n"
    yield f"{len(words) + 1}\t.\t.\tPUNCT\t_\t_\t{len(words)}\tpunct\t_\t_\n"


def write_treebank(folder: Path, size: int) -> dict[str, Any]:
    generator = random.Random(0)
    with open(folder / "treebank.conllu", "w") as treebank:
        for name, speaker, words, _ in sentences(size):
            about = {"sent_id": name, "speaker_id": speaker, "sound_url": f"{name}.wav", "half": int(speaker[1:]) % 2}
            comments = [f"# {key} = {value}\n" for key, value in about.items()]
            treebank.write("".join([*comments, *conllu_rows(words, generator), "\n"]))
    return {"format": "conllu", "path": "treebank.conllu", "group_by": ["half"]}


def timed(command: list[str], folder: Path) -> str:
    """CPU seconds, and memory as the greatest sum over all processes at one time."""
    cpu_before, peak = sum(os.times()[2:4]), 0
    environment = os.environ | {"PYTHONPATH": str(folder / "checkout" / "src")}
    with open(folder / "output.txt", "w") as output:
        process = psutil.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children(recursive=True))))
            with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
                process.wait(0.2)
    if process.returncode:
        sys.exit((folder / "output.txt").read_text()[-3000:])
    return f"{sum(os.times()[2:4]) - cpu_before:,.1f} s, {peak / 2**30:.1f} GB"


def run(folder: Path, corpus: dict[str, Any], options: argparse.Namespace) -> dict[str, str]:
    corpora = {"c": corpus | {"style": "spontaneous"}, "other": OTHER_STYLE}
    settings = {"corpora": corpora, "text_encoder": "scratch", "folds": 2}
    (folder / "config.yaml").write_text(yaml.safe_dump(settings | options.config))
    snakefile = str(without_training(folder / "checkout") / "Snakefile")
    snakemake = [sys.executable, "-m", "snakemake", "-s", snakefile, "--configfile", "config.yaml", "--cores", "all"]
    prosyntax = [str(Path(sys.executable).with_name("prosyntax"))]
    structures = options.config.get("structures", ("full", "brackets", "boundaries"))
    prepared = ["folds", "features/pause", "features/duration", *(f"structures/{name}" for name in structures)]
    estimators = options.config.get("estimators", ["reverse", "compact"])
    described = ("sentences", "covariates")
    stages = {
        "Words and trees to the training set": [*snakemake, *(f"results/corpora/c/{f}.parquet" for f in prepared)],
        "Sentences and covariates": [*snakemake, *(f"results/corpora/c/{f}.parquet" for f in described)],
    }
    if estimators != ["reverse"]:
        stages["Stand-in training, and joining the folds"] = [*snakemake, "--until", "collect"]
    if "reverse" in estimators:
        stages["`reverse`"] = [*snakemake, "--until", "reverse"]
    if "group_by" in corpus:
        stages["`reverse`, for each group"] = [*snakemake, "--until", "reverse_by_group"]
    stages |= {
        "Tables, figures, exports and the report": snakemake,
        "A run with nothing to do": snakemake,
        "`explain`": [*prosyntax, "explain", "information", *CELL.split()],
        "`verify`": [*prosyntax, "verify"],
        "`doctor`": [*prosyntax, "doctor"],
    }
    measured = {}
    for title, command in stages.items():
        measured[title] = timed(command, folder)
        print(f"  {title:<42}{measured[title]}", flush=True)
    print_jobs(folder)
    return measured | {"The report's size": f"{(folder / 'results' / 'report.html').stat().st_size / 1e6:.1f} MB"}


def print_jobs(folder: Path) -> None:
    jobs = {
        (r["script"], json.dumps(r["wildcards"])): r["seconds"]
        for r in (json.loads(path.read_text()) for path in (folder / "results/provenance/jobs").rglob("*.json"))
    }
    seconds: Counter[str] = Counter()
    for (script, _), spent in jobs.items():
        seconds[script] += spent
    print(
        "  seconds in jobs:", ", ".join(f"{script} {spent:.1f}" for script, spent in seconds.most_common()), flush=True
    )


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[3000, 300_000])
    parser.add_argument("--files", type=int, default=0)
    parser.add_argument("--conllu", type=int, nargs="*", default=[])
    parser.add_argument("--config", type=yaml.safe_load, default={}, help="changes to the configuration, as YAML")
    parser.add_argument("--keep", type=Path, help="work in this folder, and leave it there")
    manual.add_option(parser)
    options = parser.parse_args()
    print(f"{len(os.sched_getaffinity(0))} cores")
    cases = [(f"{size:,} sentences", write_table, size) for size in options.sizes]
    cases += [(f"{size:,} sentences in CoNLL-U", write_treebank, size) for size in options.conllu]
    if options.files:
        cases.append((f"{options.files:,} files", write_files, options.files // 2))
    columns = {}
    for title, write, size in cases:
        with tempfile.TemporaryDirectory() as scratch:
            (folder := Path(options.keep or scratch, f"{write.__name__}_{size}")).mkdir(parents=True)
            print(title, flush=True)
            columns[title] = run(folder, write(folder, size), options)
    stages = dict.fromkeys(stage for column in sorted(columns.values(), key=len, reverse=True) for stage in column)
    rows = [[stage, *(column.get(stage, "") for column in columns.values())] for stage in stages]
    manual.show("scale", [["", *columns], *rows], options)


if __name__ == "__main__":
    main()
