"""A pointwise estimator on many corpora that are drawn from one grammar, against their exact values."""

from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa

from prosyntax.analysis.jackknife import Clustering
from prosyntax.analysis.models import sample_of
from prosyntax.config.conditions import LENGTH
from prosyntax.corpora.synthetic import Synthetic
from prosyntax.dataset.folds import deal
from prosyntax.estimators.pointwise import Sentences, measure
from prosyntax.estimators.reverse.learning import Information
from prosyntax.estimators.targets import targets_of
from prosyntax.estimators.truth import true_surprisal
from prosyntax.files.ragged import Floats, flat
from prosyntax.files.schemas import Joined, Row
from prosyntax.files.tables import from_rows
from prosyntax.language.sentences import Filters
from prosyntax.prosody.feature import feature_table
from prosyntax.prosody.registry import find_feature
from prosyntax.syntax.structures import STRUCTURES
from prosyntax.syntax.trees import linearise

_UNFILTERED = Filters(min_words=1, max_words=None, drop_fragments=False)


def _sentences(source: Synthetic) -> Iterator[Joined]:
    for row in source.read():
        symbols, advance = linearise(row["tree"], row["words"])
        said: Joined = {"words": row["words"], "starts": row["starts"], "ends": row["ends"], "speaker": row["speaker"]}
        named: Joined = {"sentence_id": row["id"], "recording": row["id"], "syllables": [1] * len(row["words"])}
        yield said | named | {"symbols": symbols, "advance": advance}


def generated(source: Synthetic, feature: str) -> tuple[pa.Table, Floats, float]:
    """The sentences that one seed draws, the feature's columns, and the exact I(full; feature | N)."""
    kept = from_rows(_sentences(source), Joined)
    tables = [feature_table(name, find_feature(name, seed=source.seed), kept) for name in feature.split("+")]
    values = np.column_stack([flat(column) for table in tables for column in table.columns[1:]])
    exact = true_surprisal(kept, source, _UNFILTERED, False, {"full": STRUCTURES["full"].reduce}, [LENGTH, feature])
    return kept, values, float(np.mean(exact[f"full/{LENGTH}"].to_numpy() - exact[f"full/{feature}"].to_numpy()))


def trial(estimate: Callable[..., dict[str, Information]], source: Synthetic, feature: str) -> Row:
    kept, values, truth = generated(source, feature)
    corpus = Sentences(targets_of(kept), values, {}, deal(kept, 2, source.seed)[1])
    found = sample_of(measure(estimate, corpus, np.arange(len(kept)), source.seed), "")
    return found.mean(Clustering([corpus.folds.group])).cells() | {"feature": feature, "true_nats": truth}
