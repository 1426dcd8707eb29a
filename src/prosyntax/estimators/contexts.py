"""The per-word inputs of the contexts `lexical`, `text` and `punctuated_text`."""

import pyarrow as pa

from prosyntax.files.ragged import list_lengths, per_sentence
from prosyntax.language.columns import map_words
from prosyntax.language.words import bare
from prosyntax.prosody.timing import duration


def context_table(context: str, kept: pa.Table) -> pa.Table:
    """For `lexical` these are only the makings: type means are taken later, inside each fold."""
    words = kept["words"] if context == "punctuated_text" else map_words(bare, kept["words"])
    if context != "lexical":
        return pa.table({"sentence_id": kept["sentence_id"], "words": words})
    n_words = list_lengths(kept["words"])
    return pa.table(
        {
            "sentence_id": kept["sentence_id"],
            "word_type": per_sentence(words.flatten().dictionary_encode().indices, n_words),
            "syllables": kept["syllables"],
            "duration": per_sentence(duration(kept), n_words),
        }
    )
