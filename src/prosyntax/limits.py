"""Size limits, set well above what real corpora hold."""

MAX_WORDS = 400
"""Spoken words in one sentence."""

MAX_DEPTH = 200
"""Phrases nested in one tree."""

MAX_TREE_CHARACTERS = 100_000

MAX_TEXT_FILE_BYTES = 200 * 2**20
"""One transcript, TextGrid, label file or tree file."""

MAX_TABLE_BYTES = 4 * 2**30
"""One word table, or one file of transcripts or trees, uncompressed."""
