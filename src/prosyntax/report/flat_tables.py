"""A corpus's results with a row for each sentence, and for each word, for models of the reader's own.

A result's column is named by its table and the keys of its row there, such as information.reverse.full.pause.length.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.analysis.corpus import NotApplicable
from prosyntax.analysis.models import Measured
from prosyntax.analysis.study import Study
from prosyntax.config.conditions import LENGTH
from prosyntax.estimators.reverse.facts import word_facts
from prosyntax.estimators.targets import targets_of
from prosyntax.files.flat_csv import Column
from prosyntax.files.ragged import ROWS_AT_ONCE, Ints, flat, list_lengths, spans, starts_of
from prosyntax.files.tables import read_table
from prosyntax.language.columns import map_words
from prosyntax.language.words import bare

Columns = list[tuple[str, Column]]
KEPT_COLUMNS = ("sentence_id", "speaker", "recording", "utterance", "words", "tree", "symbols", "advance")
_OF_A_WORD = ("sentence_id", "speaker", "recording", "word", "start", "end", "syllables")
"""The columns of words.parquet that are no features."""
_COVARIATES = ("fold", "n_words", "n_terminals", "n_phrases", "depth", "disfluent")
_NO_VALUE = ("", "NA", ".")
_PLAIN_NUMBER = r"^-?(0|[1-9]\d{0,14})(\.\d+)?$"
_TIME_DIGITS = 6


def _name(*keys: str) -> str:
    return ".".join(keys).replace("+", "_and_")


def _numbers_or_text(texts: pa.ChunkedArray) -> Column:
    """Metadata such as an age is a number, unless that would lose something, as of 007 or of 1.1 beside 1.10."""
    present = pc.if_else(pc.is_in(texts, pa.array(_NO_VALUE)), None, texts)
    if not pc.all(pc.match_substring_regex(present, _PLAIN_NUMBER)).as_py():
        return texts
    numbers = present.cast(pa.float64())
    return numbers if pc.count_distinct(numbers) == pc.count_distinct(present) else texts


def _apart(columns: Mapping[str, Column], taken: Collection[str], prefix: str) -> Columns:
    """The user's own columns give way to those whose names the manual promises."""
    return [(prefix + name if name in taken else name, column) for name, column in columns.items()]


def _identity(study: Study) -> Columns:
    (corpus,) = study.corpora
    size = len(corpus.covariates)
    return [
        ("corpus", pa.repeat(corpus.name, size)),
        ("synthetic", pa.repeat(corpus.synthetic, size)),
        ("sentence_id", corpus.covariates["sentence_id"]),
    ]


def _covariates(study: Study) -> Columns:
    table = study.corpora[0].covariates
    return [(name, table[name]) for name in _COVARIATES if name in table.column_names]


def _from_groups(study: Study, column: str) -> Iterator[tuple[str, Ints, pa.ChunkedArray]]:
    """For each fit by groups: its name, the sentences of the groups that were large enough, and their values."""
    (corpus,) = study.corpora
    for own in study.design.corpora[corpus.name].measurements:
        # A file without any such group has no column of values.
        if own.by and len(stored := read_table(corpus.locate(own.file(corpus.name)))):
            for given in (LENGTH, *own.controls):
                rows = stored.select(["sentence", column]).filter(pc.equal(stored["given"], given))
                name = _name("groups", own.estimator, own.structure, own.condition, given, own.by)
                yield name, rows["sentence"].to_numpy(), rows[column]


def _placed(values: np.ndarray, rows: Ints, size: int) -> pa.Array:
    whole = np.full(size, np.nan, values.dtype)
    whole[rows] = values
    return pa.array(whole)


def _sentence_results(study: Study) -> Iterator[tuple[str, Column]]:
    for model in study.models():
        for own in model.asked():
            name = _name("information", model.estimator, model.structure, own.feature, own.given)
            with suppress(NotApplicable):  # An import may lack the baseline.
                yield name, pa.array(model.pointwise(own).per_sentence)
    for decoder in study.decoders():
        for condition in decoder.conditions:
            name = _name("entropy", decoder.estimator, decoder.structure, condition)
            yield name, pa.array(decoder.surprisal(condition).per_sentence)
    for name, sentences, nats in _from_groups(study, "nats"):
        yield name, _placed(nats.to_numpy(), sentences, len(study.corpora[0].covariates))


