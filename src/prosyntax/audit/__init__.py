"""Where a number came from, and whether it still holds."""
