"""Words, tokens, sentences and syllables: the one normaliser behind the aligner and the parser."""
