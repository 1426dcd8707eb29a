"""Who spoke a file, going by its path."""

import os
from collections.abc import Collection
from pathlib import Path


def speakers_by_folder(keys: Collection[str]) -> dict[str, str]:
    """Each path's speaker: its first folder below those that all the paths share."""
    folders = {key: key.split(os.sep)[:-1] for key in keys}
    shared = Path(os.path.commonpath([os.path.dirname(key) for key in keys] or [""])).parts
    only = shared[-1] if shared else "unknown"
    return {key: (parts[len(shared) :] or [only])[0] for key, parts in folders.items()}
