"""The per-word inputs of the contexts `lexical`, `text` and `punctuated_text`."""

import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.files.ragged import list_lengths, per_sentence
from prosyntax.language.words import bare
from prosyntax.prosody.registry import values_of


def bare_words(words: pa.ChunkedArray) -> pa.Array:
    """Lists of words in lower case and without punctuation."""
    written = pc.dictionary_encode(pc.list_flatten(words).combine_chunks())
    plain = pa.array([bare(word) for word in written.dictionary.to_pylist()])
    return per_sentence(plain.take(written.indices), list_lengths(words))


def context_table(context: str, kept: pa.Table) -> pa.Table:
    """For `lexical` these are only the makings: type means are taken later, inside each fold."""
    words = kept["words"] if context == "punctuated_text" else bare_words(kept["words"])
    if context != "lexical":
        return pa.table({"sentence_id": kept["sentence_id"], "words": words})
    n_words = list_lengths(kept["words"])
    return pa.table(
        {
            "sentence_id": kept["sentence_id"],
            "word_type": per_sentence(words.flatten().dictionary_encode().indices, n_words),
            "syllables": kept["syllables"],
            "duration": per_sentence(values_of("duration", kept, {}), n_words),
        }
    )
