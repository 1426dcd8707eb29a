"""The information within each group of a corpus's metadata, from models of that group alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow.compute as pc

from prosyntax.analysis.corpus import Corpus
from prosyntax.analysis.jackknife import Clustering
from prosyntax.analysis.models import INFORMATION, Sample, sample_of
from prosyntax.analysis.study import Study
from prosyntax.analysis.table import CONTRAST, table
from prosyntax.config.conditions import LENGTH
from prosyntax.config.limits import FEWEST_IN_GROUP, FEWEST_SPEAKERS
from prosyntax.dataset.folds import natural
from prosyntax.files.ragged import Ints, encoded
from prosyntax.files.schemas import SPEAKER, Row
from prosyntax.files.tables import read_table


@dataclass(frozen=True)
class Side:
    """Some sentences' information, with what a comparison needs to know of them."""

    name: str
    sample: Sample
    lengths: Ints
    n_speakers: int
    ways: list[Ints]
    """In which they depend on each other."""


def _side(corpus: Corpus, name: str, sample: Sample, sentences: Ints, units: Ints, speakers: Ints) -> Side:
    own, texts = speakers[sentences], corpus.folds.text
    count = len(np.unique(own))
    ways = [own, *([] if texts is None else [texts[sentences]])] if count >= FEWEST_SPEAKERS else [units]
    return Side(name, sample, corpus.covariate("n_words")[sentences], count, ways)


@cache
def grouped(corpus: Corpus) -> list[tuple[Row, list[Side]]]:
    """For each structure, feature, control and key of the metadata, the groups that were large enough to fit."""
    found = []
    for measurement in corpus.design.corpora[corpus.name].measurements:
        if not measurement.by:
            continue
        file, speakers = measurement.file(corpus.name), encoded(corpus.metadata(SPEAKER))[0]
        stored = read_table(corpus.locate(file))
        for given in (LENGTH, *measurement.controls):
            rows = stored.filter(pc.equal(stored["given"], given))
            codes, names = encoded(corpus.metadata(measurement.by).take(rows["sentence"]))
            sides = []
            for code, name in enumerate(names.to_pylist()):
                own = rows.filter(codes == code)
                sentences, units = own["sentence"].to_numpy(), own["unit"].to_numpy()
                sides.append(_side(corpus, name, sample_of(own, file), sentences, units, speakers))
            keys = {"corpus": corpus.name, "estimator": measurement.estimator, "structure": measurement.structure}
            keys |= {"feature": measurement.condition, "given": given, "by": measurement.by}
            more = {"measures": INFORMATION, "synthetic": corpus.synthetic}
            found.append((keys | more, sorted(sides, key=lambda side: natural(side.name))))
    return found


def _rows(corpus: Corpus, keys: Row, sides: list[Side]) -> Iterator[Row]:
    for side in sides:
        cells = side.sample.mean(Clustering(side.ways)).cells()
        cells |= {"group": side.name, "n": len(side.lengths), "speakers": side.n_speakers, **side.sample.origin}
        if side.n_speakers < FEWEST_SPEAKERS and keys["by"] != SPEAKER:
            cells["note"] = f"under {FEWEST_SPEAKERS} speakers, so the interval does not carry over to others"
        yield keys | cells | {"nats_per_word": cells["nats"] / float(side.lengths.mean())}
    fitted = {side.name for side in sides}
    for size in pc.value_counts(corpus.metadata(keys["by"]).drop_null()).to_pylist():
        if size["values"] not in fitted:
            note = f"skipped: a group has under {FEWEST_IN_GROUP} sentences"
            yield keys | {"group": size["values"], "n": size["counts"], "note": note}


@table(
    "Information in each group",
    f"{CONTRAST} by group",
    "n nats ci_low ci_high nats_per_word speakers",
    "nats as in the table information, from models that were fitted to this group alone",
    since=2,
)
def groups(study: Study) -> list[Row]:
    return [row for corpus in study.corpora for found in grouped(corpus) for row in _rows(corpus, *found)]
