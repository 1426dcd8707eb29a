"""The corpora of a run."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from prosyntax.planning.corpus import CorpusPlan
from prosyntax.planning.own_files import external_sha256
from prosyntax.planning.settings import CALIBRATION, corpora_to_run, corpus_settings, supporting_corpora, validated


class CorpusSet:
    """`used` corpora are those that are `running` and those that serve them. Indexing by name gives one's plan."""

    def __init__(self, config: Mapping[str, Any], is_main_process: bool) -> None:
        self.config = validated(config)
        self.names = corpora_to_run(self.config)
        self.calibration_names = [CALIBRATION + name for name in self.config["calibration"]["corpora"]]
        used = list(dict.fromkeys([*self.names, *supporting_corpora(self.config, self.names)]))
        self.by_name = {
            name: CorpusPlan(corpus_settings(self.config, name), is_main_process)
            for name in (*used, *self.calibration_names)
        }
        self.used = [self[name] for name in used]
        self.running = [self[name] for name in self.names]
        self.trained = [corpus for corpus in self.running if not corpus.is_imported]
        self.own_files = {path for corpus in self.used for path in corpus.own_files.values()}
        self._sha256 = cache(external_sha256)

    def __getitem__(self, name: str) -> CorpusPlan:
        return self.by_name[name]

    def content_of(self, files: Iterable[str | None]) -> list[str]:
        """Hashes of those files that are the user's own. They count by content, not by their time."""
        return [self._sha256(path) for path in files if path in self.own_files]
