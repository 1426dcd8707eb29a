"""How a feature's information divides: I(S;P) = I(S;N) + [I(S;P|N) - I(S;P|N,word)] + I(S;P|N,word).

The first step is the chain rule, since P has one value for each word and so gives N away. The bracket is an
interaction, and no information of its own: it is negative where P tells more once the word is known.
"""

import numpy as np

from prosyntax.analysis.corpus import Corpus
from prosyntax.analysis.models import Decoded, Model, Sample
from prosyntax.analysis.rows import or_skipped
from prosyntax.analysis.study import Study
from prosyntax.analysis.table import MODEL, table
from prosyntax.config.conditions import LENGTH, WORD, Contrast
from prosyntax.files import layout
from prosyntax.files.schemas import Row

REST, UNDIVIDED = "rest", "word_and_rest"
"""With LENGTH and WORD, the parts. Without the control `word`, all that lies beyond length is UNDIVIDED."""


def _length_surprisal(corpus: Corpus) -> Sample:
    """Its mean is H(N), with Miller and Madow's correction. That is I(S;N) for a structure that marks words."""
    lengths = corpus.covariate("n_words")
    counts = np.bincount(lengths)
    correction = (np.count_nonzero(counts) - 1) / (2 * len(lengths))
    return Sample(np.log(len(lengths) / counts[lengths])[:, None] + correction, (corpus.file(layout.COVARIATES),))


def _parts(model: Model, beyond_length: Contrast) -> dict[str, Sample]:
    """A decoder's parts are all its own, so that they add up to what it recovered."""
    undivided = model.pointwise(beyond_length)
    if isinstance(model, Decoded):
        return {LENGTH: model.pointwise(Contrast(LENGTH, "none", LENGTH)), UNDIVIDED: undivided}
    length, beyond_word = (
        _length_surprisal(model.corpus),
        Contrast(beyond_length.feature, WORD, beyond_length.condition),
    )
    if beyond_word not in model.asked():
        return {LENGTH: length, UNDIVIDED: undivided}
    rest = model.pointwise(beyond_word)
    return {LENGTH: length, WORD: undivided - rest, REST: rest}


@table(
    "How the information divides",
    f"{MODEL} feature part",
    "n nats ci_low ci_high measures",
    "length = I(S;N), which is the entropy of the number of words, or what a decoder recovered of it; word = "
    "I(S;P|N) - I(S;P|N,word), which may be negative; rest = I(S;P|N,word); word_and_rest = I(S;P|N)",
    needs="features",
)
def shares(study: Study) -> list[Row]:
    rows: list[Row] = []
    for model in study.models():
        for contrast in (contrast for _, contrast in model.prosody_contrasts() if contrast.given == LENGTH):
            keys = model.keys | {"feature": contrast.feature}
            with or_skipped(rows, keys):
                for part, sample in _parts(model, contrast).items():
                    cells = sample.mean(model.clusters).cells()
                    rows.append(keys | {"part": part, "n": len(sample.values)} | cells | sample.origin)
    return rows
