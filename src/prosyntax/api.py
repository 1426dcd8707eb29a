"""The workflow from a notebook."""

import json
import os
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from prosyntax.config.installation import snakemake_command
from prosyntax.corpora.word_table import WordTable
from prosyntax.errors import InputError
from prosyntax.files import layout
from prosyntax.provenance.results import Results

_WORDS, _TREES = "input/words.csv", "input/trees.tsv"


def _words_file(words: object, folder: Path) -> str:
    if isinstance(words, str | Path):
        return os.path.abspath(os.path.expanduser(words))
    if not isinstance(words, pd.DataFrame):
        raise InputError(f"`words` must be a data frame or a word table's path, and not a {type(words).__name__}.")
    # Ids that became 1.0 in a merge are written as 1, like the keys of the trees.
    words.convert_dtypes().to_csv(folder / _WORDS, index=False)
    return _WORDS


def _trees_file(trees: object, folder: Path) -> str:
    if isinstance(trees, str | Path):
        return os.path.abspath(os.path.expanduser(trees))
    if not isinstance(trees, Mapping | pd.Series):
        raise InputError(f"`trees` must map sentence ids to trees, or be a path, and not a {type(trees).__name__}.")
    ids = pd.Series(list(trees.keys())).convert_dtypes()
    lines = (f"{name}\t{' '.join(str(tree).split())}\n" for name, (_, tree) in zip(ids, trees.items(), strict=True))
    (folder / _TREES).write_text("".join(lines), encoding="utf-8")
    return _TREES


def estimate(
    words: pd.DataFrame | str | Path,
    trees: Mapping[str, str] | str | Path | None = None,
    *,
    directory: str | Path,
    **settings: Any,
) -> dict[str, pd.DataFrame]:
    """Every result table for a word table, by name.

    `words` has the columns of the `word_table` format. `trees` maps sentence ids to trees; without
    it, Stanza parses. Either may be a path. `settings` are keys of the configuration. The workflow itself runs, in
    `directory`, so the numbers are its own, a second call redoes only what changed, and
    `prosyntax explain` works there.
    """
    folder = Path(directory).absolute()
    (folder / "input").mkdir(parents=True, exist_ok=True)
    corpus = {"format": WordTable.name, "path": _words_file(words, folder)}
    if trees is not None:
        corpus["trees"] = _trees_file(trees, folder)
    config = folder / layout.API_CONFIG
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
