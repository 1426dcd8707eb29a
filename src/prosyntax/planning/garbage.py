"""Python's garbage collector, set for jobs."""

import gc


def collect_rarely() -> None:
    """With Python's default, a third of the time of handling millions of rows goes to collecting garbage."""
    gc.set_threshold(200_000)
