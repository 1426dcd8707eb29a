"""The workflow from a notebook."""

import json
import os
import re
import signal
import sys
from collections.abc import Mapping
from numbers import Integral
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

import pandas as pd

from prosyntax.config.installation import snakemake_command
from prosyntax.corpora.word_table import WordTable
from prosyntax.errors import InputError
from prosyntax.files import layout
from prosyntax.planning.settings import Config, CorpusSettings
from prosyntax.provenance.results import Results

_WORDS, _TREES = "input/words.csv", "input/trees.tsv"
_CORPUS_KEYS = [
    key
    for key in CorpusSettings.model_fields | WordTable.model_fields
    if key not in (*Config.model_fields, "format", "path")
]
"""Those that only a corpus has."""
_CAUSE = re.compile(r"^prosyntax: (.*?)\n$", re.MULTILINE | re.DOTALL)
"""An error ends at an empty line."""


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


def _plain(value: Any) -> Any:
    """Paths, NumPy's numbers and other sequences than lists, for JSON."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, range) else str(value)


def _run(folder: Path, options: list[str], progress: bool) -> None:
    """The workflow's lines go through `sys.stderr`, because a notebook shows that, and not a subprocess's own."""
    command = snakemake_command(["--directory", str(folder), "--configfile", str(folder / layout.API_CONFIG), *options])
    lines = []
    # In a group of its own, it and its jobs get an interrupt once, from here. A second would leave the folder locked.
    with Popen(
        command, stdin=DEVNULL, stdout=DEVNULL, stderr=PIPE, text=True, errors="replace", process_group=0
    ) as run:
        try:
            for line in run.stderr or ():
                lines.append(line)
                if progress:
                    print(line, end="", file=sys.stderr, flush=True)
        except KeyboardInterrupt:
            os.killpg(run.pid, signal.SIGINT)
            run.communicate()
            raise
    if run.returncode:
        said = "".join(lines)
        cause = _CAUSE.search(said)
        raise InputError(cause[1] if cause else f"The workflow failed; see {folder / 'logs'}.\n{said[-2000:]}")


def estimate(
    words: pd.DataFrame | str | Path,
    trees: Mapping[str, str] | str | Path | None = None,
    *,
    directory: str | Path,
    cores: int | None = None,
    progress: bool = True,
    **settings: Any,
) -> dict[str, pd.DataFrame]:
    """Every result table for a word table, by name.

    `words` has the columns of the `word_table` format. `trees` maps sentence ids to trees; without
    it, Stanza parses. Either may be a path. `settings` are keys of the configuration or of a corpus. The whole workflow
    runs in `directory`, on so many `cores` or on all. So the numbers are its own, the report and the exports
    are in `directory`/results, and a second call or `prosyntax run` there redoes only what changed.
    """
    if cores is not None and (isinstance(cores, bool) or not isinstance(cores, Integral) or cores < 1):
        raise InputError(f"`cores` must be a whole number of at least 1, or None for all, and not {cores!r}.")
    folder = Path(directory).expanduser().absolute()
    (folder / "input").mkdir(parents=True, exist_ok=True)
    corpus = {key: settings.pop(key) for key in _CORPUS_KEYS if key in settings}
    corpus |= {"format": WordTable.name, "path": _words_file(words, folder)}
    if trees is not None:
        corpus["trees"] = _trees_file(trees, folder)
    config = json.dumps({**settings, "corpora": {"data": corpus}}, default=_plain, indent=1, ensure_ascii=False)
    (folder / layout.API_CONFIG).write_text(config, encoding="utf-8")
    _run(folder, ["--cores", str(cores or "all")], progress)
    if progress:
        print(f"The report is {folder / layout.REPORT}", file=sys.stderr)
    files = {name: folder / layout.TABLE.format(table=name) for name in Results(folder / layout.RESULTS).tables}
    return {name: pd.read_csv(file, keep_default_na=False, na_values=[""]) for name, file in files.items()}
