"""Small projects and corpora for tests to run the workflow on."""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import yaml
from stand_in_training import copy_workflow

from prosyntax.config.files import default_config
from prosyntax.corpora import synthetic
from prosyntax.corpora.inventory import read_utterances
from prosyntax.files.spreadsheets import read_csv
from prosyntax.planning.corpus import Corpus
from prosyntax.planning.settings import Config

REPOSITORY = Path(__file__).parents[1]
DEFAULTS = default_config()
SMALL_MODEL = {"width": 48, "word_width": 16, "text_width": 32, "layers": 1, "word_layers": 1, "learning_rate": 0.02}


class Project:
    def __init__(self, folder, checkout=REPOSITORY):
        self.folder, self.checkout = folder, checkout
        self.results = folder / "results"
        self.config, self.environment = {}, {}
        folder.mkdir(parents=True, exist_ok=True)
        self.configure(seed=0)

    def configure(self, **changes):
        self.config = self.config | changes
        (self.folder / "config.yaml").write_text(yaml.safe_dump(self.config))

    def copy_to(self, folder):
        shutil.copytree(self.folder, folder, symlinks=True)
        copy = Project(folder, self.checkout)
        copy.configure(**self.config)
        return copy

    def with_own_checkout(self, folder):
        """A copy of the project that runs from a copy of the code, as after a fresh clone."""
        copy = self.copy_to(folder / "copy")
        copy.checkout = copy_workflow(folder / "checkout")
        copy.environment["PYTHONPATH"] = str(copy.checkout / "src")
        return copy

    def command(self, *options):
        files = ["--snakefile", str(self.checkout / "Snakefile"), "--configfile", "config.yaml"]
        return [sys.executable, "-m", "snakemake", *files, "--cores", "2", *options]

    def call(self, command, fails=False):
        environment = os.environ | self.environment
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True, timeout=900)
        assert bool(done.returncode) == fails, (done.stdout + done.stderr)[-6000:]
        return done

    def run(self, *options, fails=False):
        return self.call(self.command(*options), fails)

    def prosyntax(self, *arguments, fails=False):
        return self.call([str(Path(sys.executable).with_name("prosyntax")), *arguments], fails)

    def pending(self, *options):
        """The files that a run would write, without `results/`."""
        rows = [line.split("\t") for line in self.run(*options, "--summary").stdout.splitlines()]
        return {row[0].removeprefix("results/") for row in rows if row[-1] == "update pending"}

    def table(self, name):
        return read_csv(self.results / "tables" / f"{name}.csv")

    def row(self, name, **filters):
        (row,) = (row for row in self.table(name) if filters.items() <= row.items())
        return row

    def record(self, file):
        return json.loads((self.results / "provenance" / "jobs" / f"{file}.json").read_text())


def edit(checkout, module, old, new):
    path = checkout / "src" / "prosyntax" / module
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def stages(files):
    """The costly stages among the files that a run would write."""
    marks = {"timings.parquet": "align", "trees.parquet": "parse", "training/": "train", "tables/entropy": "tables"}
    return {stage for mark, stage in marks.items() if any(mark in file for file in files)}


def corpus_for(**corpus):
    own = {key: str(value) if isinstance(value, Path) else value for key, value in corpus.items()}
    return Corpus("c", Config.checked(DEFAULTS | {"corpora": {"c": own}}))


def utterances_of(**corpus):
    table = read_utterances(corpus_for(**corpus).reading)
    return [{key: value for key, value in row.items() if value is not None} for row in table.to_pylist()]


def synthetic_words(n, effect=1, seed=0):
    return list(synthetic.Synthetic.model_construct(sentences=n, effect=effect, seed=seed).read())


def write_word_table(folder, sentences):
    with open(folder / "words.tsv", "w", newline="") as file:
        writer = csv.writer(file, delimiter="\t")
        writer.writerow(["sentence_id", "speaker", "word", "start", "end"])
        for s in sentences:
            writer.writerows(
                [s["id"], s["speaker"], *row] for row in zip(s["words"], s["starts"], s["ends"], strict=True)
            )
    (folder / "trees.tsv").write_text("".join(f"{s['id']}\t{s['tree']}\n" for s in sentences))
    return {"format": "word_table", "path": "words.tsv", "trees": "trees.tsv"}
