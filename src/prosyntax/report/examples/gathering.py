"""From a corpus's results to its examples. Of the corpus's text, only the chosen sentences are ever held."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pyarrow.parquet as pq

from prosyntax.analysis.corpus import Corpus
from prosyntax.analysis.design import Design
from prosyntax.analysis.location import information_by_word
from prosyntax.analysis.models import Decoded, Model
from prosyntax.analysis.study import Study
from prosyntax.config.conditions import LENGTH, Contrast, has_shuffled
from prosyntax.files import layout
from prosyntax.files.ragged import ROWS_AT_ONCE, starts_of
from prosyntax.files.schemas import Row
from prosyntax.report.examples.choice import choose
from prosyntax.report.examples.sound import add_clips, add_pitch
from prosyntax.report.examples.stored import CorpusExamples, Example, FeatureExamples, Sentence

_MOST_FEATURES, _MOST_COLUMNS = 4, 3
"""These bound the page's size. A feature with more columns is shown without its values."""
_COLUMNS = ["sentence_id", "utterance", "words", "symbols", "advance", "starts", "ends"]


def _rows_at(path: Path, numbers: Sequence[int], columns: list[str] | None = None) -> list[Row]:
    found, first = {}, 0
    with pq.ParquetFile(path) as file:
        for batch in file.iter_batches(ROWS_AT_ONCE, columns=columns):
            for number in (number for number in numbers if first <= number < first + len(batch)):
                (found[number],) = batch.slice(number - first, 1).to_pylist()
            first += len(batch)
    return [found[number] for number in numbers]


def _values(corpus: Corpus, feature: str, sentences: Sequence[int]) -> list[dict[str, list[float | None]]]:
    """For each sentence, its words' values in each of the feature's columns."""
    found: list[dict[str, list[float | None]]] = [{} for _ in sentences]
    for name in feature.split("+"):
        rows = _rows_at(corpus.locate(corpus.file(layout.FEATURE, feature=name)), sentences)
        for own, row in zip(found, rows, strict=True):
            del row["sentence_id"]
            for column, values in row.items() if len(row) <= _MOST_COLUMNS else ():
                own[column.partition(":")[2]] = [None if math.isnan(value) else value for value in values]
    return found


@dataclass(frozen=True)
class Sources:
    """The inputs and params of the rule `examples`. `manifests` are given only if the examples are to be heard."""

    design: Design
    language: str
    kept: Path
    tracks: Sequence[Path] = ()
    manifests: Sequence[Path] = ()

    @cached_property
    def _study(self) -> Study:
        return Study(self.design)

    def _measured(self) -> dict[str, tuple[Model, Contrast]]:
        """For each feature, the first model that has its information beyond length. Noise has no examples."""
        found: dict[str, tuple[Model, Contrast]] = {}
        for model in self._study.models():
            for _, contrast in model.prosody_contrasts():
                if contrast.given == LENGTH and not has_shuffled(contrast.feature):
                    found.setdefault(contrast.feature, (model, contrast))
        return found

    def _words_of(self, sentences: Sequence[int]) -> list[list[str]]:
        return [row["words"] for row in _rows_at(self.kept, sentences, ["words"])]

    def _of_feature(self, model: Model, contrast: Contrast, by_utterance: dict[str, list[Sentence]]) -> FeatureExamples:
        lengths, nats = model.corpus.covariate("n_words"), information_by_word(model, contrast)
        choices, first_words = choose(nats, lengths, self._words_of), starts_of(lengths)
        numbers = [choice.sentence for choice in choices]
        rows, values = _rows_at(self.kept, numbers, _COLUMNS), _values(model.corpus, contrast.feature, numbers)
        examples = []
        for (verdict, number, word), row, own in zip(choices, rows, values, strict=True):
            by_word = nats[first_words[number] :][: lengths[number]].tolist()
            examples.append(Example(verdict=verdict, sentence=Sentence(**row), word=word, nats=by_word, values=own))
            by_utterance[row["utterance"]].append(examples[-1].sentence)
        sample = model.pointwise(contrast)
        whole = sample.mean(model.clusters).cells()
        return FeatureExamples(
            feature=contrast.feature,
            estimator=model.estimator,
            structure=model.structure,
            recovered=isinstance(model, Decoded),
            nats_per_word=whole["nats"] / lengths.mean(),
            is_shown=whole.get("ci_low", 0) > 0,
            examples=examples,
            **sample.origin,
        )

    def examples(self) -> CorpusExamples:
        (corpus,), measured = self._study.corpora, self._measured()
        by_utterance: dict[str, list[Sentence]] = defaultdict(list)
        features = [self._of_feature(*own, by_utterance) for own in list(measured.values())[:_MOST_FEATURES]]
        add_pitch(by_utterance, self.tracks)
        add_clips(by_utterance, self.manifests)
        return CorpusExamples(
            format=layout.FORMAT_VERSION,
            language=self.language,
            synthetic=corpus.synthetic,
            automatic_trees=corpus.automatic_trees,
            features=features,
            passed_over=list(measured)[_MOST_FEATURES:],
            heard=bool(self.manifests),
        )
