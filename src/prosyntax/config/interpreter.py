"""Settings of Python itself, for the commands that users wait for."""

import atexit
import gc


def collect_less_garbage() -> None:
    """Python searches the libraries' objects again and again while it imports them, and once more on its way out."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
