"""The workflow from a notebook."""

import json
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from prosyntax import layout
from prosyntax.audit.results import Results
from prosyntax.errors import InputError
from prosyntax.pipeline.launch import snakemake_command


def estimate(
    words: pd.DataFrame, trees: Mapping[str, str] | None = None, *, directory: str | Path, **settings: Any
) -> dict[str, pd.DataFrame]:
    """Every result table for a word table, by name.

    `words` has the columns of the `word_table` format. `trees` maps sentence ids to trees; without
    it, Stanza parses. `settings` are keys of the configuration. The workflow itself runs, in
    `directory`, so the numbers are its own, a second call redoes only what changed, and
    `prosyntax explain` works there.
    """
    folder = Path(directory).absolute()
    (folder / "input").mkdir(parents=True, exist_ok=True)
    corpus = {"format": "word_table", "path": "input/words.csv"}
    words.to_csv(folder / corpus["path"], index=False)
    if trees is not None:
        corpus["trees"] = "input/trees.tsv"
        lines = (f"{name}\t{' '.join(str(tree).split())}\n" for name, tree in trees.items())
        (folder / corpus["trees"]).write_text("".join(lines), encoding="utf-8")
    config = folder / "input" / "config.json"
    config.write_text(json.dumps({**settings, "corpora": {"data": corpus}}, default=str))
    options = [layout.STUDY, "--directory", str(folder), "--configfile", str(config), "--quiet", "all"]
    run = subprocess.run(snakemake_command(options), capture_output=True, text=True, check=False)
    if run.returncode:
        causes = [
            line.removeprefix("prosyntax: ") for line in run.stderr.splitlines() if line.startswith("prosyntax: ")
        ]
        raise InputError(causes[0] if causes else f"The workflow failed; see {folder / 'logs'}.\n{run.stderr[-2000:]}")
    files = {name: folder / layout.TABLE.format(table=name) for name in Results(folder / layout.RESULTS).tables}
    return {name: pd.read_csv(file, keep_default_na=False, na_values=[""]) for name, file in files.items()}
