"""Word times: from the Montreal Forced Aligner, or from alignments made elsewhere."""
