"""Per-word measures of a sentence's tracks and phones. Each module with a `measure` is one family."""