def imported_sentences(study: Study) -> Columns:
    """Of an import's speakers only a number is kept."""
    (corpus,) = study.corpora
    speakers = [("speaker_number", corpus.covariates["group"])] if corpus.account["speakers"] else []
    return [*_identity(study), *speakers, *_covariates(study), *_sentence_results(study)]


@dataclass(frozen=True)
class FlatTables:
    """`study` has one corpus. `kept` has its KEPT_COLUMNS, and `word_table` is its words.parquet."""

    study: Study
    kept: pa.Table
    word_table: pa.Table
    metadata: Mapping[str, pa.ChunkedArray]

    @cached_property
    def _lengths(self) -> Ints:
        return list_lengths(self.kept["words"])

    @cached_property
    def _features(self) -> dict[str, np.ndarray]:
        names = self.word_table.column_names[len(_OF_A_WORD) :]
        return {name: self.word_table[name].to_numpy().astype(np.float32) for name in names}

    def _times(self, name: str) -> pa.ChunkedArray:
        return pc.round(self.word_table[name], _TIME_DIGITS)

    def _described(self) -> Columns:
        """What both tables say of a sentence."""
        named = [(name, self.kept[name]) for name in ("speaker", "recording")]
        return [*_identity(self.study), *named, *_covariates(self.study)]

    def _metadata(self, *others: Columns) -> Columns:
        typed = {key: _numbers_or_text(values) for key, values in self.metadata.items()}
        return _apart(typed, {name for columns in others for name, _ in columns}, "metadata_")

    def _feature_means(self) -> Iterator[tuple[str, Column]]:
        first = starts_of(self._lengths)
        for name, values in self._features.items():
            sums = np.add.reduceat(np.nan_to_num(values), first, dtype=np.float64)
            counts = np.add.reduceat(~np.isnan(values), first, dtype=np.int64)
            yield _name("mean", name), pa.array((sums / np.where(counts, counts, np.nan)).astype(np.float32))

    def sentences(self) -> Columns:
        first = starts_of(self._lengths)
        own: Columns = [
            *self._described(),
            ("start", self._times("start").take(first)),
            ("end", self._times("end").take(first + self._lengths - 1)),
            ("text", pc.binary_join(self.kept["words"], " ")),
            ("tree", self.kept["tree"]),
            *self._feature_means(),
            *_sentence_results(self.study),
        ]
        return own + self._metadata(own)

    def _boundaries(self) -> Iterator[tuple[str, Column]]:
        names = {"phrases_opened": "openings", "phrases_closed": "closings"}
        parts: dict[str, list[np.ndarray]] = {name: [] for name in names}
        for first in range(0, len(self.kept), ROWS_AT_ONCE):
            facts = word_facts(targets_of(self.kept.slice(first, ROWS_AT_ONCE)))
            for name, fact in names.items():
                parts[name].append(facts[fact].astype(np.int8))
        return ((name, pa.array(np.concatenate(own))) for name, own in parts.items())

    def _word_results(self) -> Iterator[tuple[str, Column]]:
        for model in (model for model in self.study.models() if isinstance(model, Measured)):
            for own in model.asked():
                name = _name("information", model.estimator, model.structure, own.feature, own.given)
                yield name, pa.array(flat(model.read(own, ["word_nats"])["word_nats"]))
        first = starts_of(self._lengths)
        for name, sentences, nats in _from_groups(self.study, "word_nats"):
            yield name, _placed(flat(nats), spans(first[sentences], self._lengths[sentences]), len(self.word_table))

    def words(self) -> Columns:
        sentence = pa.array(np.repeat(np.arange(len(self.kept), dtype=np.int32), self._lengths))

        def repeated(columns: Columns) -> Columns:
            return [(name, pa.DictionaryArray.from_arrays(sentence, _whole(own))) for name, own in columns]

        own: Columns = [
            *repeated(self._described()),
            ("position", pa.array(spans(np.ones_like(self._lengths), self._lengths).astype(np.int16))),
            ("word", self.word_table["word"]),
            ("bare_word", map_words(bare, self.kept["words"]).flatten()),
            *((name, self._times(name)) for name in ("start", "end")),
            ("syllables", self.word_table["syllables"]),
            *self._boundaries(),
        ]
        features = {name: pa.array(values) for name, values in self._features.items()}
        own += [*_apart(features, {name for name, _ in own}, "feature_"), *self._word_results()]
        return own + repeated(self._metadata(own))


def _whole(column: Column) -> pa.Array:
    return column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
