"""Size limits, set well beyond what real corpora hold."""

FEWEST_TRUSTED = 300
"""With fewer sentences in a corpus, two models of the same input can differ by several nats."""

FEWEST_IN_GROUP, FEWEST_SPEAKERS = 50, 5
"""A group with fewer sentences gets no figure, and one with fewer speakers no test."""

MAX_WORDS = 400
"""Spoken words in one sentence."""

MAX_WORD_CHARACTERS = 1000
"""One spoken word, with its punctuation."""

MAX_DEPTH = 200
"""Phrases nested in one tree."""

MAX_TREE_CHARACTERS = 100_000

MAX_ALIGNED_MINUTES = 120
"""One timed turn, where it is to be aligned."""

MOST_UNCUT_WORDS, MAX_UNCUT_S = 100, 120
"""A transcript of more words is cut at a recogniser's anchors, and a longer recording is not aligned as a whole."""

TURN_SLACK_S = 0.35
"""By how much the times of a turn or a subtitle may be off."""

MAX_WORD_S, MAX_SENTENCE_S = 5, 300
"""A longer word or sentence is a fault of alignment, and its acoustic features are missing."""

MIN_TYPICAL_WORD_S = 0.015
"""If most words are shorter than this, or longer than MAX_WORD_S, their times are not in seconds."""

ROUNDING_S = 0.0015
"""Neighbouring words or phones may overlap by this much, as times rounded to milliseconds do."""

MAX_PAUSE_S = 30
"""A longer silence inside a sentence means that two sentences were taken for one."""

MAX_TEXT_FILE_BYTES = 200 * 2**20
"""One transcript, TextGrid, label file or tree file."""

MAX_TABLE_BYTES = 4 * 2**30
"""One word table, or one file of transcripts or trees, uncompressed."""
