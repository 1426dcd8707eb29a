"""Per-word features of the sentences that are kept."""
